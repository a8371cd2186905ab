"""Who disagrees with whom, and who knows it (3.1 and 3.2)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, cast

from bilattice import Term

from ..dialogue import Finding, Observer, Referee, Step, Trace
from ..syntax.wording import listing
from .game import AgreeToDisagree, State, game
from .syntax import show

Times = Mapping[str, int | None]
Pair = tuple[str, str]
_PERSONAL_STAGES = ("aware", "second_order", "agreed")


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
            who = (f"{agent} at time {time}" for agent, time in times.items() if time is not None)
            return f"{name}: {listing(who)}"

        if self.since is None:
            head = f"{listing(self.agents)} only seem to disagree about {show(self.term)}"
        else:
            when = f"time {self.since}" if self.since else "the start"
            head = f"{listing(self.agents)} disagree about {show(self.term)} from {when}"
        aware = (
            stage("knows of it (aware)", self.aware),
            stage("knows that the other can tell (second-order aware)", self.second_order),
        )
        return "\n  ".join([head, *aware, stage("agreed to disagree", self.agreed)])


def _stages(rules: AgreeToDisagree, state: State, pair: Pair) -> Iterator[tuple[str, str, int]]:
    """The terms at each stage, for each of the pair."""
    disputes = rules.universe.disputes
    yield "since", "", disputes(*(rules.believes(state, agent) for agent in pair))
    for x, y in pair, pair[::-1]:
        believes, _, mine, theirs = rules.standpoint(state, x, y)
        yield "aware", x, disputes(believes, theirs.said)
        yield "second_order", x, disputes(mine.said, theirs.said)
        yield "agreed", x, mine.agreed


def _touched(agents: Sequence[str], step: Step) -> Iterator[Pair]:
    """The pairs for which a step may have changed something."""
    move, before, after, _ = step
    if after is not before:
        at = agents.index(y := str(move.listener))
        for k, x in enumerate(agents):
            if k != at and (x == move.speaker or after.beliefs[at] != before.beliefs[at]):
                yield (x, y) if k < at else (y, x)


def _moments(trace: Trace) -> Iterator[tuple[int, State, Pair]]:
    agents = trace.protocol.agents
    believers = [a for a, held in zip(agents, trace.start.beliefs, strict=True) if held]
    yield from ((0, trace.start, pair) for pair in combinations(believers, 2))
    for step in trace.steps:
        yield from ((step.move.time, step.after, pair) for pair in _touched(agents, step))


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
    found = []
    for (term, pair), times in first.items():
        stages = {stage: {x: times.get((stage, x)) for x in pair} for stage in _PERSONAL_STAGES}
        found.append(Disagreement(term, pair, times.get(("since", "")), **stages))
    return found


class Awareness(Observer):
    """The paper's claim: whoever is aware of a disagreement, at either order, really has one."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.rules = cast(AgreeToDisagree, referee.protocol.game)
        self._excused: dict[Pair, int] = {}
        """For (x, y), the terms that they have ever disputed, or that x was already judged on."""

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        rules, disputes, findings = self.rules, self.rules.universe.disputes, list[Finding]()
        for pair in _touched(rules.agents, step):
            before = disputes(*(rules.believes(step.before, agent) for agent in pair))
            after = disputes(*(rules.believes(step.after, agent) for agent in pair))
            for x, y in pair, pair[::-1]:
                believes, _, mine, theirs = rules.standpoint(step.after, x, y)
                aware = disputes(believes, theirs.said) | disputes(mine.said, theirs.said)
                excused = self._excused.get((x, y), 0) | before | after
                imagined = rules.universe.terms_in(aware & ~excused)
                findings += (self._finding(step, x, y, term) for term in imagined)
                if keep:
                    self._excused[x, y] = excused | aware
                    self.judged |= {x} if aware else set()
        return findings

    def _finding(self, step: Step, x: str, y: str, term: Term) -> Finding:
        rules, time = self.rules, step.move.time
        mine, theirs = (rules.universe.value(rules.believes(step.after, a), term) for a in (x, y))
        message = (
            f"{x} believes that it disagrees with {y} about {show(term)}, "
            f"but {x} holds {mine} and {y} holds {theirs}, which do not disagree."
        )
        return Finding(self.name, "fails", "3.2", x, time, step.move.line, (time,), message)
