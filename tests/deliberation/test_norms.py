"""The shipped norm sets, norm by norm and against a model that reads like the paper."""

import json
from itertools import product
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.dialogue.envelope import make_move
from trace_semantics.viewing import Focus, drawings


def dialogue(protocol, moves, agents="x, y"):
    lines = "\n".join(move.strip().replace(" ", ": ", 1) for move in moves.split(";") if move)
    return ts.loads(f"agents: {agents}\n{lines}", protocol=protocol)


def broken(protocol, moves, agents="x, y"):
    """The rules that the last move breaks. The others must comply."""
    *before, last = ts.replay(dialogue(protocol, moves, agents)).steps
    assert not any(step.breaches for step in before)
    return [breach.rule for breach in last.breaches]


P = "x propose a"
ASKED = f"{P}; y why a"
ARGUED = f"{ASKED}; x argue p"
NO = "unpermitted"


@pytest.mark.parametrize(
    ("protocol", "start", "good", "bad", "rules"),
    [
        ("brc", ASKED, "x why p", "y why p", ["nt1"]),
        ("bop", "", P, "x why a", [NO]),  # np1
        ("bop", P, "y reject a", "y reject b", [NO]),  # np2
        ("bop", P, "y accept a", "y accept b", [NO]),  # np3
        ("brc", f"{ASKED}; x why p; y propose a", "x why a", "x accept a", [NO]),
        ("bop", ARGUED, "y accept a", "y withdraw a", [NO]),  # np4
        ("bop", ASKED, "x withdraw a", "x withdraw b", [NO]),
        ("brc", ASKED, "x disclose p", "x withdraw a; y disclose p", [NO]),  # np5
        ("brc", ASKED, "x why p", "x withdraw a; y why a", [NO]),  # np6
        ("brc", ASKED, "x argue p", "x withdraw a; y argue p", [NO]),  # np7
        ("brc", P, "y why a", "y propose b", ["no1"]),
        ("brc", f"{P}; y reject a", "x disclose p", "x argue p", ["no2"]),
        ("bop", ASKED, "x withdraw a", "x withdraw a; y propose b", ["no3"]),
        ("brc", P, "y accept a", "y accept a; x why a", ["no4"]),
        ("brc", f"{ASKED}; x disclose p", "y argue q", "y disclose q", ["no5"]),
        ("bop", ARGUED, "y disclose q", "y reject a", ["no6"]),
        ("bop", ASKED, "x argue p", "x disclose p", ["no7"]),
        ("bop", ASKED, "x argue p", "y withdraw a", ["nt1", "no7", NO]),
        ("toniolo", ASKED, "x argue p", "x propose b", ["no7"]),
        ("medellin-gasque", P, "y accept a; y propose b", "y propose b", [NO]),
        ("medellin-gasque", f"{P}; y challenge q", "x defend p", "y accept a", ["burden"]),
        ("medellin-gasque", P, "y question q; y accept a", "x question q", [NO]),
        ("medellin-gasque", P, "y question q; x defend p", "x defend p", [NO]),
        ("medellin-gasque", P, "x retract a", "y retract a", [NO]),
        ("medellin-gasque", P, "y accept a", "x accept a", [NO]),
        ("medellin-gasque", P, "x retract a; y finish", "y finish", [NO]),
        ("medellin-gasque", f"{P}; y accept a", "x propose b", "x finish; y propose b", ["over"]),
    ],
)
def test_each_norm(protocol, start, good, bad, rules):
    assert broken(protocol, f"{start};{good}") == []
    assert broken(protocol, f"{start};{bad}") == rules


def test_a_violation_closes_the_dialogue_and_empties_the_store():
    trace = ts.replay(dialogue("bop", f"{P}; y propose b; x say oh; y accept a"))
    assert [[b.rule for b in s.breaches] for s in trace.steps] == [[], ["no1"], [], ["closed"]]
    assert trace.steps[1].breaches[0].instead == ("y: reject a", "y: accept a", "y: why …")
    assert trace.outcome.to_json() == {"status": "violation", "norms": ["no1"], "time": 2}
    assert ts.stores(trace)["agents"]["y"]["permissions"] == {}


@pytest.mark.parametrize(("protocol", "status"), [("bop", "withdrawn"), ("brc", "open")])
def test_withdrawal(protocol, status):
    assert ts.replay(dialogue(protocol, f"{ASKED}; x withdraw a")).outcome.status == status


def test_repetition_is_legal_but_reported():
    result = ts.check(dialogue("bop", f"{ARGUED}; y why a"))
    assert dict(result.checks) == {"legal": "holds", "no-repetition": "fails", "coherent": "holds"}
    assert [(f.time, f.evidence) for f in result.findings] == [(4, (2,))]


DUTIES = {
    "propose": ("no1", "reject why accept"),
    "reject": ("no2", "disclose why withdraw"),
    "withdraw": ("no3", ""),
    "accept": ("no4", ""),
    "disclose": ("no5", "argue why withdraw accept"),
    "argue": ("no6", "why argue disclose withdraw accept"),
    "why": ("no7", "argue withdraw accept"),
}


def literal(protocol, history, move):
    (who, act, about), live = move, set()
    for speaker, did, what in history:
        live = live | {(speaker, what)} if did == "propose" else live
        live = live - {(speaker, what)} if did == "withdraw" else live
    failed = set()
    if history:
        (speaker, did, _), (norm, acts) = history[-1], DUTIES[history[-1][1]]
        failed |= {"nt1"} if speaker == who else set()
        kept = protocol == "bop" or norm not in ("no3", "no6", "no7")
        failed |= {norm} if kept and (speaker == who or act not in acts.split()) else set()
    foreign = about in {a for _, a in live} and (who, about) not in live
    going = bool(history) and history[-1][1] != "withdraw"
    permitted = {"propose": True, "reject": foreign, "accept": foreign, "disclose": bool(live)}
    permitted |= {"withdraw": (who, about) in live, "why": going, "argue": going}
    return failed if permitted[act] else failed | {NO}


@pytest.mark.parametrize("name", ["bop", "brc"])
def test_against_the_literal_model(name):
    protocol, chance = dialogue(name, "", "x, y, z").protocol, Random(1)
    subjects = {"why": ["a", "b", "not a", "not b", "p"], "argue": ["p"], "disclose": ["p"]}
    every = [(w, act, s) for w, act in product("xyz", DUTIES) for s in subjects.get(act, "ab")]
    moves = {m: make_move(protocol.language, 1, *m) for m in every}
    for _ in range(3):
        state, history = protocol.game.start(()), []
        for time in range(1, 10):
            allowed = [m for m in every if not literal(name, history, m)]
            listed = [(m.speaker, m.act, str(m.content)) for m in protocol.game.moves(state, time)]
            assert sorted(listed) == sorted(allowed)
            assert (protocol.game.close(state, time)[0].status == "open") == bool(allowed)
            for m in chance.sample(every, 8):
                breaches = protocol.game.step(state, moves[m]._replace(time=time))[1]
                assert {b.rule for b in breaches} == literal(name, history, m)
            if not allowed:
                break
            history.append(chance.choice(allowed))
            state = protocol.game.step(state, moves[history[-1]]._replace(time=time))[0]


def test_recorded_cases_and_stores(shared):
    data = json.loads((shared / "readings/data/norms_cases.json").read_text())

    def trace(case, name):
        moves = (f"{m['speaker']} {m['performative']} {m['subject']}" for m in case["moves"])
        return ts.replay(dialogue(name, ";".join(moves)))

    for case, name in product(data["cases"], ("BoP", "BrC")):
        outcome, found = trace(case, name).outcome, {"compliant": True}
        if outcome.status == "violation":
            norms = sorted(outcome.details["norms"])
            found = {"compliant": False, "at_move": outcome.time, "violates": norms}
        if "violates" in case[name]:
            case[name]["violates"].sort()
        assert found == case[name], case["name"]
    kinds = {"P": "permissions", "O": "obligations", "F": "prohibitions"}
    for name, states in data["example2_norm_stores"].items():
        for state, norms in states.items():
            held = ts.stores(trace(data["cases"][0], name), at=int(state[1:]))["agents"]
            assert {
                (agent, kind, id, move)
                for (agent, own), kind in product(held.items(), kinds.values())
                for id, moves in own[kind].items()
                for move in moves
            } == {
                (
                    agent,
                    kinds[n["modality"]],
                    n["norm"],
                    f"{act} {n['subject']}".removesuffix(" any"),
                )
                for n in norms
                for agent in ("xy" if n["agents"] == "any" else n["agents"])
                for act in (["speak"] if n["performatives"] == "any" else n["performatives"])
            }
        ids = {norm.id for norm in dialogue(name, "").protocol.game.rules.norms}
        assert ids == {*data["norm_sets"][name], *data["norm_sets"]["both"]}


def panel(transcript, view):
    trace = ts.replay(transcript)
    focus = Focus(transcript.end, transcript.agents)
    return drawings(trace)[view].draw(trace, focus).panels[0]


def test_the_state_machine_follows_the_rules():
    bop, brc = ({e[:2] for e in panel(dialogue(p, ""), "states").edges} for p in ("bop", "brc"))
    obliged = {(act, reply) for act, (_, acts) in DUTIES.items() for reply in acts.split()}
    assert bop == obliged | {("(start)", "propose")}
    assert {("why", "propose"), ("withdraw", "propose")} < brc - bop


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (f"{P}; y reject a; x why not a; y argue h; x disclose c", {"4 − con 1", "5 + pro 1"}),
        (f"{ARGUED}; y argue q; x why q; y argue r", {"3 + pro 1", "4 − con 3", "6 + pro 4"}),
        (f"{ARGUED}; y argue not a since q", {"3 + pro 1", "4 − con 1"}),
        (
            f"{ARGUED}; y argue not p since not q; x argue q since r",
            {"3 + pro 1", "4 − con 3", "5 − con 4"},
        ),
    ],
)
def test_argument_map(moves, expected):
    edges = panel(dialogue("bop", moves), "arguments").edges
    assert {f"{e.source} {e.label} {e.target}" for e in edges} == expected


@pytest.mark.parametrize("name", ["bop", "brc", "medellin-gasque", "kok"])
@pytest.mark.parametrize("agents", ["x, y", "x, y, z"])
def test_played_dialogues_are_legal_and_so_are_their_translations(name, agents):
    for seed in range(2):
        text = ts.dumps(ts.play(dialogue(name, "", agents), seed=seed, depth=20))
        assert set(ts.check(ts.loads(text)).checks.values()) == {"holds"}
        assert ts.check(ts.loads(text, protocol="general")).checks["legal"] == "holds"
