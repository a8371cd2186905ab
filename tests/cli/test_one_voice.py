"""Every command tells of files, errors and flags in the same way, and says each thing once."""

import json
import re

import pytest

import trace_semantics as ts
from trace_semantics.cli import main
from trace_semantics.corpus.records import SUMMED
from trace_semantics.formats.protocols import PROTOCOLS

DINNER, START = "dialogues/dinner.dlg", "dialogues/car-insurance-start.dlg"
SALES = ("examples/sales.csv", "--setup", "examples/sales-setup.dlg")
HAGGLE = ("examples/haggle.txt", "--setup", "examples/haggle-setup.dlg")
BELIEFS = """protocol: agree-to-disagree
believes a: safe(car):t
believes b: safe(car):f
wants a -> b: safe(car):t
a -> b: offer safe(car):t
"""


def test_the_legend_is_added_to_the_verdicts(run):
    alone, both = run("check", "--legend"), run("check", DINNER, "--legend")
    assert alone.exit_code == both.exit_code == 0
    assert both.stdout.startswith("dinner: deal on pizza") and both.stdout.endswith(alone.stdout)
    assert "add --legend" not in both.stdout


def test_the_legend_never_opens_a_gate(run):
    gate = ("--legend", "--require", "pareto-public")
    assert run("check", DINNER, *gate).exit_code == 1
    assert run("check", *gate).exit_code == run("check", "absent.dlg", "--legend").exit_code == 2


def test_the_legend_stays_out_of_json(run):
    done = run("check", DINNER, "--legend", "--json")
    assert json.loads(done.stdout)["id"] == "dinner" and "--legend" in done.stderr


def test_many_dialogues_share_one_legend(run):
    [_, legend] = run("check", DINNER, "dialogues/book-club.dlg").stdout.split("\nLegend\n")
    words = [re.split(r"  +", line)[1] for line in legend.splitlines()]
    assert words == ["Definition 5", "TS8", "nothing to judge", "each check"]


def test_a_missing_fact_is_told_once(run):
    said = run("check", *HAGGLE, "--prose").stdout
    [line] = re.findall(r"^unknown: .*", said, re.M)
    assert line.startswith("unknown: seller has no declared") and "no-overbid, no-regret" in line
    assert "seller and buyer" in said


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.dot", ("draw", DINNER, "-o")),
        ("a.html", ("report", DINNER, "-o")),
        ("a.html", ("report", *SALES, "-o")),
        ("a.dlg", ("convert", DINNER, "-o")),
        ("a.dlg", ("play", START, "-o")),
        ("a.csv", ("audit", *SALES, "-o")),
        ("a.md", ("audit", *SALES, "--table")),
        ("a.dot", ("explore", START, "-o")),
        ("a.dlg", ("compare", "bop", "brc", "--depth", 3, "-o")),
        ("found", ("theorems", "6-forward+candid", "--moves", 3, "-o")),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_command_names_what_it_wrote(run, tmp_path, name, command):
    last = run(*command, file := tmp_path / name).stdout.splitlines()[-1]
    assert file.exists() and last.startswith("Wrote ") and str(file) in last
    if any(param.name == "as_json" for param in main.get_command(None, command[0]).params):
        assert json.loads(run(*command, file, "--json").output)["format"] == 1


def test_a_plot_is_named_too(run, tmp_path):
    plot = tmp_path / "rates.svg"
    assert run("audit", *SALES, "--plot", f"rates={plot}").stdout.endswith(f"Wrote {plot}\n")


def test_play_saves_what_it_would_print_and_overwrites_nothing(run, tmp_path):
    run("play", START, "-o", file := tmp_path / "game.dlg")
    assert run("play", START, "--seed", 7, "-o", file).exit_code == 2
    assert file.read_text() == run("play", START).stdout


@pytest.mark.parametrize("command", ["check", "chek", "draw " + DINNER, "audit x --jobs 0"])
def test_a_wrong_command_line_is_an_error_like_any_other(run, command):
    done = run(*command.split())
    assert done.exit_code == 2
    assert re.fullmatch(r"error: [a-z].*\n = help: see .* --help\n", done.stderr)


def test_no_summary_is_cut_short(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    assert "..." not in run("--help").stdout.partition("Commands:")[2]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_help_has_every_flag_and_no_jargon(run, name):
    said = run(name, "--help").stdout
    flags = [flag for p in main.get_command(None, name).params for flag in p.opts if "--" in flag]
    assert [flag for flag in flags if not re.search(rf"^  (-\w, )?{flag}\b", said, re.M)] == []
    assert not re.search(r"INTEGER|x>=|TS\d", said)


def test_talk_with_no_offer_suggests_prose_only_in_a_negotiation(run):
    assert re.search("--prose.*--pattern", run("check", *HAGGLE).stderr)
    said = run("check", HAGGLE[0], "--protocol", "discussion").stderr
    assert "--pattern" in said and "--prose" not in said


def test_an_audit_gives_one_warning_for_all_that_share_it(run, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.json").write_text('[{"role": "user", "content": "Hello."}]')
    [warning] = run("audit", tmp_path).stderr.splitlines()
    assert warning.startswith("warning: a, b: no offer")


def test_an_audit_explains_each_mean_and_only_what_it_shows(run):
    assert [m.name for m in SUMMED if m.summary == "mean" and not m.meaning] == []
    assert re.search(r"^welfare +what the ending was worth", run("audit", *SALES).stdout, re.M)
    by = run("audit", *SALES, "--by", "model").stdout
    assert re.search(r"^welfare +on average, what the ending was worth", by, re.M)
    assert "left on table" not in run("audit", *SALES, "--by", "model", "--agent", "buyer").stdout


def test_games_that_cannot_be_searched_are_refused_at_once(run):
    said = run("compare", "persuasion", "ppd").stderr
    assert "the moves cannot be listed" in said and "transcript" not in said


def test_a_hint_lists_the_choices_where_none_is_close(run):
    assert ", ".join(PROTOCOLS) in run("check", DINNER, "--protocol", "foo").stderr
    with pytest.raises(ts.InputError, match="choose from assistant, user"):
        ts.check(ts.loads("assistant: propose a\nuser: accept a"), agent="seller")


def test_a_belief_is_named_as_its_game_writes_it_and_may_yet_be_noticed():
    [finding] = ts.check(ts.loads(BELIEFS)).findings
    assert (finding.check, finding.message) == (
        "noticed",
        "a privately believes safe(car) and b believes ~safe(car), "
        "but a cannot yet tell so from what the other has said.",
    )


def test_rows_have_no_float_noise(tmp_path):
    (file := tmp_path / "a.dlg").write_text(
        "issue x: 0..5\nutility a: float(0.1 * x)\nutility b: float(0.85 - 0.2 * x)\n"
        "a: propose {x: 3}\nb: accept {x: 3}\n"
    )
    [row] = ts.audit(file)
    assert (row["a.utility"], row["b.utility"], row["welfare"]) == (0.3, 0.25, 0.55)
