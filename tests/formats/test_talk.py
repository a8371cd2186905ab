"""One story as typed text, as tables of talk, as Parquet and in memory."""

import pickle
from datetime import datetime
from decimal import Decimal

import pytest

import trace_semantics as ts

STORY = [("Mary Ann", "<o>90</o>"), ("Bob", "<o>60</o>"), ("Mary Ann", "<o>85</o>"), ("Bob", "<y>")]
MESSAGES = [{"role": who, "content": text} for who, text in STORY]
PATTERN = ["propose=<o>(?P<price>.*?)</o>", "accept=<y>"]
SETUP = 'agents: "Mary Ann", Bob\nissue price: 0..200\nutility Bob: 70 - price\nno-deal Bob: 0\n'


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return written


@pytest.fixture
def how(write):
    return {"setup": write("setup.dlg", SETUP), "pattern": PATTERN}


def assert_story(transcript):
    result = ts.check(transcript)
    assert [move.speaker for move in transcript.moves] == [who for who, _ in STORY]
    assert ("85" in str(result.outcome), result.checks["rational"]) == (True, "fails")
    assert transcript.warnings == ()


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(
    "form",
    [
        *("{}: {}\r\n", "**{}:** {}\n\n", "**{}**: {}\n", "[10:02] {}: {}\n", "{} (10:02): {}\n"),
        *("10:02:11 {}: {}\n", "{} 9:05 PM: {}\n", "3/1/24, 10:02 - {}: {}\n", "- {}:\n{}\n"),
        "{}: At 5:30\nNote: see\nhttps://example.org/a\nhere is what I say: {}\n",
    ],
)
def test_typed_talk(write, how, form, listed):
    if not listed:
        write("setup.dlg", SETUP.partition("\n")[2])
    text = "".join(form.format(*turn) for turn in STORY)
    assert_story(ts.load(write("a.txt", text), **how))
    assert_story(ts.load(write("a", f"\ufeffA sale\n\n{text}"), **how))


def test_talk_may_start_with_an_act_and_a_stranger_is_told(write, how):
    found = ts.load(write("a.txt", "Bob: accept my offer? <o>4</o>\nEve: hm\nMary Ann: <y>"), **how)
    assert [move.act for move in found.moves] == ["propose", "accept"]
    assert "Eve" in found.warnings[0]


def test_a_transcript_stays_one(write, how):
    assert ts.load(write("a.txt", "ann: propose a\nbob: accept a"), **how).moves[0].act == "propose"
    slip = write("b.txt", "Bob: propose a\nann: acept a")
    with pytest.raises(ts.InputError, match="acept"):
        ts.load(slip)
    assert "--format dlg" in ts.load(slip, **how).warnings[-1]


def test_a_folder_gives_only_sure_text(write, how, tmp_path):
    write("a.txt", "".join(f"{who}: {text}\n" for who, text in STORY))
    for number, text in enumerate(["", "\0", "Author: me\nLicence: MIT", "{", "agents: a, b"]):
        write(f"{number}.txt", text)
    assert [row["id"] for row in ts.audit(tmp_path, **how)] == ["a"]
    assert [row["id"] for row in ts.audit(tmp_path, pattern=PATTERN) if "error" in row] == []


@pytest.mark.parametrize("header", ["speaker,text", "Role,Content", "sender,utterance"])
def test_a_table_of_talk(write, how, header):
    write("setup.dlg", SETUP.replace("70", "$Bob.limit"))
    rows = [f"x,{n},{70 + n % 2 - 1},{who},{text}" for n, (who, text) in enumerate(STORY)]
    text = "\n".join([f"chat_id,turn,limit,{header}", *reversed(rows)])
    assert_story(found := ts.load(write("a.csv", text), **how))
    assert (found.id, found.fields["Bob.limit"]) == ("x", "70")


@pytest.mark.parametrize("kind", [float, Decimal, lambda price: {"price": price}])
def test_moves_in_parquet_and_frames(tmp_path, how, kind):
    pandas, _ = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    columns = {
        "dialogue": [1.0] * 4,
        "time": [datetime(2024, 1, day) for day in range(1, 5)],
        "speaker": [who for who, _ in STORY],
        "act": ["propose"] * 3 + ["accept"],
        "content": [*map(kind, (90, 60, 85)), None],
    }
    frame = pandas.DataFrame(columns).iloc[[2, 0, 3, 1]]
    frame.to_parquet(tmp_path / "a.parquet")
    for given in tmp_path / "a.parquet", frame, frame.set_index("dialogue"):
        assert_story(found := ts.load(given, setup=how["setup"]))
        assert found.id == "1"


def test_messages_under_several_ids_are_several_chats(how):
    rows = [{"conversation_id": id, **message} for message in MESSAGES for id in "ab"]
    first, second = ts.load_all(rows, **how)
    assert (first.id, second.id) == ("a", "b")
    assert_story(second)


class Dumped:
    def __init__(self, message):
        self.model_dump = lambda: message


def test_values_in_memory(how):
    talk = [{"speaker": who, "text": text} for who, text in STORY]
    for given in MESSAGES, map(Dumped, MESSAGES), {"messages": MESSAGES}, [MESSAGES], talk:
        assert_story(ts.load(given, **how))
    assert_story(ts.load(ts.load(MESSAGES, **how)))
    with pytest.raises(ts.InputError, match="holds no dialogue"):
        ts.load(3)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_audit_of_memory(how, tmp_path, jobs):
    chats = [{"id": "a", "arm": arm, "messages": MESSAGES} for arm in "xy"]
    for given, options in (iter(chats), how), (ts.load_all(chats, **how), {}):
        found = ts.audit(given, jobs=jobs, by="arm", **options)
        assert len({row["id"] for row in found if row["rational"] == "fails"}) == 2
        assert len(found.transcripts(row["id"] for row in found)) == 2
        assert pickle.loads(pickle.dumps(found)).summary == found.summary
        found.write(tmp_path / "rows.csv")
        ts.report(found, tmp_path / "page.html")
    assert ts.convert(iter(chats), tmp_path / "all.jsonl", **how) == 2
