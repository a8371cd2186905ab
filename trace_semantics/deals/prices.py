"""The price that a proposal names in an auction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from ..dialogue import Language, Move
from ..syntax.numbers import Number, exact
from .language.moves import DealLanguage
from .proposal import Proposal, Stamped, show
from .utility.private import Missing


def price(proposal: Proposal) -> Number | None:
    """The issue called price, else the only numeric issue, else a name that is a number."""
    if isinstance(proposal, str):
        with suppress(ValueError, ZeroDivisionError):
            return exact(proposal)
        return None
    values = {issue.lower(): value for issue, value in proposal.values.items()}
    named = [values["price"]] if "price" in values else values.values()
    numbers = [value for value in named if not isinstance(value, str)]
    return numbers[0] if len(numbers) == 1 else None


def unpriced(language: Language, moves: Sequence[Move]) -> Iterator[str]:
    """A warning, if an auction has offers that neither a price nor the seller's values rank."""
    if language.name not in ("dutch", "english", "bids") or not isinstance(language, DealLanguage):
        return
    for pair in pairwise(move for move in moves if move.act == "propose"):
        lacking = [move for move in pair if price(move.content) is None]
        if not lacking or pair[0].content == pair[1].content:
            continue
        if language.name != "bids":
            with suppress(Missing):
                old, new = (Stamped(move.content, move.time) for move in pair)
                language.setup.private(language.agents[0]).compare(old, new, new.time)
                continue
        way = "falls" if language.name == "dutch" else "rises"
        yield (
            f"no price could be read from {show(lacking[0].content)} at time {lacking[0].time}, "
            f"so nothing checks that the price {way}; write a number, or {{price: 200}}"
        )
        return
