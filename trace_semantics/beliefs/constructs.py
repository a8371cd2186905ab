"""Each agent's mental constructs, under the paper's names.

An offer that leaves its listener consistent is believed, with all that follows from it:

>>> import trace_semantics as ts
>>> trace = ts.replay(ts.loads('''
... protocol: agree-to-disagree
... believes x: rain:t
... believes y: imp(rain:t, wet:t):t
... wants x -> y: rain:t
... x: offer rain:t
... '''))
>>> [mental_state(trace, "y", at)["beliefs"] for at in (0, 1)]
[{}, {'rain': 't', 'wet': 't'}]
>>> mental_state(trace, "y", 1)["constructs"]["M_y B_x"]
['rain:t']
"""

from collections.abc import Iterator
from typing import Any

from bilattice import Fact, Rule, Theory

from ..dialogue import Change, Trace
from .game import AgreeToDisagree, State, game
from .syntax import show

_UPDATES = {"offer": "Definition 5", "grant": "Definition 6", "deny": "Definition 7"}


def theory(trace: Trace, agent: str, at: float | None = None) -> Theory:
    """B_x at a time: the closure of the agent's first beliefs and the offers that it took up."""
    rules = game(trace)
    taken = (
        step.move.content
        for step in trace.until(at)
        if rules.believes(step.after, agent) != rules.believes(step.before, agent)
    )
    return Theory((*rules.language.setup.beliefs.get(agent, ()), *taken))


def _constructs(rules: AgreeToDisagree, state: State, x: str) -> Iterator[tuple[str, int, bool]]:
    """Each construct's name and members, and whether those are terms."""
    yield f"B_{x}", rules.believes(state, x), False
    for y in (y for speaker, y in rules.channels if speaker == x):
        _, desires, mine, theirs = rules.standpoint(state, x, y)
        yield f"D_{x}^B_{y}", desires, False
        yield f"M_{x} B_{y}", theirs.said, False
        yield f"M_{x} D_{y}^B_{x}", theirs.offered, False
        yield f"M_{x} I_{y}", theirs.denied, False
        yield f"M_{x} M_{y} B_{x}", mine.said, False
        yield f"M_{x} M_{y} D_{x}^B_{y}", mine.offered, False
        yield f"M_{x} M_{y} I_{x}", mine.denied, False
        yield f"M_{x} M_{y} Δ({x},{y})", mine.agreed, True


def _shown(rules: AgreeToDisagree, items: int, terms: bool) -> list[str]:
    return list(map(show, (rules.universe.terms_in if terms else rules.universe.listed)(items)))


def mental_state(trace: Trace, agent: str, at: float) -> dict[str, Any]:
    """The beliefs by term, what each conclusion follows from, and every construct."""
    rules, held = game(trace), theory(trace, agent, at)
    reasons = {show(p): [show(q.conclusion) for q in held.derivation(p).premises] for p in held}
    constructs = _constructs(rules, trace.state(at), agent)
    return {
        "beliefs": {show(p.term): str(p.value) for p in held if isinstance(p, Fact)},
        "rules": [show(p) for p in held if isinstance(p, Rule)],
        "derived": {name: premises for name, premises in reasons.items() if premises},
        "constructs": {name: _shown(rules, items, terms) for name, items, terms in constructs},
    }


def changes(trace: Trace) -> Iterator[Change]:
    """Constructs only grow."""
    rules = game(trace)
    for move, before, after, _ in trace.steps:
        for x in () if after is before else (str(move.speaker), str(move.listener)):
            pairs = zip(_constructs(rules, before, x), _constructs(rules, after, x), strict=True)
            for (name, old, terms), (_, new, _) in pairs:
                for item in _shown(rules, new & ~old, terms):
                    yield Change(move.time, x, name, "added", item, _UPDATES.get(move.act, "3.4"))
