"""Names that are read as two proposals, though they were probably meant as one."""

import re
from collections.abc import Iterator, Sequence

from ...dialogue import Move
from ..proposal import Stamped, show
from .setup import Setup


def _written(setup: Setup, moves: Sequence[Move]) -> Iterator[object]:
    yield from setup.proposals
    for private in setup.privates.values():
        yield from private.expects
        for order in private.orders:
            yield from (key for chain in order.chains for tier in chain for key in tier)
    for move in moves:
        yield from move.content if move.act == "prefer" else (move.content,)


def lookalikes(setup: Setup, moves: Sequence[Move]) -> Iterator[str]:
    """Declared issues catch such slips themselves, so only bare names are compared."""
    if setup.issues:
        return
    seen: dict[str, str] = {}
    written = (key.proposal if isinstance(key, Stamped) else key for key in _written(setup, moves))
    for name in dict.fromkeys(name for name in written if isinstance(name, str)):
        bare = re.sub(r"(?<=\D)[-_ ]+(?=\D)", "", name.casefold())
        if bare == "nodeal":
            yield f"{show(name)} counts as a proposal; for no deal, write no-deal without quotes"
        elif (other := seen.setdefault(bare, name)) != name:
            yield f"{show(other)} and {show(name)} count as two proposals"
