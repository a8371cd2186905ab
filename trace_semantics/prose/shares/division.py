"""What the claims of one message come to, item by item."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...syntax.numbers import Number
from .claims import Claim

Shares = Mapping[str, int]
"""How many of each item the speaker has."""


class UnclearError(Exception):
    """The claims conflict, or their counts do not add up."""


class Division(NamedTuple):
    named: Shares
    rest: str
    """Who is said to have everything else, if anyone."""
    halved: frozenset[str]
    """The items that are to be shared, but do not come out even."""


class _Part(NamedTuple):
    mine: Number | None
    claim: Claim


def _firmness(claim: Claim) -> int:
    """Of two claims that conflict, the firmer stands."""
    if claim.background or claim.verb == "split" or claim.lot.of == "each":
        return 0
    if claim.lot.amount in ("plural", "the", "bare", "remaining") or claim.lot.of == "it":
        return 1
    return 2 if claim.verb in ("want", "like", "have") else 3


def changes(claim: Claim) -> bool:
    """Whether it counts from what its owner has in the running offer."""
    return claim.lot.amount in ("more", "fewer") or claim.verb == "add"


def _mine(claim: Claim, total: int, running: int | None) -> Number | None:
    """The speaker's units by one claim; `None` if both are to have as many, and some are left."""
    lot, owner = claim.lot, claim.owner
    count = lot.units(total)
    if lot.amount == "half" or (claim.verb == "split" and count == total):
        return None if total % 2 else total // 2
    if owner == "both":
        return count if count * 2 == total else None if count * 2 < total else -1
    if changes(claim) and lot.many:
        held = 0 if running is None else running if owner == "speaker" else total - running
        count = held - lot.many if lot.amount == "fewer" else held + lot.many
        count = lot.many if count > total else count  # the running offer is not the one meant
    return count if owner == "speaker" else total - count


def _settled(parts: Sequence[_Part], total: int) -> int | None:
    """A later claim corrects an earlier one, but the two sides of one offer must add up."""
    firmest = max(_firmness(part.claim) for part in parts)
    *earlier, (mine, claim) = [part for part in parts if _firmness(part.claim) == firmest]
    if firmest > 1 and len(earlier) % 2:
        theirs, other = earlier[-1]
        apart = claim.sentence - other.sentence
        if theirs != mine and apart < (1 if other.owner == claim.owner else 2):
            raise UnclearError
    if mine is not None and (mine != int(mine) or not 0 <= mine <= total):
        raise UnclearError
    return None if mine is None else int(mine)


def division(claims: Sequence[Claim], totals: Mapping[str, int], running: Shares) -> Division:
    parts, rest = dict[str, list[_Part]](), ""
    for claim in claims:
        lot = claim.lot
        if lot.of in ("rest", "everything"):
            rest = claim.owner
            continue
        for item in totals if lot.of == "each" else [lot.item]:
            if not (lot.amount == "remaining" and item in parts):
                mine = _mine(claim, totals[item], running.get(item))
                parts.setdefault(item, []).append(_Part(mine, claim))
    settled = {item: _settled(own, totals[item]) for item, own in parts.items()}
    if rest == "both":
        settled = {item: None if n % 2 else n // 2 for item, n in totals.items()} | settled
    named = {item: count for item, count in settled.items() if count is not None}
    return Division(named, rest * (rest != "both"), frozenset(settled.keys() - named.keys()))
