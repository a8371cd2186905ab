"""What each move adds to the stores or drops from them, with the rule that says so.

Listed are the objects, and the arrows that a rule names. Composites follow from those.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ...dialogue import Change, Move, Trace
from .arrows import Arrow, born, stands
from .categories import rules, stamps
from .statements import Statements

_PUBLIC = {"propose": "TS2", "accept": "TS3", "prefer": "TS5"}
_PRIVATE = {"propose": "TS10", "accept": "TS3", "prefer": "TS15"}


def changes(trace: Trace) -> Iterator[Change]:
    protocol = rules(trace)
    ledgers = defaultdict[str, Ledger](Ledger)
    for step in trace.steps:
        move, speaker = step.move, step.move.speaker
        if step.breaches or speaker is None or move.act not in _PUBLIC:
            continue
        for item in stamps(step):
            yield Change(move.time, speaker, "public", "added", str(item), _PUBLIC[move.act])
        for change, arrow, rule in ledgers[speaker].enter(move, protocol.monotonic):
            yield Change(move.time, speaker, "public", change, str(arrow), rule)
        for agent in protocol.agents if move.act == "propose" else (speaker,):
            rule = _PRIVATE[move.act] if agent == speaker else "TS11"
            for item in stamps(step):
                yield Change(move.time, agent, "private", "added", str(item), rule)


class Ledger:
    """The arrows listed so far for one agent, to tell which of them a change of mind drops."""

    def __init__(self) -> None:
        self.record = Statements()
        self.listed: dict[Arrow, None] = {}

    def enter(self, move: Move, monotonic: bool) -> Iterator[tuple[str, Arrow, str]]:
        record = self.record
        if record.hear(move, monotonic):
            for arrow in [arrow for arrow in self.listed if not stands(record, arrow)]:
                del self.listed[arrow]
                yield "dropped", arrow, "TS8"
        arrows = born(record, move.time, reversed(record.last.values()))
        # An offer has an arrow to every earlier one; through the latest, the rest are composites.
        for arrow in islice(arrows, 1) if move.act == "propose" else arrows:
            self.listed[arrow] = None
            yield "added", arrow, arrow.rule
