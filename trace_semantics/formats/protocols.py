"""The table of protocols. A family is imported when one of its protocols is first wanted."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ..dialogue import Protocol
from ..syntax import InputError, Place, suggestion

_CLASSES = {
    "general": "deals.games.general.General",
    "monotonic": "deals.games.general.Monotonic",
    "latest-offer": "deals.games.offers.LatestOffer",
    "alternating": "deals.games.offers.Alternating",
    "zeuthen": "deals.games.zeuthen.Zeuthen",
    "dutch": "deals.games.auctions.Dutch",
    "english": "deals.games.auctions.English",
    "agree-to-disagree": "beliefs.game.AgreeToDisagree",
    "persuasion": "persuasion.general.General",
    "ppd": "persuasion.ppd.game.PPD",
    "pwa": "persuasion.pwa.game.PWA",
    "prakken-2005": "persuasion.prakken.game.Prakken2005",
    "mhp": "deliberation.mhp.game.MHP",
    "action-persuasion": "deliberation.actions.game.ActionPersuasion",
    "action-deliberation": "deliberation.actions.game.ActionDeliberation",
}
_FILES = ("bop", "brc", "kok", "medellin-gasque", "toniolo")


def _from_file(path: Path) -> Protocol[Any]:
    from ..deliberation.norms.file import load
    from ..deliberation.norms.game import NormGoverned
    from .source import Source

    return NormGoverned(rules=load(path, lambda each: Source(each).text))


@cache
def _protocol(name: str) -> Protocol[Any]:
    if name in _FILES:
        from ..deliberation.norms.file import SHIPPED

        return _from_file(SHIPPED / f"{name}.protocol")
    module, _, kind = _CLASSES[name].rpartition(".")
    protocol: Protocol[Any] = getattr(import_module(f"..{module}", __package__), kind)()
    return protocol


class _Table(Mapping[str, Protocol[Any]]):
    """It lists our own protocols, and also answers to the path of a `.protocol` file."""

    def __getitem__(self, name: str) -> Protocol[Any]:
        return _from_file(Path(name)) if name.lower().endswith(".protocol") else _protocol(name)

    def __contains__(self, name: object) -> bool:
        return name in _CLASSES or name in _FILES

    def __iter__(self) -> Iterator[str]:
        return iter((*_CLASSES, *_FILES))

    def __len__(self) -> int:
        return len(_CLASSES) + len(_FILES)


PROTOCOLS = _Table()


def protocol_named(name: str | os.PathLike[str]) -> Protocol[Any]:
    """One of our protocols, or the one in a `.protocol` file."""
    if (name := os.fspath(name)).lower().endswith(".protocol"):
        return PROTOCOLS[name]
    if name.lower() not in PROTOCOLS:
        if os.path.isfile(name):
            raise InputError("the name of a protocol file ends in .protocol", Place(name))
        raise InputError(f"{name} is not a protocol", hint=suggestion(name, PROTOCOLS))
    return PROTOCOLS[name.lower()]


def check_names() -> tuple[str, ...]:
    """The checks of every protocol."""
    return tuple(dict.fromkeys(["legal", *(c for p in PROTOCOLS.values() for c in p.questions)]))
