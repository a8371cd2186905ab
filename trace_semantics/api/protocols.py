"""The table of protocols."""

from collections.abc import Mapping
from typing import Any

from .. import deals
from ..dialogue import InputError, Protocol, suggestion

PROTOCOLS: Mapping[str, Protocol[Any]] = {protocol.name: protocol for protocol in deals.PROTOCOLS}


def protocol_named(name: str) -> Protocol[Any]:
    if name.lower() not in PROTOCOLS:
        raise InputError(f"{name} is not a protocol", hint=suggestion(name, PROTOCOLS))
    return PROTOCOLS[name.lower()]
