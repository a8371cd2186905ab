"""The chapter's three distinctions between protocols, as far as one dialogue can show them.

Each function yields the moves that refute its property, with the reason.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..argument.tree import standings
from .replies import Reply, links


class Refutation(NamedTuple):
    times: tuple[int, ...]
    reason: str


def multiple_moves(replies: Sequence[Reply]) -> Iterator[Refutation]:
    """Unique-move: the turn shifts after each move."""
    for a, b in pairwise(reply.move for reply in replies):
        if a.speaker == b.speaker:
            yield Refutation((a.time, b.time), f"{a.speaker} moves at {a.time} and at {b.time}")


def multiple_replies(replies: Sequence[Reply]) -> Iterator[Refutation]:
    """Unique-reply (Definition 6): no move has more than one reply."""
    first: dict[int, int] = {}
    for move, target, _ in replies:
        if target is not None and (earlier := first.setdefault(target, move.time)) != move.time:
            reason = f"moves {earlier} and {move.time} both reply to move {target}"
            yield Refutation((target, earlier, move.time), reason)


def late_responses(replies: Sequence[Reply]) -> Iterator[Refutation]:
    """Immediate-response: the turn shifts just when the speaker is winning, and to a loser.

    Whoever made the root of a move's tree is winning if that root is in, and the others if not.
    A root that gives way, as by conceding a declared assertion, wins nothing.
    """
    moves = [reply.move for reply in replies]
    speakers = {move.time: move.speaker for move in moves}
    tree = links(replies)
    yielding = {link.key for link in tree if link.yields}
    for (a, b), (root, is_in) in zip(pairwise(moves), standings(tree), strict=False):
        stands = is_in and root not in yielding
        winning, next_winning = ((m.speaker == speakers[root]) == stands for m in (a, b))
        if winning and a.speaker == b.speaker:
            reason = f"{a.speaker} is winning after move {a.time}, and moves again"
        elif not winning and a.speaker != b.speaker:
            reason = f"{a.speaker} is losing after move {a.time}, and the turn shifts"
        elif winning and next_winning:
            reason = f"the turn shifts after move {a.time} to {b.speaker}, who is not losing"
        else:
            continue
        yield Refutation((a.time, b.time), reason)


PROPERTIES = {
    "unique-move": multiple_moves,
    "unique-reply": multiple_replies,
    "immediate-response": late_responses,
}


def structure(replies: Sequence[Reply]) -> dict[str, Refutation | None]:
    """Each property, with its first refutation if it has one."""
    return {name: next(refute(replies), None) for name, refute in PROPERTIES.items()}
