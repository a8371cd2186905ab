"""What each move adds to the stores or drops from them, with the rule that says so.

Listed are the objects, and the arrows that a rule names. Composites follow from those.
"""

from collections import defaultdict
from collections.abc import Iterator

from ...dialogue import Change, Move, Trace
from ..proposal import Stamped
from .categories import rules, stamps
from .statements import Statements

_PUBLIC = {"propose": "TS2", "accept": "TS3", "prefer": "TS5"}
_PRIVATE = {"propose": "TS10", "accept": "TS3", "prefer": "TS15"}

Arrow = tuple[Stamped, Stamped]


def changes(trace: Trace) -> Iterator[Change]:
    protocol = rules(trace)
    ledgers = defaultdict[str, Ledger](Ledger)
    for step in trace.steps:
        move, speaker = step.move, step.move.speaker
        if step.breaches or speaker is None or move.act not in _PUBLIC:
            continue
        for item in stamps(step):
            yield Change(move.time, speaker, "public", "added", str(item), _PUBLIC[move.act])
        for change, (less, more), rule in ledgers[speaker].enter(move, protocol.monotonic):
            yield Change(move.time, speaker, "public", change, f"{less} → {more}", rule)
        for agent in protocol.agents if move.act == "propose" else (speaker,):
            rule = _PRIVATE[move.act] if agent == speaker else "TS11"
            for item in stamps(step):
                yield Change(move.time, agent, "private", "added", str(item), rule)


class Ledger:
    """The arrows listed so far for one agent, to tell which of them a change of mind drops."""

    def __init__(self) -> None:
        self.record = Statements()
        self.listed: dict[Arrow, str] = {}

    def enter(self, move: Move, monotonic: bool) -> Iterator[tuple[str, Arrow, str]]:
        reversal = self.record.hear(move, monotonic)
        if reversal:
            for arrow, rule in list(self.listed.items()):
                if not self._stands(arrow, rule):
                    del self.listed[arrow]
                    yield "dropped", arrow, "TS8"
        for arrow, rule in self._new(move.time):
            self.listed[arrow] = rule
            yield "added", arrow, rule

    def _stands(self, arrow: Arrow, rule: str) -> bool:
        (less, more), record = arrow, self.record
        if rule != "TS7":
            return less.time in record.prefers and more.time in record.prefers
        high = record.numbers[more.proposal]
        return record.last[high] < less.time and high not in record.lost(less.time)

    def _new(self, now: int) -> Iterator[tuple[Arrow, str]]:
        record, name = self.record, self.record.proposals
        if now in record.prefers:
            low, high = record.prefers[now]
            top = Stamped(name[high], now)
            yield (Stamped(name[low], now), top), "TS5"
            for time, (lower, middle) in record.prefers.items():
                if middle == low:
                    yield (Stamped(name[lower], time), top), "TS6"
        elif now in record.offers:
            low = record.offers[now]
            # An arrow goes to every earlier proposal; through the last, the rest are composites.
            for high in reversed(record.last):
                if high != low:
                    yield (Stamped(name[low], now), Stamped(name[high], record.last[high])), "TS7"
                    break
