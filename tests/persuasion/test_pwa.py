import json
from random import Random

import pytest

import trace_semantics as ts
from tests.persuasion.pwa_bases import chain, families, noise, transcript
from tests.persuasion.pwa_literal import Model
from trace_semantics.dialogue.envelope import make_move
from trace_semantics.persuasion.pwa.classical import clause_counts, clauses
from trace_semantics.persuasion.pwa.logic import ACCEPTANCE, ASSERTION, Logic
from trace_semantics.persuasion.pwa.procedure import Support, identity
from trace_semantics.syntax import InputError


def generated(protocol, reorder=False):
    """Every finished dialogue, with its last state."""
    waiting = [((), protocol.game.start(()))]
    for moves, state in waiting:
        if not (options := list(protocol.game.moves(state, len(moves) + 1))):
            yield tuple(identity(m.speaker, m.act, m.content) for m in moves), moves, state
        for move in options:
            if reorder and isinstance(move.content, Support):
                move = move._replace(content=Support(tuple(sorted(move.content.members, key=str))))
            after, breaches = protocol.game.step(state, move)
            assert not breaches
            waiting.append(((*moves, move), after))


@pytest.mark.parametrize("ends", ["branch", "dialogue"])
def test_recorded_dialogues(shared, ends):
    cases = json.loads((shared / "readings/data/persuasion_cases.json").read_text())["pwa"]
    assert len(cases) == 6
    for case in cases:
        lines = ["protocol: pwa", "agents: W, B", f"topic: {case['topic']}"]
        lines.append(f"reasoning: {'shared' if case['uses_other_commitments'] else 'own'}")
        for keyword, key in ("believes", "beliefs"), ("attitudes", "attitudes"):
            lines += [f"{keyword} {a}: {', '.join(items)}" for a, items in case[key].items()]
        start = ts.loads("\n".join(lines), as_printed=ends == "dialogue")
        protocol, recorded = start.protocol, set()
        for dialogue in case[f"all_dialogues_block_ends_{ends}"]:
            moves = tuple(
                make_move(protocol.language, time, m["speaker"], m["act"], m["content"])
                for time, m in enumerate(dialogue["moves"], 1)
            )
            recorded.add(moves)
            trace = ts.replay(ts.Transcript(protocol, moves))
            assert trace.outcome.details["agreed"] == dialogue["agreed"]
            for agent, held in protocol.family.stores(trace, len(moves), "WB")["agents"].items():
                texts = [text.replace(" ", "") for text in held["commitments"]]
                assert texts == dialogue["commitments"][agent]
        assert {moves for _, moves, _ in generated(protocol)} == recorded
        assert ts.explore(start).dialogues == len(recorded)
        assert {ts.play(start, seed=seed).moves for seed in range(60)} == recorded


def random_setup(seed):
    chance = Random(seed)

    def formula(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(["", "~"]) + chance.choice(["goal", "p", "q"])
        sign = chance.choice(["->", "->", "&", "|"])
        return f"{chance.choice(['', '', '~'])}({formula(depth - 1)} {sign} {formula(depth - 1)})"

    white = ["p", "p -> goal", *(formula(2) for _ in range(chance.randint(0, 2)))]
    black = [formula(chance.randint(0, 2)) for _ in range(chance.randint(1, 3))]
    more = [f"attitudes {a}: {chance.choice(ASSERTION)}, {chance.choice(ACCEPTANCE)}" for a in "wb"]
    more += [f"level {chance.randint(1, 3)}: {f}" for f in sorted({*white, *black})] * (seed % 2)
    text = transcript(white, black, chance.choice(["own", "shared"]), "\n".join(more))
    return ts.loads(text, as_printed=chance.random() < 0.3)


def test_logic_against_the_literal_model():
    verdicts = set()
    for seed in range(150):
        setup = random_setup(seed).protocol.language.setup
        model = Model(setup)
        base = Logic(setup.levels).base(f for p in setup.players.values() for f in p.beliefs)
        every = frozenset(base.formulas)
        for formula in (setup.topic, *base.formulas):
            assert len(clauses(formula)) <= clause_counts(formula)[0]
            found = {frozenset(base.listed(s)): s for s in base.supports(formula)}
            assert found.keys() == set(model.supports(every, formula)), seed
            for premises, mask in found.items():
                verdict = tuple(base.meets(attitude, mask) for attitude in ASSERTION)
                assert verdict == tuple(model.meets(every, a, premises) for a in ASSERTION), seed
                verdicts.add(verdict[1:])
    assert len(verdicts) == 4


def test_dialogues_against_the_literal_model():
    longest = 0
    for seed in range(150):
        start = random_setup(seed)
        protocol = start.protocol
        found = {dialogue for dialogue, _, _ in generated(protocol, reorder=True)}
        assert found == Model(protocol.language.setup).dialogues(protocol.game.as_printed), seed
        assert ts.explore(start).dialogues == len(list(generated(protocol)))
        assert ts.loads(ts.dumps(start)).protocol.language.setup == protocol.language.setup
        longest = max(longest, *map(len, found))
    assert longest > 8


HEAD = transcript(["p", "p -> goal", "q", "~p & r"], ["~q"], "own", "")
CONFIDENT = "attitudes w: confident, skeptical\n"
WHY = CONFIDENT + "w: claim goal\nb: why goal\n"
SMALLEST = "support w: smallest\n"
SUPPORTED = WHY + "w: claim {p, p -> goal}\n"
BELIEVER = "believes b: goal\n" + CONFIDENT + "w: claim goal\n"
RIVAL = "believes b: ~goal\n" + CONFIDENT + "w: claim goal\n"


@pytest.mark.parametrize(
    ("rule", "before", "bad", "good"),
    [
        ("opening", CONFIDENT, "w: claim q", "w: claim goal"),
        ("opening", CONFIDENT, "w: claim {goal}", "w: claim goal"),
        ("turn", CONFIDENT, "b: claim goal", "w: claim goal"),
        ("assertion", "", "w: claim goal", "level 2: p, p -> goal\nw: claim goal"),
        ("assertion", RIVAL, "b: why goal", "b: claim ~goal"),
        ("assertion", SUPPORTED, "b: claim ~p", "b: why p"),
        ("acceptance", BELIEVER, "b: why goal", "b: concede goal"),
        ("acceptance", RIVAL, "b: concede goal", "b: claim ~goal"),
        ("procedure", WHY, "w: claim p", "w: claim {p -> goal, p}"),
        ("procedure", SUPPORTED, "b: why p -> goal", "b: why p"),
        ("support", WHY, "w: claim {p}", "w: claim {goal}"),
        ("support", WHY, "w: claim {s, s -> goal}", "w: claim {goal}"),
        ("support", WHY, "w: claim {p, ~p & r}", "w: claim {goal}"),
        ("support", WHY, "w: claim {p, q, p -> goal}", "w: claim {p, p -> goal}"),
        ("support-choice", WHY + SMALLEST, "w: claim {p, p->goal}", "w: claim {goal}"),
        ("repetition", WHY, "w: claim goal", "w: claim {goal}"),
        ("repetition", SUPPORTED + "b: why p\n", "w: claim {p -> goal, p}", "w: claim {p}"),
        ("over", BELIEVER + "b: concede goal\n", "w: claim q", "w: say good"),
    ],
)  # fmt: skip
def test_rules(rule, before, bad, good):
    assert ts.check(ts.loads(HEAD + before + good)).checks["legal"] == "holds"
    *earlier, last = ts.replay(ts.loads(HEAD + before + bad)).steps
    assert [b.rule for step in (*earlier, last) for b in step.breaches] == [rule]
    assert last.after == last.before
    for line in last.breaches[0].instead:
        assert ts.check(ts.loads(HEAD + before + line)).checks["legal"] == "holds"


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("any", ["goal", "p & goal", "q, q -> goal"]),
        ("believed", ["p & goal", "q, q -> goal"]),
        ("assertable", ["goal", "q, q -> goal"]),
        ("strongest", ["q, q -> goal"]),
        ("largest", ["q, q -> goal"]),
        ("believed, smallest", ["p & goal"]),
    ],
)
def test_choice_of_support(choice, expected):
    more = f"support w: {choice}\nlevel 2: q, q -> goal, ~p\nw: claim goal\nb: why goal"
    trace = ts.replay(ts.loads(transcript(["p & goal", "~p", "q", "q -> goal"], [], "own", more)))
    assert (
        sorted(str(m.content)[1:-1] for m in trace.protocol.game.moves(trace.state(), 3))
        == expected
    )


def test_conceding_the_premises_leads_to_the_topic():
    start = ts.loads(transcript(["p", "p -> goal"], ["~goal"], more="level 2: p, p -> goal"))
    assert ts.play(start).moves[1].act == "why"
    outcomes = {e.outcome.summary for e in ts.explore(start).endings}
    assert "agreed on goal, p and p -> goal" in outcomes


@pytest.mark.parametrize("family", families(30))
@pytest.mark.parametrize("reasoning", ["own", "shared"])
def test_thirty_formulas_each(family, reasoning):
    start = ts.loads(transcript(*families(30)[family], reasoning))
    assert [len(p.beliefs) for p in start.protocol.language.setup.players.values()] == [30, 30]
    trace = ts.replay(ts.play(start))
    assert trace.outcome.status != "open" and len(trace.steps) > 1
    assert not any(step.breaches for step in trace.steps)


def test_a_chain_is_found_whole():
    base = ts.replay(ts.loads(transcript(chain(30) + noise(70, "n"), []))).start.base("w")
    assert base.supports(base.formulas[29].parts[1]) == [2**30 - 1]


def test_too_much_work_is_refused():
    links = [f"s{n} -> s{n + 1}{extra}" for n in range(25) for extra in ("", f" & t{n}")]
    with pytest.raises(InputError, match="limit of 40,000,000 steps"):
        ts.replay(ts.loads(transcript(["s0", *links, "s25 -> goal"], [])))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"believes b: {', '.join(noise(100, 'n'))}", "at most 100 formulas"),
        (f"believes b: {' | '.join(f'a{n} & b{n}' for n in range(9))}", "limit of 256 clauses"),
        ("believes x: p", "x is not an agent"),
        ("agents: c", "two agents, and this has 3"),
        ("topic: p", "already declared"),
        ("attitudes w: careful, thoughtful", "one assertion and one acceptance"),
        ("attitudes w: carefull, cautious", "did you mean careful"),
        ("level 2: gaol", "did you mean goal"),
        ("level 1.5: p", "whole number"),
        ("level 2: p\nlevel 3: p", "already has level 2"),
        ("believes b: p => q", "no defeasible rules"),
        ("w: retract p", "no locution retract"),
        ("w: goal since p", "no locution since"),
        ("w: claim {p", "expected '}'"),
    ],
)
def test_bad_input(line, message):
    with pytest.raises(InputError, match=message):
        ts.loads(HEAD + line)


def test_names_that_sympy_knows_are_plain_atoms():
    beliefs = ["E", "E -> S", 'S -> "__import__(1)"', '"__import__(1)" -> True', "True -> goal"]
    assert ts.play(ts.loads(transcript(beliefs, []))).moves
    assert not ts.play(ts.loads(transcript(beliefs[-1:], []))).moves


def test_moves_from_python():
    built = ts.build([("w", "claim", "goal"), ("b", "why", "goal")], HEAD + CONFIDENT)
    monitor = ts.Monitor(built)
    assert [finding.rule for finding in monitor.would_break("w", "claim", ["p"])] == ["support"]
    assert not monitor.push("w", "claim", ["p", "p -> goal"])
    assert monitor.stores()["agents"]["w"]["commitments"] == ["goal", "p", "p -> goal"]
