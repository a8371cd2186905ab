"""The protocols by name. A family is imported when one of its protocols is first wanted."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import cast

from ..dialogue import Protocol
from ..dialogue.registry import Registry
from ..syntax import InputError, Place, suggestion
from ..theories.family import with_theories
from .source import Source

_FAMILIES = {
    **dict.fromkeys(("general", "monotonic", "latest-offer", "alternating", "zeuthen"), "deals"),
    **dict.fromkeys(("dutch", "english", "bids"), "deals"),
    "agree-to-disagree": "beliefs",
    "persuasion": "persuasion",
    "discussion": "persuasion.discussion",
    "ppd": "persuasion.ppd",
    "pwa": "persuasion.pwa",
    "prakken-2005": "persuasion.prakken",
    "mhp": "deliberation.mhp",
    **dict.fromkeys(("action-persuasion", "action-deliberation"), "deliberation.actions"),
}
_FILES = ("bop", "brc", "kok", "medellin-gasque", "toniolo")
LATER_CHECKS = (
    "pareto-stated",
    *("no-overbid", "no-backtrack", "no-regret", "discreet", "true-to-word"),
    *("undisputed", "coherent", "truthful", "noticed"),
)
"""Those since the first release. `--require all` leaves them out, to keep its exit statuses."""


def from_file(path: Path) -> Protocol:
    from ..deliberation.norms.family import governed_by
    from ..deliberation.norms.file import load

    return with_theories(governed_by(load(path, lambda each: Source(each).text)))


@cache
def _ours(name: str) -> Protocol:
    if name in _FILES:
        from ..deliberation.norms.file import SHIPPED

        return from_file(SHIPPED / f"{name}.protocol")
    family = import_module(f"..{_FAMILIES[name]}.family", __package__)
    return with_theories(
        next(cast(Protocol, each) for each in family.PROTOCOLS if each.name == name)
    )


PROTOCOLS = Registry("protocol", Protocol, (*_FAMILIES, *_FILES), _ours)


def protocol_named(name: str | os.PathLike[str] | Protocol) -> Protocol:
    """One of ours or a plug-in's, the one in a `.protocol` file, or several, as in `A + B`."""
    if isinstance(name, Protocol):
        return name
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"protocol is a name or a Protocol object, not {type(name).__name__}")
    if (name := os.fspath(name)).lower().endswith(".protocol"):
        return from_file(Path(name))
    if "+" in name and not os.path.isfile(name):
        if not all(names := [part.strip() for part in name.split("+")]):
            raise InputError(f"{name} is not a protocol", hint="+ stands between two names")
        from ..together.family import combined

        return combined(list(map(protocol_named, names)))
    if name.lower() not in PROTOCOLS:
        if os.path.isfile(name):
            raise InputError("the name of a protocol file ends in .protocol", Place(name))
        raise InputError(f"{name} is not a protocol", hint=suggestion(name, PROTOCOLS))
    return PROTOCOLS[name.lower()]


def check_names() -> tuple[str, ...]:
    """Our own checks, under every protocol."""
    checks = (check for name in PROTOCOLS.ours for check in PROTOCOLS[name].family.checks)
    return tuple(dict.fromkeys(["legal", *(check.name for check in checks)]))
