"""Public theories, disputes and their checks against a model that starts again at every time."""

import random
from itertools import combinations

import pytest

import trace_semantics as ts

AGENTS, ATOMS = ("ann", "bob", "cy"), "pqrs"


def opposite(text):
    return text[1:] if text.startswith("~") else f"~{text}"


def literal(rng):
    return rng.choice(("", "", "~")) + rng.choice(ATOMS)


def formula(rng):
    """Its text, and the literals and rules that it gives."""
    a, b, c = (literal(rng) for _ in range(3))
    return rng.choice(
        [(a, [a])] * 4
        + [(f"({a} -> {b})", [(a, b)])] * 3
        + [(f"({a} & {b})", [a, b]), (f"({a} & ({b} -> {c}))", [a, (b, c)])]
        + [("(p | q)", ["p | q"]), ("~(p | q)", ["~p | q"])]
    )


def closure(standing):
    given = [part for parts in standing.values() for part in parts]
    held = {part for part in given if isinstance(part, str)}
    while new := {p[1] for p in given if isinstance(p, tuple) and p[0] in held} - held:
        held |= new
    return held


def values(held):
    terms = {each.lstrip("~") for each in held}
    return {t: "i" if {t, f"~{t}"} <= held else "t" if t in held else "f" for t in terms}


def differ(a, b):
    return {a, b} == {"t", "f"}


@pytest.mark.parametrize("seed", range(60))
def test_a_discussion_follows_the_model(seed):
    rng, standing, since, lied = random.Random(seed), {a: {} for a in AGENTS}, {}, set()
    declared = {a: sorted({literal(rng), literal(rng)}) for a in AGENTS[:2]}
    private = {a: values(set(declared.get(a, ()))) for a in AGENTS}
    lines = [f"believes {a}: {', '.join(held)}" for a, held in declared.items()]
    monitor = ts.Monitor("\n".join(["protocol: discussion", "agents: ann, bob, cy", *lines]))
    for time in range(1, rng.randint(2, 60)):
        agent, said = rng.choice(AGENTS), [formula(rng)]
        act, own = (
            rng.choice(["claim", "since", "concede", "why", *["retract"] * 4]),
            standing[agent],
        )
        if act == "retract" and own:
            said = [rng.choice(list(own.items()))]
        said += [formula(rng)] * (act == "since")
        monitor.would_break(agent, "claim", literal(rng))
        monitor.push(agent, act, " since ".join(text for text, _ in said))
        literals = [p for _, parts in said for p in parts if isinstance(p, str)]
        if act == "retract":
            own.pop(said[0][0], None)
        elif act == "concede":
            own.pop(opposite(said[0][0]), None)
            for each in literals:
                private[agent] |= values({each})
        elif act != "why":
            for each in literals:
                [(term, value)] = values({opposite(each)}).items()
                lied |= {time} if private[agent].get(term) in (value, "i") else set()
        own.update(said if act in ("claim", "since", "concede") else ())
        public = {a: values(closure(standing[a])) for a in AGENTS}
        since = {
            (term, x, y): since.get((term, x, y), time)
            for x, y in combinations(AGENTS, 2)
            for term in public[x]
            if differ(public[x][term], public[y].get(term))
        }
        assert monitor.outcome.status == ("disagreement" if since else "agreement")
        if time % 5 == 1:
            assert {a: s["theory"] for a, s in monitor.stores()["agents"].items()} == public
    result = ts.check(ts.loads(ts.dumps(monitor.transcript)))
    assert {(d["term"], *d["agents"]): d["since"] for d in result.to_json()["disputes"]} == since
    assert {f.time for f in result.findings if f.check == "truthful"} == lied
    torn = {(a, t) for a in AGENTS for t, v in public[a].items() if v == "i"}
    assert {(f.agent, f.details["term"]) for f in result.findings if f.check == "coherent"} == torn
    unnoticed = {
        (term, x, y)
        for x, y in combinations(AGENTS, 2)
        for term in private[x]
        if differ(private[x][term], private[y].get(term))
        and not all(differ(private[a][term], public[b].get(term)) for a, b in ((x, y), (y, x)))
    }
    found = [f.details for f in result.findings if f.check == "noticed"]
    assert {(each["term"], *each["agents"]) for each in found} == unnoticed
