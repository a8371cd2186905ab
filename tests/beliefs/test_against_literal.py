"""The game agrees with the literal model from random initial states.

To hunt for bugs, set LITERAL_EXAMPLES well above its default.
"""

import os
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import trace_semantics as ts
from tests.beliefs import literal
from tests.conftest import ROOT
from trace_semantics.beliefs.awareness import disagreements
from trace_semantics.beliefs.syntax import show

examples = settings(max_examples=int(os.environ.get("LITERAL_EXAMPLES", "25")))
seeds = st.integers(0, 2**32)
variants = pytest.mark.parametrize(
    ("agents", "as_printed"), [("xy", False), ("xyz", False), ("xy", True)]
)
ACTS = ("offer", "grant", "deny")


def random_game(rng, agents, as_printed):
    """Few terms, so that rules chain and agents clash."""
    terms = rng.choice([["a", "b"], ["a", "b", "c"], ["p(m)", "q(m)", "p(n)", "q(n)"]])

    def fact(values="tttttffffiu"):
        return f"{rng.choice(terms)}:{rng.choice(values)}"

    def rule():
        if "p(m)" in terms and rng.random() < 0.7:
            first, second = rng.sample("pq", 2)
            return f"imp({first}(X):{rng.choice('ttf')}, {second}(X):{rng.choice('tf')}):t"
        return f"imp({fact()}, {rule() if rng.random() < 0.15 else fact()}):t"

    beliefs = {
        x: frozenset(map(literal.read, [fact(), *(rng.choice([fact, rule])() for _ in "ab")]))
        for x in agents
    }
    if rng.random() < 0.6:
        for x, value in zip(agents, "tf", strict=False):
            beliefs[x] = frozenset(p for p in beliefs[x] if p.term != literal.read(terms[0]))
            beliefs[x] |= {literal.read(f"{terms[0]}:{value}")}
    desires = {}
    for x, y in permutations(agents, 2):
        pool = [*sorted(literal.cl(beliefs[x]), key=literal.show), literal.read(fact())]
        desires[x, y] = frozenset(p for p in pool if rng.random() < 1.2 / len(agents))
    return literal.Game(beliefs, desires, as_printed)


def attempts(game, state):
    """Every act on everything that anyone believes or desires, legal or not."""
    pool = frozenset().union(*state.beliefs.values(), *game.desires.values())
    pool |= {literal.read("unheard_of:t")}
    terms = {p.term for p in pool if p.term[0] != "imp"}
    said = [*((act, p) for act in ACTS for p in pool), *(("disagree", t) for t in terms)]
    return sorted((literal.Move(*pair, *what) for pair in game.pairs for what in said), key=str)


def walk(game, rng, length, slips=0.0):
    state, moves = game.start(), []
    while len(moves) < length and (legal := sorted(game.moves(state), key=str)):
        moves.append(move := rng.choice(attempts(game, state) if rng.random() < slips else legal))
        state = game.update(state, move) if move in legal else state
    return moves, state


def replayed(game, moves=()):
    return ts.replay(ts.loads(game.text(moves), as_printed=game.as_printed))


def plain(rules, state):
    """A state of the package as one of the model."""

    def theory(bits):
        return frozenset(literal.read(show(p)) for p in rules.universe.listed(bits))

    def terms(bits):
        return frozenset(literal.read(show(t)) for t in rules.universe.terms_in(bits))

    sides = {pair: rules.standpoint(state, *pair).mine for pair in permutations(rules.agents, 2)}
    return literal.State(
        literal.Table({x: theory(rules.believes(state, x)) for x in rules.agents}),
        *(
            literal.Table({pair: convert(side[k]) for pair, side in sides.items()})
            for k, convert in enumerate((theory, theory, theory, terms))
        ),
    )


def assert_same_space(trace, expected):
    found = ts.explore(trace)
    assert (found.states, found.moves, found.dialogues) == expected[:3]
    assert found.always_ends
    counts = found.space.dialogues[0]
    endings = {
        plain(trace.protocol.game, s): counts[n] for n, (s, _) in found.space.endings.items()
    }
    assert Counter(endings) == expected.endings


@variants
@examples
@given(seeds)
def test_states_and_legal_moves(agents, as_printed, seed):
    game = random_game(rng := Random(seed), agents, as_printed)
    moves, _ = walk(game, rng, 30, slips=0.2)
    trace, history = replayed(game, moves), game.history(moves)
    rules = trace.protocol.game
    for time, expected in enumerate(history):
        state = trace.state(time)
        assert plain(rules, state) == expected
        legal = list(rules.moves(state, time + 1))
        found = [f"{m.speaker} -> {m.listener}: {rules.language.show(m)}" for m in legal]
        assert sorted(found) == sorted(map(str, game.moves(expected)))
        following = [rules.step(state, move) for move in legal]
        assert following == [(after, ()) for after in rules.successors(state, time + 1)]
    for step, move, before in zip(trace.steps, moves, history, strict=False):
        assert bool(step.breaches) != game.legal(before, move)


@variants
@examples
@given(seeds)
def test_every_other_move_is_refused(agents, as_printed, seed):
    game = random_game(rng := Random(seed), agents, as_printed)
    moves, state = walk(game, rng, rng.randrange(14))
    illegal = [move for move in attempts(game, state) if not game.legal(state, move)]
    steps = replayed(game, moves + illegal).steps[len(moves) :]
    assert [(len(s.breaches), s.after == s.before) for s in steps] == [(1, True)] * len(illegal)


@variants
@examples
@given(seeds)
def test_counts(agents, as_printed, seed):
    game = random_game(rng := Random(seed), agents, as_printed)
    moves = walk(game, rng, 40)[0][:-6]
    assume(expected := game.explore(game.history(moves)[-1], limit=150))
    assert_same_space(replayed(game, moves), expected)


@variants
@examples
@given(seeds)
def test_awareness_times(agents, as_printed, seed):
    game = random_game(rng := Random(seed), agents, as_printed)
    moves, _ = walk(game, rng, 40, slips=0.1)
    history = game.history(moves)

    def first(test, *about):
        return next((time for time, state in enumerate(history) if test(state, *about)), None)

    def agreed(state, x, y, term):
        return term in state.agreed[x, y]

    expected = {}
    for term in {p.term for held in history[-1].beliefs.values() for p in held}:
        for x, y in combinations(agents, 2):
            since = first(literal.real, x, y, term)
            stages = [
                {x: first(test, x, y, term), y: first(test, y, x, term)}
                for test in (literal.aware, literal.second_order, agreed)
            ]
            if since is not None or any(t is not None for s in stages for t in s.values()):
                expected[literal.show(term), (x, y)] = (since, *stages)
    found = disagreements(replayed(game, moves))
    assert {(show(d.term), d.agents): d[2:] for d in found} == expected


@examples
@given(seeds)
def test_minimal_arguments(seed):
    """Denser theories than a random game has, with any part already offered."""
    rng = Random(seed)

    def fact():
        return f"{rng.choice('abc')}:{rng.choice('tttf')}"

    held = {"a:t", fact(), *(f"imp({fact()}, {fact()}):t" for _ in range(4))}
    game = literal.Game({"x": frozenset(map(literal.read, held)), "y": literal.EMPTY}, {})
    trace = replayed(game)
    universe, pool = trace.protocol.game.universe, game.start().beliefs["x"]
    bits = {literal.read(show(p)): universe.set_of([p]) for p in universe.propositions}
    ordered = sorted(pool, key=literal.show)
    base = literal.cl(p for p in ordered if rng.random() < 0.15)
    goal = rng.choice([p for p in ordered if p.term[0] != "imp"])

    def number(propositions):
        return sum(bits[p] for p in propositions)

    minimal = literal.arguments(goal, base, pool)
    for spent in (frozenset(p for p in ordered if rng.random() < 0.8) for _ in range(10)):
        found = universe.argument(bits[goal], number(base), number(pool), number(spent))
        assert found in ([number(phi) for phi in minimal if not phi <= spent] or [0])


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("car-insurance-start", (73, 164, 1569, 2)),
        ("three-believers", (57, 110, 252, 2)),
        ("rule-chain", (43, 84, 597, 4)),
        ("two-disputes", (5329, 23_944, 453_096_891_162, 4)),
    ],
)
def test_state_spaces(name, row):
    found = ts.explore(ts.load(path := ROOT / "dialogues" / f"{name}.dlg"))
    assert (found.states, found.moves, found.dialogues, len(found.endings)) == row
    # The model takes seconds over the largest, so the benchmark compares that one.
    for as_printed in (False, True) if found.states < 100 else ():
        game, _ = literal.load(path.read_text(encoding="utf-8"), as_printed)
        assert_same_space(replayed(game), game.explore())
