"""What each move adds to the stores or drops from them, with the rule that says so.

Listed are the objects, and the arrows that a rule names. Composites follow from those.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ...dialogue import Change, Trace
from .arrows import Arrow, born, stands
from .categories import rules, stamps
from .statements import Statements

_PUBLIC = {"propose": "TS2", "accept": "TS3", "prefer": "TS5"}
_PRIVATE = {"propose": "TS10", "accept": "TS3", "prefer": "TS15"}


def changes(trace: Trace) -> Iterator[Change]:
    protocol = rules(trace)
    records = defaultdict[str, Statements](Statements)
    listed = defaultdict[str, dict[Arrow, None]](dict)  # to tell which a change of mind drops
    for step in trace.steps:
        move, speaker = step.move, step.move.speaker
        if step.breaches or speaker is None or move.act not in _PUBLIC:
            continue
        for item in stamps(step):
            yield Change(move.time, speaker, "public", "added", str(item), _PUBLIC[move.act])
        record, known = records[speaker], listed[speaker]
        if record.hear(move, protocol.monotonic):
            for arrow in [arrow for arrow in known if not stands(record, arrow)]:
                del known[arrow]
                yield Change(move.time, speaker, "public", "dropped", str(arrow), "TS8")
        arrows = born(record, move.time, reversed(record.last.values()))
        # An offer has an arrow to every earlier one; through the latest, the rest are composites.
        for arrow in islice(arrows, 1) if move.act == "propose" else arrows:
            known[arrow] = None
            yield Change(move.time, speaker, "public", "added", str(arrow), arrow.rule)
        for agent in protocol.agents if move.act == "propose" else (speaker,):
            rule = _PRIVATE[move.act] if agent == speaker else "TS11"
            for item in stamps(step):
                yield Change(move.time, agent, "private", "added", str(item), rule)
