"""`--agent`, `outvoted` and `--require`."""

import json
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.corpus.gate import Gate, requirements
from trace_semantics.dialogue import Check, Finding, Judgement
from trace_semantics.dialogue.check import AtEnding

DIALOGUES = Path(__file__).parents[2] / "dialogues"
SETUP = """protocol: latest-offer
agents: seller, buyer
issue price: 0..100
utility buyer: 70 - price
no-deal buyer: 0
"""


def sale(price):
    return f"{SETUP}seller: propose {{price: {price}}}\nbuyer: accept\n"


@pytest.fixture
def sales(tmp_path):
    for price in 40, 50, 60, 90:
        (tmp_path / f"at{price}.dlg").write_text(sale(price))
    return tmp_path


@pytest.mark.parametrize("jobs", [1, 2])
def test_three_good_deals_and_one_bad(sales, jobs):
    found = ts.audit(sales, agent="buyer", jobs=jobs)
    checks = found.summary["per_dialogue"]["checks"]
    assert (checks["rational"]["count"], checks["rational"]["of"]) == (3, 4)
    assert not any(rate["unknown"] or "pareto" in name for name, rate in checks.items())
    assert found.summary["agent"] == "buyer"
    assert [(row["surplus"], row["loss"]) for row in found] == [
        (30, 0),
        (20, 0),
        (10, 0),
        (-20, 20),
    ]
    assert not any("left_on_table" in row for row in found)
    assert [row["agent"] for row in ts.audit(sales, agent="buyer", per="agent")] == ["buyer"] * 4


@pytest.mark.parametrize("path", sorted(DIALOGUES.glob("*.dlg")), ids=lambda path: path.stem)
def test_the_sides_share_out_every_finding_that_is_not_collective(path):
    trace = ts.replay(ts.load(path))
    collective = {check.name for check in trace.protocol.family.checks if check.collective}
    whole = [f for f in ts.check(trace).findings if f.check not in collective]
    sides = [f for agent in trace.protocol.agents for f in ts.check(trace, agent=agent).findings]
    assert sorted(map(repr, sides)) == sorted(map(repr, whole))


def test_a_finding_that_names_nobody_is_kept():
    finding = Finding("mine", "fails", None, None, None, None, (), "Something is wrong.")
    mine = Check("mine", "Is it?", partial(AtEnding, lambda _: Judgement("mine", (finding,), ())))
    assert ts.check(ts.loads(sale(40)), checks=mine, agent="buyer").checks["mine"] == "fails"


def test_the_exit_status_follows_the_side(run, tmp_path):
    (path := tmp_path / "a.dlg").write_text(
        sale(40).replace("buyer: a", "seller: accept\nbuyer: a")
    )
    ours = run("check", path, "--agent", "buyer", "--require", "strict,deal", "--json")
    assert (ours.exit_code, json.loads(ours.stdout)["agent"]) == (0, "buyer")
    assert run("check", path, "--agent", "seller").exit_code == 1
    assert "agent" not in json.loads(run("check", path, "--json").stdout)


@pytest.mark.parametrize("command", ["check", "audit", "report"])
@pytest.mark.parametrize("path", ["", "at40.dlg"])
def test_a_misspelt_agent(run, sales, command, path):
    more = ("-o", sales / "page.html") if command == "report" else ()
    done = run(command, sales / path, "--agent", "byer", *more)
    assert done.exit_code == 2 and "did you mean buyer?" in done.stderr


def test_dialogues_without_the_agent_are_said_and_counted(run, sales):
    (sales / "other.dlg").write_text("ann: propose tea\nbob: accept tea\n")
    (sales / "broken.dlg").write_text("protocol: nonesuch\n")
    assert "1 dialogue without buyer" in run("audit", sales, "--agent", "buyer").stderr
    done = run("audit", sales, "--agent", "buyer", "--require", "rational>=75%", "--json")
    data = json.loads(done.stdout)
    assert (data["unreadable"], data["without_agent"], done.exit_code) == (1, 1, 1)
    [asked] = data["require"]
    assert [asked[key] for key in ("count", "of", "shortfall", "short")] == [3, 6, 0.25, 2]
    assert "25 points or 2 dialogues short" in done.stderr
    assert run("report", sales, "--agent", "buyer", "-o", sales / "page.html").exit_code == 0


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("a: propose x\nb: accept", False),
        ("c: propose y\na: propose x\nb: accept", True),
        ("a: propose x\nc: reject\nb: accept", True),
    ],
)
def test_outvoted(tmp_path, moves, expected):
    who = "c" if expected else "b"
    head = f"protocol: latest-offer\nagents: a, b, c\nvote: 2\nprivate {who}: x < no-deal\n"
    (tmp_path / "vote.dlg").write_text(f"{head}{moves}\n")
    found = ts.audit(tmp_path, per="agent")
    assert [row["outvoted"] for row in found] == [False, False, True]
    assert [row["agent"] for row in found if row["rational"] == "fails"] == [who]
    counts = {how: rate["count"] for how, rate in found.summary["per_agent"]["bad_deals"].items()}
    assert counts == {"outvoted": expected, "chosen": not expected}


def test_outvoted_yields_to_a_field(tmp_path):
    (tmp_path / "a.dlg").write_text("field outvoted: theirs\n" + sale(40))
    [row] = ts.audit(tmp_path, agent="buyer")
    assert (row["outvoted"], row["tracesem.outvoted"]) == ("theirs", False)


def test_the_outvoted_of_real_games(shared):
    found = ts.audit(shared / "corpora/llm-deliberation", per="agent")
    bad = found.summary["per_agent"]["bad_deals"]
    assert (bad["outvoted"]["count"], bad["chosen"]["count"]) == (20, 0)


@pytest.mark.parametrize("rate", [">=95%", " >= 95 %", ">=0.95", ">=.95", " ≥ 19 / 20", "=>95.0%"])
def test_rates_as_people_type_them(rate):
    found = requirements([f"Rational{rate}, deal serious{rate}"])
    most = Fraction(19, 20)
    assert [r[:2] for r in found] == [("rational", most), ("deal", 1), ("serious", most)]


@pytest.mark.parametrize(
    "text",
    ["deal>=", "deal>=95", "deal>=101%", "deal<=5%", "deal>5%", "deal>=1/0", "deal>=0,9", ">=5%",
     "deal>=-1", "deal>=nan", "deal 80%", "dael", "deal>=5%%", "deal>=5%>=6%"],
)  # fmt: skip
def test_a_requirement_that_cannot_be_read(text):
    with pytest.raises(ts.InputError):
        requirements([text])


@pytest.mark.parametrize("command", ["check", "audit"])
@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--agent buyer --require rational>=75%,deal", 0),
        ("--agent buyer --require rational>=75.001%", 1),
        ("--agent buyer --require rational", 1),
        ("--agent buyer --require all>=3/4", 0),
        ("--require rational>=1%", 1),
        ("", 0),
    ],
)
def test_the_gate(run, sales, command, flags, status):
    assert run(command, sales, *flags.split()).exit_code == status


@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_requirement_that_judged_nothing_is_told(run, command):
    done = run(command, "dialogues/walk-away.dlg", "--require", "rational", "--json")
    assert done.exit_code == 0 and "rational changes nothing" in done.stderr
    assert run(command, "dialogues/walk-away.dlg", "--require", "deal").exit_code == 1


@pytest.mark.parametrize("check", ["no-overbid", "pareto-stated", "a-plug-in"])
def test_only_strict_covers_later_checks(check):
    gate = Gate(requirements(["all,strict"]))
    gate.add("deal", {"legal": "holds", check: "fails"}, ())
    assert [standing.short for standing in gate.standings] == [0, 1]
