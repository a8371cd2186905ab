"""What the claims of one message come to, item by item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..syntax.numbers import Number
from .claims import OPPOSITE, Claim
from .lots import Lot, units

Shares = Mapping[str, int]
"""How many of each item the speaker has."""


class UnclearError(Exception):
    """The claims conflict, or their counts do not add up."""


class Heard(NamedTuple):
    claim: Claim
    sentence: int


class Division(NamedTuple):
    named: Shares
    rest: str
    """Who is said to have everything else, if anyone."""
    sides: frozenset[str]
    """Who is given something."""
    amends: bool
    """Whether it is put as a change to the running offer."""


class _Part(NamedTuple):
    mine: Number
    owner: str
    sentence: int
    firmness: int


def _firmness(claim: Claim) -> int:
    """Of two claims that conflict, the firmer stands."""
    if claim.background or claim.verb == "split":
        return 0
    if claim.lot.amount in ("plural", "the", "bare", "remaining", "extra") or claim.lot.of == "it":
        return 1
    return 2 if claim.verb in ("want", "like", "have") else 3


def _mine(claim: Claim, item: str, total: int, running: Shares) -> Number:
    lot, owner = claim.lot, claim.owner
    count = units(lot, total)
    if claim.verb == "split" and (lot.amount != "number" or lot.count == total):
        return units(lot._replace(amount="half"), total)
    if lot.amount in ("more", "fewer") or (claim.verb == "add" and lot.amount == "number"):
        held = running.get(item)
        held = 0 if held is None else held if owner == "speaker" else total - held
        count = held - lot.count if lot.amount == "fewer" else held + lot.count
        count = lot.count if count > total else count
    if owner == "both" and claim.verb != "split" and count * 2 != total:
        raise UnclearError
    return count if owner == "speaker" else total - count


def _settled(parts: Sequence[_Part], total: int) -> int:
    """A later claim corrects an earlier one, but the two sides of one sentence must add up."""
    firmest = max(part.firmness for part in parts)
    *earlier, last = [part for part in parts if part.firmness == firmest]
    other = next((part for part in reversed(earlier) if part.owner != last.owner), last)
    if other.mine != last.mine and last.sentence - other.sentence < 2 and firmest > 1:
        raise UnclearError
    if last.mine != int(last.mine) or not 0 <= last.mine <= total:
        raise UnclearError
    return int(last.mine)


def division(heard: Sequence[Heard], totals: Mapping[str, int], running: Shares) -> Division:
    parts, rest, sides = dict[str, list[_Part]](), "", set[str]()
    for claim, sentence in heard:
        lot = claim.lot
        sides.add(claim.owner)
        if lot.of in ("rest", "everything", "nothing"):
            rest = OPPOSITE[claim.owner] if lot.of == "nothing" else claim.owner
            continue
        for item in totals if lot.of == "each" else [lot.item]:
            if lot.amount == "remaining" and item in parts:
                continue
            mine = _mine(claim, item, totals[item], running)
            firmness = 1 if lot.of == "each" else _firmness(claim)
            parts.setdefault(item, []).append(_Part(mine, claim.owner, sentence, firmness))
    amends = any(c.verb == "add" or c.lot.amount in ("more", "fewer") for c, _ in heard)
    named = {item: _settled(own, totals[item]) for item, own in parts.items()}
    return Division(named, rest, frozenset(sides), amends)
