"""The arrows that once stood and that a change of mind (TS8) took away, among a few objects."""

from collections.abc import Sequence

from ...category import Category
from ...dialogue import Move
from ..language.statements import ranks_proposals
from ..proposal import Proposal, Stamped
from .arrows import born
from .statements import Statements


def dropped_arrows(
    moves: Sequence[Move], monotonic: bool, shown: Category[Stamped]
) -> list[tuple[Stamped, Stamped]]:
    """What part of a public store has lost, less composites. `moves` are its agent's legal ones."""
    record, times = Statements(), {item.time for item in shown.objects}
    arrows = list(shown.arrows())
    for move in moves:
        record.hear(move, monotonic)
        for less, more, _ in born(record, move.time, times) if move.time in times else ():
            if less in shown.index and more in shown.index:
                arrows.append((less, more))
    ever = Category.generated(shown.objects, arrows)
    return [arrow for arrow in ever.hasse() if arrow not in shown]


def dropped_preferences(
    moves: Sequence[Move], monotonic: bool, shown: Category[Proposal]
) -> list[tuple[Proposal, Proposal]]:
    """The statements about these proposals that the preferences no longer hold."""
    uttered: dict[tuple[Proposal, Proposal], None] = {}
    implied: dict[tuple[Proposal, Proposal], None] = {}
    offered: dict[Proposal, None] = {}
    for move in moves:
        if ranks_proposals(move) and all(proposal in shown.index for proposal in move.content):
            uttered[move.content[0], move.content[1]] = None
        elif monotonic and move.act == "propose" and move.content in shown.index:
            implied.update(dict.fromkeys((move.content, earlier) for earlier in offered))
            offered[move.content] = None
    lost = [pair for pair in implied if pair not in shown]
    # TS7 states quadratically many; leave out each that is another with standing arrows added.
    least = [
        (a, b)
        for a, b in lost
        if not any((c, d) != (a, b) and (a, c) in shown and (d, b) in shown for c, d in lost)
    ]
    return list(dict.fromkeys([*least, *(pair for pair in uttered if pair not in shown)]))
