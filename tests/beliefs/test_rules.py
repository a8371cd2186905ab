"""Each definition and condition, kept and broken."""

import pytest

import trace_semantics as ts

HEAD = "protocol: agree-to-disagree\nagents: tv, ia\n"
RULE = "imp(fast:t, safe:f):t"
CAR = f"""believes tv: fast:t, safe:t, red:t
believes ia: {RULE}, rich:t
wants tv -> ia: fast:t, safe:t
wants ia -> tv: safe:f
"""
LINES = [
    "tv: offer fast:t",
    "ia: grant fast:t",
    "tv: offer safe:t",
    "ia: deny safe:t",
    "ia: offer safe:f",
    "tv: deny safe:f",
    f"ia: offer {RULE}",
    f"tv: deny {RULE}",
    "ia: disagree safe",
    "tv: disagree safe",
]


def checked(moves, setup=CAR, **options):
    return ts.check(ts.loads(HEAD + setup + "\n".join(moves), **options))


def faults(moves, setup=CAR, **options):
    found = checked(moves, setup, **options).to_json()["findings"]
    return [(f["time"], f["rule"], f["message"]) for f in found if f["check"] == "legal"]


@pytest.mark.parametrize("count", range(1, 11))
def test_each_move_of_the_dialogue_is_legal(count):
    assert faults(LINES[:count]) == []
    status = checked(LINES[:count]).trace.outcome.status
    assert status == ("agreed-to-disagree" if count == 10 else "open")


def test_either_agent_may_agree_first():
    assert faults([*LINES[:8], LINES[9], LINES[8]]) == []


@pytest.mark.parametrize(
    ("count", "move", "rule", "reason"),
    [
        (0, "ia: offer safe:f", "Definition 1", "does not believe it"),
        (0, "tv: offer blue:t", "Definition 1", "does not believe it"),
        (0, "tv: offer red:t", "Definition 1", "does not desire that ia believe it"),
        (0, f"ia: offer {RULE}", "Definition 1", "completes no earlier offer"),
        (1, "tv: offer fast:t", "Definition 1", "has already offered it to ia"),
        (2, "tv: offer fast:t", "Definition 1", "already knows that ia believes it"),
        (0, "tv: grant fast:t", "Definition 2", "ia has not offered it"),
        (2, "ia: grant fast:t", "Definition 2", "tv already knows that"),
        (3, "ia: grant safe:t", "Definition 2", "does not believe it"),
        (0, "ia: deny safe:t", "Definition 3", "tv has not offered it"),
        (1, "ia: deny fast:t", "Definition 3", "but believes it"),
        (4, "ia: deny safe:t", "Definition 3", "has already denied it"),
        (6, "ia: offer rich:t", "Definition 4", "completes no earlier offer"),
        (6, "ia: offer imp(safe:t, safe:f):t", "Definition 4", "does not believe it"),
        (7, f"ia: offer {RULE}", "Definition 4", "has already offered it"),
        (2, "ia: disagree safe", "Condition 1", "has heard nothing from tv"),
        (8, "ia: disagree fast", "Condition 1", "it holds t, and has heard t from tv"),
        (8, "ia: disagree blue", "Condition 1", "it holds u"),
        (4, "ia: disagree safe", "Condition 2", "has not told tv that it holds safe:f"),
        (6, "ia: disagree safe", "Condition 3", f"has not yet offered {RULE}."),
        (5, "tv: disagree safe", "Condition 4", "has not yet denied ia's safe:f"),
        (7, "tv: disagree safe", "Condition 4", f"has not yet denied ia's {RULE}"),
        (9, "ia: disagree safe", "Condition 5", "has done so before"),
    ],
)
def test_an_illegal_move_names_what_it_fails_and_changes_nothing(count, move, rule, reason):
    moves = [*LINES[:count], move, *LINES[count:]]
    [(time, named, message)] = faults(moves)
    assert (time, named) == (count + 1, rule)
    assert reason in message
    assert checked(moves).trace.state() == checked(LINES).trace.state()


def test_each_update_names_its_definition():
    first = {}
    for change in ts.changes(checked(LINES).trace):
        first.setdefault(change.time, change[-1])
    assert [first[t] for t in (1, 2, 4, 9)] == [*(f"Definition {n}" for n in (5, 6, 7)), "3.4"]


def test_as_printed_forbids_line_nine():
    assert faults(LINES[:8], as_printed=True) == []
    assert [f[:2] for f in faults(LINES[:9], as_printed=True)] == [(9, "Condition 3")]


def test_awareness_times():
    [found] = checked(LINES).trace.protocol.family.details(checked(LINES).trace)["disagreements"]
    assert (found["term"], found["since"]) == ("safe", 1)
    assert found["aware"] == {"ia": 3, "tv": 5}
    assert found["second_order"] == {"ia": 5, "tv": 5}


def dispute(rules):
    """Ia holds goal:f by these rules, and each has offered and denied the bare claim."""
    setup = f"""believes tv: goal:t, s0:t\nbelieves ia: {", ".join(rules)}
        wants tv -> ia: goal:t, s0:t\nwants ia -> tv: goal:f\n"""
    opening = ["tv: offer s0:t", "ia: grant s0:t", "tv: offer goal:t", "ia: deny goal:t"]
    return setup, [*opening, "ia: offer goal:f", "tv: deny goal:f"]


def test_a_chain_of_200_rules():
    rules = [*(f"imp(s{n}:t, s{n + 1}:t):t" for n in range(199)), "imp(s199:t, goal:f):t"]
    setup, moves = dispute(rules)
    [(time, rule, _)] = faults([*moves, "ia: disagree goal"], setup)
    assert (time, rule) == (7, "Condition 3")


@pytest.mark.parametrize("kept_back", [None, 0, 123])
def test_200_parallel_arguments(kept_back):
    rules = [f"imp(s{n}:t, goal:f):t" for n in range(200)]
    setup, moves = dispute(rules)
    facts = [f"s{n}:t" for n in range(1, 200)]
    setup += f"believes tv: {', '.join(facts)}\nwants tv -> ia: {', '.join(facts)}\n"
    moves += [move for fact in facts for move in (f"tv: offer {fact}", f"ia: grant {fact}")]
    for n, rule in enumerate(rules):
        moves += [] if n == kept_back else [f"ia: offer {rule}", f"tv: deny {rule}"]
    found = faults([*moves, "ia: disagree goal", "tv: disagree goal"], setup)
    if kept_back is None:
        assert found == []
    else:
        [(_, rule, message)] = found
        assert rule == "Condition 3" and f"has not yet offered {rules[kept_back]}." in message


@pytest.mark.parametrize(
    ("line", "at", "reason"),
    [
        ("believes tv: safe:x", "x", "t, f, u or i"),
        ("believes tv: safe, red:t", ",", "ends with its value"),
        ("believes bob: safe:t", "bob", "agent"),
        ("believes tv: is_a(X):t", "is_a", "variable"),
        ("believes tv: imp(a:t, b(X):t):t", "imp", "X"),
        ("believes tv: imp(a:t, b:t):f", ":f", "a rule has the value t"),
        ("believes tv: imp(imp(a:t, b:t):t, c:t):t", "imp(a", "cannot be a rule"),
        ("believes tv: n(z):t, imp(n(X):t, n(s(X)):t):t", "believes", "finite closure"),
        ("wants tv: safe:t", ":", "SPEAKER -> LISTENER"),
        ("wants tv -> tv: safe:t", "tv:", "what others believe"),
        ("tv: ofer safe:t", "ofer", "offer"),
        ("tv: disagree p(X)", "p(X)", "variable"),
        ("tv: disagree safe:t", ":t", ""),
        ("tv -> tv: offer safe:t", None, "listener"),
    ],
)
def test_bad_input_has_its_place(line, at, reason):
    with pytest.raises(ts.InputError) as caught:
        ts.loads(HEAD + line)
    assert caught.value.place.line == 3
    assert at is None or caught.value.place.column == line.index(at) + 1
    assert reason in str(caught.value)
