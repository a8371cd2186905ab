"""What each move adds to the stores or drops from them, with the rule that says so.

Listed are the objects, and the arrows that a rule names. Composites follow from those.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ...dialogue import Change, Move, Trace
from .about_issues import Stance, about_issues, link
from .arrows import Arrow, born, stands
from .categories import rules, stamps
from .issue_order import Said
from .limits import Held

_PUBLIC = {"propose": "TS2", "accept": "TS3", "prefer": "TS5"}
_PRIVATE = {"propose": "TS10", "accept": "TS3", "prefer": "TS15"}


def changes(trace: Trace) -> Iterator[Change]:
    protocol = rules(trace)
    stances = {agent: Stance(protocol, agent) for agent in protocol.agents}
    listed = defaultdict[str, dict[Arrow, None]](dict)  # to tell which a change of mind drops
    for step in trace.steps:
        move, speaker = step.move, step.move.speaker
        if step.breaches or speaker is None or move.act not in (*_PUBLIC, "limit"):
            continue
        for item in stamps(step):
            yield Change(move.time, speaker, "public", "added", str(item), _PUBLIC[move.act])
        stance, known = stances[speaker], listed[speaker]
        record, count = stance.order, len(stance.dropped)
        if stance.hear(step):
            for arrow in [arrow for arrow in known if not stands(record, arrow)]:
                del known[arrow]
                yield Change(move.time, speaker, "public", "dropped", str(arrow), "TS8")
        for gone in stance.dropped[count:]:
            if gone.time != move.time:  # a derived statement that drops at once adds nothing
                rule = "limit" if gone.rule == "limit" else "TS8"
                yield Change(move.time, speaker, "issues", "dropped", str(gone), rule)
        if about_issues(step):
            yield from _stated(move, stance)
            continue
        arrows = born(record, move.time, reversed(record.last.values()))
        # An offer has an arrow to every earlier one; through the latest, the rest are composites.
        for arrow in islice(arrows, 1) if move.act == "propose" else arrows:
            known[arrow] = None
            yield Change(move.time, speaker, "public", "added", str(arrow), arrow.rule)
        for agent in protocol.agents if move.act == "propose" else (speaker,):
            rule = _PRIVATE[move.act] if agent == speaker else "TS11"
            for item in stamps(step):
                yield Change(move.time, agent, "private", "added", str(item), rule)


def _stated(move: Move, stance: Stance) -> Iterator[Change]:
    made = link((Held if move.act == "limit" else Said)(move.content, move.time, move.derived))
    if made.less != made.more and all(said.time != move.time for said in stance.order.dropped):
        yield Change(move.time, move.speaker, "issues", "added", str(made), made.rule)
