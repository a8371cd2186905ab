"""Each kind of fault that fuzzing, or trying the limits, has found."""

import copy
import json

import pyarrow
import pyarrow.parquet
import pytest

import trace_semantics as ts
from benchmarks.limit_cases import choosing, pwa, utility
from tests.formats.test_chat_shapes import OPTIONS, STORY, TEXTS, moves
from tests.fuzz.logs import LOGS, SAID, options
from tests.fuzz.mutations import DEEP
from tests.fuzz.test_fuzz import encoded, read
from trace_semantics.formats.chat import inspect_logs
from trace_semantics.formats.dlg import reader as dlg


@pytest.mark.parametrize(
    ("format", "name", "path", "value", "says"),
    [
        ("jsonl-converted", "log.jsonl", [1, "target"], -1, "no move has the time -1"),
        ("jsonl-converted", "log.jsonl", [1, "target"], 10**16, "no move has the time"),
        ("geniusweb", "run.json", ["SAOPState", "connections", 0], None, "None cannot be the name"),
        ("geniusweb", "run.json", ["SAOPState", "connections", 0], "", "'' cannot be the name"),
        (
            "geniusweb",
            "a.json",
            ["LinearAdditiveUtilitySpace", "domain", "issuesValues", "days", "range", "low"],
            "1e99999999",
            "100 digits",
        ),
        (
            "geniusweb",
            "a.json",
            ["LinearAdditiveUtilitySpace", "domain", "issuesValues"],
            {"days": {"values": [2.5]}, "van": {"range": {"low": 0, "high": 10**12, "step": 1}}},
            "over 10,000 values",
        ),
        ("negmas", "scenario/domain.yml", ["issues", 0, "name"], "", "'' cannot be the name"),
        ("negmas", "scenario/domain.yml", ["issues", 0, "values", 1], 10**100, "100 digits"),
        ("negmas", "outcome_stats.yaml", ["utilities", 0], 10**400, "too large"),
        ("story-inspect", "log.eval", ["samples/1.json", "messages"], None, "not a list"),
        ("story-inspect", "log.eval", ["samples/1.json", "messages"], DEEP, "nests too deep"),
    ],
    ids=lambda value: f"{value!s:.20}",
)
def test_a_log_holds_nothing_that_a_transcript_cannot(tmp_path, format, name, path, value, says):
    files = copy.deepcopy(LOGS[format])
    parent = files[name]
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    if isinstance(value, dict):  # new issues, which the old bids do not fit
        files["run.json"]["SAOPState"]["actions"] = []
    for each, content in files.items():
        (tmp_path / each).parent.mkdir(exist_ok=True)
        (tmp_path / each).write_bytes(encoded(each, content))
    with pytest.raises(ts.InputError, match=says):
        ts.load(tmp_path / next(iter(files)))


def test_a_float_meets_a_number_that_no_float_can_hold():
    text = utility("10^400 * (2 - x)", other="float(1 - x)")
    result = ts.check(ts.loads(text.replace("no-deal a: 0", "no-deal a: float(1)")))
    assert result.checks["rational"] == "holds"
    assert result.checks["pareto-space"] == "unknown"
    assert "too large for a float" in json.dumps(result.to_json())


@pytest.mark.parametrize("opening", ["(", "abs(", "-("])
def test_the_innermost_name_is_no_level_of_nesting(opening):
    def nested(depth):
        return utility(opening * depth + "x" + ")" * depth)

    most = 25 if opening == "-(" else 50
    assert ts.check(ts.loads(nested(most))).outcome.status == "deal"
    with pytest.raises(ts.InputError, match="more than 50 deep"):
        ts.loads(nested(most + 1))
    assert ts.loads(pwa("(" * 50 + "goal" + ")" * 50)).moves


def test_a_last_line_break_starts_no_line(monkeypatch):
    monkeypatch.setattr(dlg, "MAX_MOVES", 1)
    assert ts.loads("agents: a, b\n\n\n\na: say hello\n").moves
    with pytest.raises(ts.InputError, match="5 lines"):
        ts.loads("agents: a, b\n\n\n\n\na: say hello")


def test_players_rank_only_the_latest_proposals():
    offers = "".join(f"\n{'ab'[n % 2]}: propose p{n}" for n in range(20))
    trace = ts.replay(ts.loads(choosing(20) + offers))

    def ranked(moves):
        return {proposal for move in moves if move.act == "prefer" for proposal in move.content}

    assert ranked(trace.protocol.game.choices(trace.state(), 21)) == {
        f"p{n}" for n in range(14, 20)
    }
    assert len(ranked(trace.protocol.game.moves(trace.state(), 21))) == 20


def test_declared_proposals_count_against_the_limit():
    with pytest.raises(ts.InputError, match="at most 200 proposals"):
        ts.play(ts.loads(choosing(201)))


@pytest.mark.parametrize(("support", "faults"), [("p, p -> goal", 0), ("p, q", 1)])
def test_a_claimed_set_has_to_entail_its_conclusion(support, faults):
    text = f"{pwa('p', 'q', 'p -> goal')}\nb: why goal\nw: claim {{{support}}}"
    text = text.replace("believes b: ~goal", "believes b: r").replace("shared", "own")
    messages = [finding.message for finding in ts.check(ts.loads(text)).findings]
    assert sum("does not entail goal" in message for message in messages) == faults


def test_a_count_too_long_to_print_is_rounded(run, tmp_path):
    (path := tmp_path / "a.dlg").write_text(choosing(1))
    assert "about " in run("explore", path, "--depth", 10_000).output
    assert "e+" in json.loads(run("explore", path, "--depth", 10_000, "--json").output)["cut_short"]


def test_a_field_is_composed_whether_or_not_it_has_quotes():
    text = 'agents: a, b\nfield x: e\u0301\nfield y: "e\u0301"'
    assert ts.loads(text).fields == {"x": "\xe9", "y": "\xe9"}


def test_half_an_emoji_is_a_name_like_any_other():
    claim = ts.loads('protocol: prakken-2005\nagents: P, O\nP: claim "\ud83d"')
    assert ts.check(claim).checks["legal"] == "holds"


def story(name, content):
    files = {name: content, "setup.dlg": OPTIONS["setup"].read_text()}
    return read(files, **options("story"))[0]


def typed(form):
    turns = enumerate(zip(["User", "Assistant"] * 2, TEXTS, strict=True))
    return "".join(form.format(n=n + 1, who=who, text=text) for n, (who, text) in turns)


@pytest.mark.parametrize(
    "form",
    [
        "\x1b[1;32m{who}:\x1b[0m {text}\n",
        "\x1b[33m{who}\x1b[0m (to all):\n\n{text}\n\n",
        "\U0001f916 {who}: {text}\n",
        "{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{who}: {text}\n\n",
    ],
)
def test_what_a_terminal_or_a_subtitle_adds_is_not_said(form):
    chat = story("a.txt", typed(form))
    assert (moves(chat), chat.warnings) == (STORY, ())
    assert tuple(move.words for move in chat.moves) == TEXTS


def test_an_arrow_between_prices_is_no_subtitle():
    assert story("a.txt", "User: Down\n100 --> 90\nAssistant: No").moves[0].words.endswith("90")


@pytest.mark.parametrize(("who", "line"), [("User", 1), ("Assistant", 2)])
@pytest.mark.parametrize("slip", ["{};", '"{}":'])
def test_a_mistyped_turn_is_told_of(who, line, slip):
    text = typed("{who}: {text}\n").replace(f"{who}:", slip.format(who), 1)
    (warning,) = story("a.txt", text).warnings
    assert warning.startswith(f"no turn starts at line {line},")


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_messages_out_of_order_are_told_of(name):
    assert "not sorted by turn" in story(name, SAID[::-1]).warnings[0]


def test_a_node_of_no_known_type_is_told_of():
    def typing(type):
        files = copy.deepcopy(LOGS["aif"])
        files["map.json"]["nodes"][7]["type"] = type
        return read(files)[0]

    assert (typing(" YA ").moves, typing(" YA ").warnings) == (typing("YA").moves, ())
    assert typing("YA.").warnings == ("nodes of an unknown type are passed over: 8 (YA.)",)


@pytest.mark.parametrize("suffix", ["dlg", "csv"])
def test_a_null_in_a_message_leaves_its_copy_readable(tmp_path, suffix):
    (log := tmp_path / "a.json").write_text(json.dumps([{"role": "a", "content": "x\0y"}]))
    ts.convert(log, converted := tmp_path / f"b.{suffix}")
    assert ts.load(converted).moves[0].words == "x\\x00y"


def test_words_of_no_width_are_written_as_they_are_read():
    chat = story("a.json", json.dumps([{"role": "user", "content": "\ufeffHi\n\u200b you"}]))
    assert ts.dumps(chat).endswith("user: say Hi\n  -- you\n")


def test_an_inspect_sample_unpacks_only_so_far(monkeypatch, tmp_path):
    monkeypatch.setattr(inspect_logs, "MAX_BYTES", 100)
    (log := tmp_path / "a.eval").write_bytes(encoded("a.eval", LOGS["story-inspect"]["log.eval"]))
    with pytest.raises(ts.InputError, match=r"1\.json unpacks to over"):
        ts.load(log)


def test_a_date_past_all_calendars(tmp_path):
    far = pyarrow.array([2**60], pyarrow.timestamp("ms"))
    table = pyarrow.table({"speaker": ["a"], "text": ["Hi"], "time": far})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    with pytest.raises(ts.InputError, match="Parquet file is damaged"):
        ts.load(tmp_path / "a.parquet")


def test_half_an_emoji_is_quoted_so_that_its_file_opens(tmp_path):
    (log := tmp_path / "a.jsonl").write_text(
        json.dumps({"speaker": "a", "act": "propose", "content": "x\ud83d"})
    )
    ts.convert(log, tmp_path / "b.dlg")
    assert ts.load(tmp_path / "b.dlg").moves[0].content == "x\\ud83d"


def test_a_sample_with_no_id_gets_its_position():
    files = copy.deepcopy(LOGS["story-inspect"])
    files["log.eval"]["samples/1.json"]["id"] = ""
    assert read(files, **options("story"))[0].id == "log-1"


def test_a_listing_is_composed_like_any_field():
    files = copy.deepcopy(LOGS["craigslist"])
    files["log.json"][0]["scenario"]["category"] = "ve\u0301lo"
    assert read(files)[0].fields["category"] == "v\xe9lo"
