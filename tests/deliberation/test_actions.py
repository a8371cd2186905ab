"""The speech acts, the endings and the agents of action persuasion and deliberation."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.deliberation.actions.needs import Needs, added
from trace_semantics.deliberation.actions.rules import PLAIN_ACTS
from trace_semantics.dialogue import Step
from trace_semantics.dialogue.envelope import make_move
from trace_semantics.viewing import Focus, drawings

DIALOGUES = Path(__file__).parents[2] / "dialogues"
KINDS = ("persuasion", "deliberation")
BASES = """
agents: a, b, c
goal: ok
proponent: a
favours a: x
favours b: y
knows a: fast(x), tested(x), red(x), cost(x,3,4)
knows a: ok(X) <- fast(X)
knows a: safe(X) <- tested(X)
knows b: safe(y), cost(y,5,0)
knows b: ok(X) <- safe(X), cost(X,_,0), not(loud(X))
knows b: safe(X) <- insured(X)
knows c: ok(X) <- safe(X)
"""
RULE = "safe(X) <- tested(X)"


def said(kind, moves, bases=BASES):
    return ts.replay(ts.loads(f"protocol: action-{kind}\n{bases}\n" + moves.replace("; ", "\n")))


@pytest.mark.parametrize(
    ("kind", "moves", "broken"),
    [
        ("p", "a: claim red(x)", ""),
        ("p", "a: claim red(y)", "not-provable"),
        ("p", "a: claim red(x); a: counterclaim red(x)", "already-committed"),
        ("d", "a: claim red(x)", "not-a-criterion"),
        ("d", "a: claim ok(x)", "not-a-criterion"),
        ("p", "b: claim not(loud(y))", ""),
        ("p", "b: claim not(loud(x))", "not-preferable"),
        ("p", "b: counterclaim not(safe(x))", ""),
        ("p", "b: counterclaim safe(y)", "preferable"),
        ("p", "a: claim red(x); b: why red(x)", ""),
        ("p", "b: why red(x)", "no-other-committed"),
        ("p", "a: claim not(loud(x)); b: why not(loud(x))", "provable"),
        ("p", "b: question safe(x)", ""),
        ("p", "b: question safe(y)", "provable"),
        ("p", "b: question red(x)", "not-a-criterion"),
        ("d", "b: question red(x)", ""),
        ("p", "a: claim safe(x); b: question safe(x)", "already-committed"),
        ("p", "a: claim ok(x); b: concede ok(x); b: concede ok(x)", ""),
        ("p", "a: claim red(x); a: concede red(x)", "no-other-committed"),
        ("p", "a: claim red(x); b: concede red(x)", "not-a-criterion"),
        ("d", "a: claim fast(x); b: concede fast(x)", ""),
        ("p", "b: counterclaim not(safe(x)); a: claim safe(x); b: concede safe(x)", "opposite"),
        ("p", "a: claim safe(x); b: concede safe(x); b: retract safe(x)", ""),
        ("p", "a: claim safe(x); a: retract safe(x)", "provable"),
        ("p", "b: retract safe(x)", "not-committed"),
        ("p", "a: claim safe(x); a -> b: safe(x) since tested(x), (safe(Y) <- tested(Y))", ""),
        ("p", f"a -> b: safe(x) since tested(x), ({RULE})", "not-committed"),
        ("p", "a: claim safe(x); a -> b: safe(x) since safe(x)", "not-known"),
        ("p", "a: claim safe(x); a -> b: safe(x) since tested(x)", "not-provable"),
        ("d", "b: claim safe(y); c: concede ok(y) since safe(y)", ""),
        ("p", "b: claim safe(y); c: concede ok(y) since safe(y)", "deliberation-only"),
        ("d", "b: claim safe(y); a: concede ok(y) since safe(y)", "not-provable"),
        (
            "d",
            "b: claim safe(y); a: claim fast(x); c: concede ok(y) since safe(y), fast(x)",
            "no-other-committed",
        ),
        ("p", "a: claim ok(x); b: concede ok(x); c: concede ok(x); c: say Done.", ""),
        ("p", "a: claim ok(x); b: concede ok(x); c: concede ok(x); c: retract ok(x)", "ended"),
    ],
)
def test_preconditions(kind, moves, broken):
    *first, last = said(KINDS[kind == "d"], moves).steps
    assert not any(step.breaches for step in first)
    assert [breach.rule for breach in last.breaches] == broken.split()
    assert not broken or last.after is last.before


def test_effects():
    moves = "b: claim safe(y); c: concede ok(y) since safe(y); b: claim not(loud(y))"
    moves += "; a: concede not(loud(y)); c: retract safe(y)"
    stores = ts.stores(said("deliberation", moves))
    assert {agent: own["commitments"] for agent, own in stores["agents"].items()} == {
        "a": ["not(loud(y))"],
        "b": ["safe(y)", "ok(y)", "safe(X) <- insured(X)", "not(loud(y))"],
        "c": [],
    }
    assert stores["agreed_rule"] == ["safe(X)", "not(loud(X))"]


def test_deliberation_needs_the_agreed_rule_to_prove_the_option():
    agree = "b: claim cost(y,5,_); a: concede ok(y); c: concede ok(y)"
    assert said("deliberation", agree).outcome.status == "open"
    assert said("deliberation", f"{agree}; a: concede cost(y,5,_)").outcome.time == 4
    # The unknown in cost(y,5,_) is not 0, until b says so.
    bases = BASES + "knows a: cost(x,1,0)\nknows a: ok(X) <- cost(X,_,0)"
    moves = f"a: claim cost(x,_,0); c: concede cost(x,_,0); {agree}; b: claim cost(y,_,0)"
    trace = said("deliberation", moves, bases)
    assert (trace.outcome.time, trace.outcome.details["deal"]) == (6, "y")


def test_open_moves_are_legal():
    instead = said("persuasion", "a: claim ok(x); b: claim safe(x)").steps[-1].breaches[0].instead
    lines = [line for line in instead if "…" not in line]
    assert "b: question safe(x)" in lines
    assert not any(said("persuasion", f"a: claim ok(x); {m}").steps[-1].breaches for m in lines)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("knows a: fast(Paris)", "nothing gives the variable Paris"),
        ("knows a: not(fast(y))", "no negated facts"),
        ("knows a: fast(y), safe(X) <- fast(X)", "line of its own"),
        ("knows a: safe(X) <- cost(X,C), C < 3", "arithmetic is"),
        ("knows a: ok(X,Y) <- cost(X,Y)", "takes one argument"),
        ("knows a: less(1,2)", "built in"),
        ("favours a: y", "already declared"),
        ("favours c: Paris", "capital"),
        ("a: clam fast(x)", "did you mean claim"),
        ("a: claim fast(X)", "nothing gives"),
        ("a: claim safe(x) since tested(x)", "takes no reasons"),
        ("a: safe(x) since tested(x)", "needs a listener"),
        ("a -> a: safe(x) since tested(x)", "not another agent"),
        (f"a -> b: safe(x) since {RULE}", "in brackets"),
    ],
)
def test_bad_input(line, message):
    with pytest.raises(ts.InputError, match=message) as error:
        said("persuasion", line)
    assert error.value.place.text == line


def test_names_read_back():
    bases = 'goal: "Ok"\nfavours a: "New York"\nknows a: "Ok"("New York"), "why"("_x", 1.50, "1e3")'
    moves = 'a: claim "why"("_x",1.5,_); a: "why"("_x",1.5,_) since "why"("_x",1.5,"1e3")'
    trace = said("persuasion", moves, f"agents: a, b\nproponent: a\n{bases}")
    again = ts.replay(ts.loads(ts.dumps(trace.transcript)))
    assert ts.stores(again) == ts.stores(trace) and ts.check(again).checks["legal"] == "holds"


def scenario(seed, size=None):
    """Knowledge bases, and the options of which all are convinced once all is said that may be."""
    chance, lines = Random(seed), ["proponent: a0", "goal: ok"]
    agents, options, facts, wants = (
        [f"a{n}" for n in range(size or chance.randint(2, 4))],
        "xy",
        {},
        {},
    )
    for agent in agents:
        wants[agent] = {p: chance.random() < 0.8 for p in chance.sample("pqrs", 2)}
        body = ", ".join(f"{p}(X)" if yes else f"not({p}(X))" for p, yes in wants[agent].items())
        facts[agent] = {(p, o) for p in "pqrs" for o in options if chance.random() < 0.45}
        lines += [f"favours {agent}: {chance.choice(options)}", f"knows {agent}: ok(X) <- {body}"]
        lines += [f"knows {agent}: {p}({o})" for p, o in sorted(facts[agent])]

    def winning(free):
        told = {f for a in agents for f in facts[a] if a == free or f[0] in wants[a]}
        pleased = [(o, yes == ((p, o) in told | facts[a])) for a in agents
                   for p, yes in wants[a].items() for o in options]  # fmt: skip
        return {o for o in options if (o, False) not in pleased}

    return "\n".join(lines), winning


@pytest.mark.parametrize("kind", KINDS)
def test_play_ends_where_all_can_be_convinced(kind):
    deals = 0
    for seed, size in [*((seed, None) for seed in range(15, 20)), (0, 5), (34, 5)]:
        bases, winning = scenario(seed, size)
        start = said(kind, "", bases).transcript
        won = winning("a0" if kind == "persuasion" else None)
        if kind == "persuasion":
            won &= {start.protocol.game.setup.favours["a0"].name}
        played = ts.play(start, seed=seed)
        result = ts.check(ts.loads(ts.dumps(played)))
        assert result.checks["legal"] == "holds"
        assert len({move[1:4] for move in played.moves}) == len(played.moves)
        assert result.outcome.details["deal"] in (won or {None}), seed
        deals += bool(won)
    assert deals


@pytest.mark.parametrize("seed", range(25))
def test_what_is_remembered_is_what_would_be_proved_afresh(seed):
    chance, (bases, _) = Random(seed), scenario(seed)
    bases += "\nknows a0: p(X) <- q(X), not(s(X))"
    trace = said("deliberation", "", bases)
    rules, state, conditions = trace.protocol.game.rules, trace.start, []
    options = list(rules.setup.options)
    needs, language = [Needs(o, conditions) for o in options], trace.protocol.language
    literals = [f"{p}({o})" for p in ("p", "q", "r", "s", "ok") for o in "xy"]
    literals += [f"not({each})" for each in literals[:-2]]
    tried = [
        make_move(language, 1, agent, act, literal)
        for agent in language.agents
        for literal in literals
        for act in PLAIN_ACTS
    ]
    for time in range(1, 30):
        legal = [move._replace(time=time) for move in tried if rules.allows(state, move)]
        for agent in language.agents:
            listed = rules.about(state, time, agent, (move.content.literal for move in tried))
            assert list(listed) == [move for move in legal if move.speaker == agent]
        if not legal:
            break
        step = Step(move := chance.choice(legal), state, state := rules.after(state, move), ())
        conditions += added(step)
        assert conditions == state.conditions
        for each in needs:
            each.doubt(state.moved)
            assert each.first(state) == next(rules.unmet(state, each.option), None)
        met = [o for o in state.unanimous if conditions and not any(rules.unmet(state, o))]
        assert state.deal == next(iter(met), None)


def crowd(size):
    """Each has a favourite and a criterion of its own, and only the last option meets them all."""
    line = "favours a{0}: o{0}\nknows a{0}: ok(X) <- p{0}(X)\nknows a{0}: p{0}(o{0}), p{0}(o{1})"
    bases = "\n".join(["goal: ok", *(line.format(n, size - 1) for n in range(size))])
    return said("deliberation", "", bases)


def test_a_large_group_finds_the_one_option_or_is_refused():
    result = ts.check(ts.play(crowd(6)))
    assert (result.outcome.details["deal"], result.checks["legal"]) == ("o5", "holds")
    with pytest.raises(ts.InputError, match="22 agents with 22 options are too many"):
        ts.play(crowd(22))


def test_rules_that_nothing_starts_are_named():
    circle = "knows c: top(X) <- p(X)\nknows c: p(X) <- q(X), safe(X)\nknows b: q(X) <- p(X)"
    with pytest.raises(ts.InputError, match=r"the rule q\(X\) <- p\(X\) loops"):
        said("persuasion", circle)
    assert not said("persuasion", f"{circle}\nknows a: q(x)\na: claim q(x)").steps[0].breaches


def test_play_explains_a_side_fact_and_finds_an_option_that_nobody_favours():
    bases = """goal: ok
    favours a: x
    favours b: y
    knows a: chef(z,kim), good(kim)
    knows a: ok(X) <- chef(X,Y), good(Y)
    knows b: ok(X) <- chef(X,Y), good(Y), open(X)
    knows b: open(z)"""
    played = ts.play(said("deliberation", "", bases))
    assert ts.check(played).outcome.details == {"deal": "z", "agreed_rule": ["chef(X,kim)"]}
    assert {"why", "since"} <= {move.act for move in played.moves}


@pytest.mark.parametrize("kind", KINDS)
def test_the_retreat(kind):
    example = ts.load(DIALOGUES / f"retreat-{kind}.dlg")
    assert ts.check(ts.play(replace(example, moves=()))).outcome.details["deal"] == "oldMill"
    trace = ts.replay(example)
    deals = [m for m in example.protocol.family.as_deals(trace) if m.act != "say"]
    general = "\n".join(f"@{m.time} {m.speaker}: {m.act} {m.content}" for m in deals)
    result = ts.check(ts.loads(general))
    assert (result.checks["legal"], result.outcome.time) == ("holds", trace.outcome.time)
    graph = drawings(example)["arguments"].draw(trace, Focus(example.end, example.agents))
    loft = {node.label: node.style for node in graph.panels[1].nodes}
    assert (loft["affordable"], loft["roadworks"]) == ("plain", "rejected")
    arguments, defeats, _ = example.protocol.family.framework(trace)
    named = {(arguments[a]["text"], arguments[b]["text"]) for a, b in defeats}
    assert ("roadworks(cityLoft)", "suitable(cityLoft)") in named


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_reads_back(run, tmp_path, kind):
    run("convert", source := DIALOGUES / f"retreat-{kind}.dlg", "-o", table := tmp_path / "a.csv")
    assert [m[:4] for m in ts.load(table).moves] == [m[:4] for m in ts.load(source).moves]


def test_a_deal_survives_translation_when_an_acceptance_is_retracted_and_renewed():
    moves = "b: claim cost(y,5,_); a: concede ok(y); c: concede ok(y); a: retract ok(y)"
    own = said("deliberation", f"{moves}; c: concede cost(y,5,_); a: concede ok(y)")
    deals = ts.loads(ts.dumps(own.transcript), protocol="general")
    result = ts.check(ts.loads(ts.dumps(deals)))
    assert (deals.moves[-1].speaker, deals.moves[-1].derived) == ("c", True)
    assert (own.outcome.time, result.outcome.time, result.checks["legal"]) == (6, 6, "holds")
