"""Who disagrees with whom, and who knows it (3.1 and 3.2)."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from bilattice import Term

from ..dialogue import Check, Finding, Trace
from ..syntax.wording import listing
from .game import AgreeToDisagree, State, game
from .syntax import show

Times = Mapping[str, int | None]
Pair = tuple[str, str]


class Disagreement(NamedTuple):
    """The first time of each stage: 0 for the start, and `None` for never."""

    term: Term
    agents: Pair
    since: int | None
    aware: Times
    second_order: Times
    agreed: Times

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "term": show(self.term), "agents": list(self.agents)}

    def __str__(self) -> str:
        def stage(name: str, times: Times) -> str:
            who = (f"{agent} at {time}" for agent, time in times.items() if time is not None)
            return f"{name}: {listing(who)}"

        if self.since is None:
            head = f"{listing(self.agents)} only seem to disagree about {show(self.term)}"
        else:
            when = f"time {self.since}" if self.since else "the start"
            head = f"{listing(self.agents)} disagree about {show(self.term)} from {when}"
        names = ("aware", "second-order aware", "agreed to disagree")
        return "\n  ".join([head, *map(stage, names, self[3:])])


def _stages(rules: AgreeToDisagree, state: State, pair: Pair) -> Iterator[tuple[str, str, int]]:
    """The terms at each stage, for each of the pair."""
    disputes = rules.universe.disputes
    yield "since", "", disputes(*(rules.believes(state, agent) for agent in pair))
    for x, y in pair, pair[::-1]:
        believes, _, mine, theirs = rules.standpoint(state, x, y)
        yield "aware", x, disputes(believes, theirs.said)
        yield "second_order", x, disputes(mine.said, theirs.said)
        yield "agreed", x, mine.agreed


def _moments(trace: Trace) -> Iterator[tuple[int, State, Pair]]:
    """Each time at which something may have changed for a pair."""
    agents = trace.protocol.agents
    believers = [a for a, held in zip(agents, trace.start.beliefs, strict=True) if held]
    yield from ((0, trace.start, pair) for pair in combinations(believers, 2))
    for move, before, after, _ in trace.steps:
        if after is not before:
            at = agents.index(y := str(move.listener))
            for k, x in enumerate(agents):
                if k != at and (x == move.speaker or after.beliefs[at] != before.beliefs[at]):
                    yield move.time, after, (x, y) if k < at else (y, x)


def disagreements(trace: Trace) -> list[Disagreement]:
    """Each term on which two agents disagree or believe that they do, in order of appearance."""
    rules, seen = game(trace), dict[tuple[Pair, str, str], int]()
    first: dict[tuple[Term, Pair], dict[tuple[str, str], int]] = {}
    for time, state, pair in _moments(trace):
        for stage, agent, terms in _stages(rules, state, pair):
            if new := terms & ~seen.get((pair, stage, agent), 0):
                seen[pair, stage, agent] = seen.get((pair, stage, agent), 0) | new
                for term in rules.universe.terms_in(new):
                    first.setdefault((term, pair), {})[stage, agent] = time
    return [
        Disagreement(
            term,
            pair,
            times.get(("since", "")),
            *({x: times.get((stage, x)) for x in pair} for stage in Disagreement._fields[3:]),
        )
        for (term, pair), times in first.items()
    ]


def awareness(trace: Trace) -> Check:
    """The paper's claim: whoever is aware of a disagreement, at either order, really has one."""
    rules, findings, judged = game(trace), [], set()
    for found in disagreements(trace):
        for x, y in found.agents, found.agents[::-1]:
            times = [t for t in (found.aware[x], found.second_order[x]) if t is not None]
            if not times or (step := trace.step_at(time := min(times))) is None:
                continue
            judged.add(x)
            if found.since is not None and found.since <= time:
                continue
            mine, theirs = (
                rules.universe.value(rules.believes(step.after, a), found.term) for a in (x, y)
            )
            message = (
                f"{x} believes that it disagrees with {y} about {show(found.term)}, "
                f"but {x} holds {mine} and {y} holds {theirs}, which do not disagree."
            )
            findings.append(
                Finding("awareness", "fails", "3.2", x, time, step.move.line, (time,), message)
            )
    return Check("awareness", tuple(findings), judged)
