"""The table of protocols. A family is imported when one of its protocols is first wanted."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from ..dialogue import InputError, Protocol, suggestion

_CLASSES = {
    "general": "deals.general.General",
    "monotonic": "deals.general.Monotonic",
    "latest-offer": "deals.offers.LatestOffer",
    "alternating": "deals.offers.Alternating",
    "zeuthen": "deals.examples.Zeuthen",
    "dutch": "deals.examples.Dutch",
    "english": "deals.examples.English",
    "agree-to-disagree": "beliefs.game.AgreeToDisagree",
    "persuasion": "persuasion.general.General",
    "ppd": "persuasion.ppd.game.PPD",
    "pwa": "persuasion.pwa.game.PWA",
    "prakken-2005": "persuasion.prakken.Prakken2005",
}


@cache
def _protocol(name: str) -> Protocol[Any]:
    module, _, kind = _CLASSES[name].rpartition(".")
    protocol: Protocol[Any] = getattr(import_module(f"..{module}", __package__), kind)()
    return protocol


class _Table(Mapping[str, Protocol[Any]]):
    def __getitem__(self, name: str) -> Protocol[Any]:
        return _protocol(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


PROTOCOLS = _Table()


def protocol_named(name: str) -> Protocol[Any]:
    if name.lower() not in PROTOCOLS:
        raise InputError(f"{name} is not a protocol", hint=suggestion(name, PROTOCOLS))
    return PROTOCOLS[name.lower()]


def check_names() -> tuple[str, ...]:
    """The checks of every protocol."""
    return tuple(dict.fromkeys(["legal", *(c for p in PROTOCOLS.values() for c in p.questions)]))
