from fractions import Fraction
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trace_semantics as ts

CLEAN = """protocol: latest-offer
agents: ann, bob
private ann: no-deal < "Joe's café" < pizza
ann: propose "Joe's café"
bob: prefer "Joe's café" over "Joe's café"
bob: accept
"""


def meaning(transcript):
    return transcript.protocol, [move[:4] for move in transcript.moves]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace(":", " : ").replace(", ", " ,"),
        CLEAN.replace(": ", ":\u00a0"),
        CLEAN.replace(": ", "：").replace(", ", "，"),
        CLEAN.replace('"Joe\'s café"', "“Joe’s café”"),
        normalize("NFD", CLEAN),
        CLEAN.replace("pro", "PRO").replace("no-deal", "No-Deal").replace("over", "Over"),
        CLEAN.replace("accept", "accept — fine"),
        CLEAN.replace('no-deal < "Joe\'s café" < pizza', 'pizza > "Joe\'s café" > no-deal'),
        "format: 1\n" + CLEAN.rstrip(),
    ],
)
def test_a_file_as_people_type_it_means_the_same(tmp_path, typed):
    (path := tmp_path / "typed.dlg").write_bytes(typed.encode())
    assert meaning(ts.load(path)) == meaning(ts.loads(CLEAN))


@pytest.mark.parametrize("name", ["प्रिया", "田中", "สมชาย", "مریم\u200cبانو", "Zoë_2", "a-b", "🍕"])
def test_a_name_in_any_script_needs_no_quotes(name):
    assert ts.loads(f"{name}: propose {name}").moves[0][1:4] == (name, "propose", name)


def test_words_and_comments():
    say, propose = ts.loads(
        "a: say Bike #2 -- is new\n# why\nb: propose x -- No. #1\n  -- Second line"
    ).moves
    assert (say.words, say.comment) == ("Bike #2 -- is new", "")
    assert (propose.words, propose.comment) == ("No. #1\nSecond line", "why")


def test_times_and_the_papers_notation():
    moves = ts.loads(
        "a: propose x\nPROPOSE(5, b, y).\n@9 a: say hm\nPREFER(10, a, x, y)\nWITHDRAW(12, b)"
    ).moves
    assert [move.time for move in moves] == [1, 5, 9, 10, 12]
    assert moves[3].content == ts.loads("a: prefer y over x").moves[0].content == ("x", "y")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("0.1 + 0.2 * x", Fraction(7, 10)),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("2 ** -x", Fraction(1, 8)),
        ("12 / x / 2", 2),
        ("10-x-1", 6),
        ("(x + 1) * 0.5^t", 1),
        ("min(x, 2) + max(1, x, 2) + abs(-x)", 8),
        ("(x + 5)^(1/3) + sqrt(x + 1)", 4),
        ('"E" * beta + "a-b"', 7),
        ("x{0: 0, 1: 0, 2: 0, 3: 1/4} - 1", Fraction(-3, 4)),
    ],
)
def test_formulas_are_exact(formula, value):
    issues = "issue x: 0..3\nissue E: 2\nissue beta: 3\nissue a-b: 1"
    setup = ts.loads(f"agents: a\n{issues}\nutility a: {formula}").protocol.game.setup
    assert setup.private("a").utility({"x": 3, "E": 2, "beta": 3, "a-b": 1}, 2) == value


PRICE = "agents: a, b\nissue price: 80..120\n"


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ("agents: ann, bob\nanne: propose x", 2, 1, "did you mean ann?"),
        ("ann: propsoe x", 1, 6, "did you mean propose?"),
        ("protocol: latest_offer", 1, 11, "did you mean latest-offer?"),
        ("agnets: ann, bob", 1, 1, "did you mean agents?"),
        ("privat ann: a < b", 1, 1, "did you mean private?"),
        ("private anne: a < b\nann: say hi", 1, 9, "did you mean ann?"),
        ("ann propose x", 1, 5, "expected ':'"),
        ("ann: propose thai palace", 1, 19, "quotes"),
        ("ann: propose 'thai'", 1, 14, "double quotes"),
        ('ann: propose "thai', 1, 14, "never closed"),
        ("ann: propose", 1, 13, "expected a proposal"),
        ("ann: prefer a to b", 1, 15, "expected 'over'"),
        ("ann: propose no-deal", 1, 14, "keyword"),
        ("ann [1]: accept", 1, 5, "no such part"),
        ("@3 a: say x\nPROPOSE(3, a, x)", 2, 1, "does not come after"),
        ("agents: a\nprivate a: x < y, y = x", 2, 12, "cycle"),
        ("agents: a\nprivate a: x < y z", 2, 18, "end of the declaration"),
        ("agents: a, b\nvote: 3", 2, 7, "from 1 to 2"),
        ("format: 2", 1, 9, "upgrade"),
        ("issue price: 80-120", 1, 14, "80..120"),
        ("issue price: 80...120", 1, 18, "two dots"),
        ("issue price: 120..80", 1, 14, "empty"),
        (PRICE + "a: propose {prise: 90}", 3, 13, "did you mean price?"),
        (PRICE + "a: propose {price: 130}", 3, 20, "80..120"),
        (PRICE + "a: propose {price: 90.5}", 3, 20, "80.0..120.0"),
        (PRICE + "issue d: x, y\na: propose {price: 90}", 4, 12, "no value for d"),
        ("a: propose {price: 72,5}", 1, 22, "decimal comma"),
        (PRICE + "utility a: 0,5 * price", 3, 13, "with a point"),
        (PRICE + "utility a: 2 price", 3, 14, "2 * price"),
        (PRICE + "utility a: 9^9^9^9", 3, 14, "limit"),
        (PRICE + "utility a: 1e999999999", 3, 12, "100 digits"),
        (PRICE + "utility a: 1/0", 3, 12, "division by zero"),
        (PRICE + "utility a: " + "(" * 5000, 3, 63, "50 deep"),
        (PRICE + 'utility a: __import__("os")', 3, 12, "not an issue"),
        (PRICE + "issue a-b: 0..1\nutility a: a-b", 4, 12, "in quotes"),
        (PRICE + "issue d: x, y\nutility a: d{x: 1}", 4, 12, "what y is worth"),
        (PRICE + "private a: 80 < 90\nutility a: price", 4, 1, "already has a private order"),
    ],
)
def test_a_fault_gets_its_place_and_cause(text, line, column, says):
    with pytest.raises(ts.InputError) as caught:
        ts.loads(text)
    assert (caught.value.place.line, caught.value.place.column) == (line, column)
    assert says in str(caught.value)


def test_a_speaker_who_looks_like_a_slip_gets_a_warning():
    assert "ann and Ann" in ts.loads("ann: propose x\nAnn: accept").warnings[0]
    assert not ts.loads("agents: ann, Ann\nann: propose x\nAnn: accept").warnings
    assert not ts.loads("buyer-h: propose x\nbuyer-k: accept").warnings


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused_by_name(tmp_path, encoding):
    (path := tmp_path / "old.dlg").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(ts.InputError, match="save it as UTF-8"):
        ts.load(path)


def test_an_empty_file_is_no_dialogue(tmp_path):
    (path := tmp_path / "empty.dlg").write_text("\n")
    with pytest.raises(ts.InputError, match="empty"):
        ts.load(path)


names = st.one_of(
    st.sampled_from(
        ["<b>", "a:b", '"; node [', "vote", "END", "over", "no-deal", "007", "1e5", "a\\"]
    ),
    st.text(min_size=1, max_size=6).map(lambda name: normalize("NFC", name)),
)


@given(names, names, names, st.text(max_size=20))
def test_any_name_and_any_words_read_back(agent, issue, name, words):
    moves = [
        (agent, "propose", name),
        (agent, "propose", {issue: name}),
        (agent, "prefer", (name, {issue: -1.5})),
        (agent, "say", words),
        (None, "end", words),
    ]
    built = ts.build(moves)
    assert [move[:5] for move in ts.loads(ts.dumps(built)).moves] == [m[:5] for m in built.moves]
