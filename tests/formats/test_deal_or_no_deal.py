import re
from itertools import product

import pytest

import trace_semantics as ts
from trace_semantics.formats.platforms.deal_or_no_deal import accompanies, recognises
from trace_semantics.formats.source import Source

ANN, BOB = "1 4 2 3 3 0", "1 1 2 0 3 3"
CHATS = {
    ANN: "YOU: the hats : mine ? <eos> THEM: fine <eos> YOU: <selection>",
    BOB: "THEM: the hats : mine ? <eos> YOU: fine <eos> THEM: <selection>",
}
HATS, REST, ALL = (f"item0={a} item1={b} item2={c}" for a, b, c in ("020", "103", "123"))
DEAL = {"book": 0, "hat": 2, "ball": 0}


def tagged(own, output):
    return (
        f"<input> {own} </input> <dialogue> {CHATS[own]} </dialogue> <output> {output} </output> "
        f"<partner_input> {BOB if own == ANN else ANN} </partner_input>"
    )


def raw(own, pick, reward, verdict="agree"):
    return f"{own} {CHATS[own]} {pick} <eos> reward={reward} {verdict} {BOB if own == ANN else ANN}"


TAGGED = [tagged(ANN, f"{HATS} {REST}"), tagged(BOB, f"{REST} {HATS}")]
RAW = [raw(ANN, HATS, 6), raw(BOB, REST, 10)]


@pytest.fixture
def saved(tmp_path):
    def save(lines):
        (tmp_path / "chats.txt").write_text("\n".join(lines) + "\n")
        return tmp_path / "chats.txt"

    return save


@pytest.mark.parametrize("lines", [TAGGED, TAGGED[::-1], TAGGED[1:], RAW, RAW[::-1], RAW[1:]])
def test_either_view_or_both_give_one_deal(saved, lines):
    transcript = ts.load(saved(lines))
    result = ts.check(transcript).to_json()
    assert (result["outcome"]["deal"], result["utilities"]) == (DEAL, {"a": 6, "b": 10})
    assert [move.derived for move in transcript.moves] == [False, False, True, True]
    assert (transcript.moves[0].words, transcript.warnings) == ("the hats : mine ?", ())


def test_views_pair_at_any_distance_and_only_with_the_other_side(saved):
    other = TAGGED[0].replace("fine", "sure")
    rows = ts.audit(saved([TAGGED[0], other, TAGGED[0], TAGGED[1], TAGGED[1]]))
    assert [row["id"] for row in rows] == ["chats-1", "chats-2", "chats-3"]


@pytest.mark.parametrize(
    ("lines", "ending", "offers"),
    [
        *(
            ([tagged(own, f"<{ending}> " * 6) for own in CHATS], ending, 0)
            for ending in ("disagree", "no_agreement", "disconnect")
        ),
        ([raw(own, "no agreement", "no agreement") for own in CHATS], "no_agreement", 0),
        ([raw(own, "disconnect", "disconnect") for own in CHATS], "disconnect", 0),
        ([raw(ANN, HATS, "disconnect", "disagree")], "disconnect", 1),
        ([raw(own, ALL, 10, "disagree") for own in CHATS], "disagree", 2),
        (
            [raw(ANN, ALL, 10, "disagree"), raw(BOB, "no agreement", "no agreement", "disagree")],
            "disagree",
            1,
        ),
    ],
)
def test_no_deal(saved, lines, ending, offers):
    transcript = ts.load(saved(lines))
    assert (transcript.fields["ending"], transcript.warnings) == (ending, ())
    assert [move.act for move in transcript.moves[2:]] == ["propose"] * offers + ["end"]
    assert ts.check(transcript).checks["legal"] == "holds"


@pytest.mark.parametrize("lines", [[tagged(ANN, f"{HATS} {ALL}")], [RAW[0], raw(BOB, ALL, 10)]])
def test_selections_that_clash_are_no_deal(saved, lines):
    transcript = ts.load(saved(lines))
    assert transcript.moves[-1].act == "end"
    assert "do not fit together" in transcript.warnings[0]


def test_a_wrong_reward_is_told(saved):
    [warning] = ts.load(saved([raw(ANN, HATS, 7)])).warnings
    assert warning == "line 1 records a reward of 7, for items worth 6"


def test_a_torn_line_costs_no_other(saved):
    torn, whole = ts.audit(saved([RAW[0][:40], *RAW]))
    assert "not a whole line" in torn["error"]
    assert whole["outcome"] == "deal"


@pytest.mark.parametrize("text", [f"{ANN}\n{BOB}", "YOU: hello\nTHEM: <selection>"])
def test_other_text_is_left_alone(saved, text):
    assert not recognises(Source(saved([text])))


def test_the_raw_file_gives_way_only_to_all_its_splits(tmp_path):
    (tmp_path / "data.txt").write_text(RAW[0])
    for name in ("train", "val", "test"):
        assert not accompanies(Source(tmp_path / "data.txt"))
        (tmp_path / f"{name}.txt").write_text(TAGGED[0])
    assert accompanies(Source(tmp_path / "data.txt"))


def optimal(line):
    own, other = ([*map(int, six.split())] for six in re.findall(r"input> ([\d ]+) </", line))

    def worth(mine):
        theirs = sum((n - k) * v for n, k, v in zip(own[::2], mine, other[1::2], strict=True))
        return sum(k * v for k, v in zip(mine, own[1::2], strict=True)), theirs

    a, b = worth([*map(int, re.findall(r"item\d=(\d+)", line)[:3])])
    every = map(worth, product(*(range(n + 1) for n in own[::2])))
    return not any(x >= a and y >= b and x + y > a + b for x, y in every)


def test_the_sample_against_brute_force(shared):
    path = shared / "corpora/deal-or-no-deal/val.txt"
    lines, rows = path.read_text().splitlines(), list(ts.audit(path))
    deals = {int(r["id"][4:]): r["pareto-space"] == "holds" for r in rows if r["outcome"] == "deal"}
    assert deals == {number: optimal(lines[number - 1]) for number in deals}
    assert 2 * len(deals) == sum("item0=" in line for line in lines)
    assert (len(rows), len(deals), sum(deals.values())) == (31, 24, 23)


def test_the_sample_of_raw_lines(shared):
    rows = list(ts.audit(shared / "corpora/deal-or-no-deal/data.txt"))
    assert (len(rows), sum(row["outcome"] == "deal" for row in rows)) == (12, 8)
