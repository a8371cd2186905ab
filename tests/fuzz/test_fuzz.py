"""Every parser under spoilt input. `FUZZ=100 pytest tests/fuzz` tries 100 times as many, afresh."""

import io
import os
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import trace_semantics as ts
from tests.conftest import ROOT
from tests.formats.test_chat_shapes import ACTS, TAGS
from tests.fuzz.law import heard, survives, travels, typed
from tests.fuzz.logs import LOGS, PROSE, SHAPES, STORY, options
from tests.fuzz.mutations import ODD, edited, expressions, mutated, reshaped, written
from trace_semantics.api.figures import figure_form
from trace_semantics.corpus.gate import requirements
from trace_semantics.dialogue.envelope import show_move
from trace_semantics.formats.protocols import PROTOCOLS

LENGTH = int(os.environ.get("FUZZ", "1"))
PACKED = (".parquet", ".eval")
FOLDER = ROOT / "dialogues"
DIALOGUES = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.dlg"))}
RULES = [FOLDER / "patient.protocol", *sorted((ROOT / "trace_semantics").rglob("*.protocol"))]


def tries(count):
    return settings(max_examples=count * LENGTH, derandomize=LENGTH == 1)


def bare(text):
    return "\n".join(line for line in text.splitlines() if line and not line.startswith("#"))


LINES = [line for text in DIALOGUES.values() for line in bare(text).splitlines()]
NORMS = [line for path in RULES for line in bare(path.read_text("utf-8")).splitlines()]


def read(files, **options):
    """Save the files together, and hold the first to the law."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (path := Path(folder, name)).parent.mkdir(exist_ok=True)
            path.write_bytes(encoded(name, content))
        if "setup.dlg" in files:
            options["setup"] = Path(folder, "setup.dlg")
        first = Path(folder, next(iter(files)))
        transcripts = survives(lambda: ts.load_all(first, **options))
        travels(first, transcripts, options)
        return transcripts


def packed(name, content):
    file = io.BytesIO()
    try:
        if name.endswith(".eval"):
            with zipfile.ZipFile(file, "w") as archive:
                for member, value in content.items():
                    archive.writestr(zipfile.ZipInfo(member), written(value))
        else:
            table = pyarrow.Table.from_struct_array(pyarrow.array(content))
            pyarrow.parquet.write_table(table, file)
    except (pyarrow.ArrowException, AttributeError, OverflowError, TypeError, ValueError):
        reject()  # no such file can be saved
    return file.getvalue()


def encoded(name, content):
    if name.endswith(PACKED) and not isinstance(content, bytes):
        return packed(name, content)
    if not isinstance(content, str | bytes):
        lines = content if name.endswith(".jsonl") and isinstance(content, list) else [content]
        content = "\n".join(map(written, lines))
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content


@tries(60)
@given(st.sampled_from(list(DIALOGUES.values())).flatmap(lambda x: mutated(bare(x), LINES)))
def test_transcripts(text):
    read({"a.dlg": text, "patient.protocol": RULES[0].read_text("utf-8")})


@tries(12)
@given(st.sampled_from(list(PROTOCOLS)), st.sampled_from(list(DIALOGUES.values())), st.data())
def test_a_transcript_under_any_protocol(protocol, text, data):
    read({"a.dlg": data.draw(st.just(text) | mutated(bare(text), LINES))}, protocol=protocol)


@tries(15)
@given(
    st.sampled_from(list(PROTOCOLS)),
    st.sampled_from(["", "a: ", "a: say ", "a: propose ", "a: claim ", "field x: ", "# "]),
    st.text() | st.lists(ODD).map("".join),
)
def test_raw_text(protocol, start, text):
    survives(lambda: [ts.loads(f"protocol: {protocol}\nagents: a, b\n{start}{text}")])


@tries(12)
@given(
    st.sampled_from(["dlg", "csv", "tsv", "json", "jsonl", "csv.gz", "txt", "eval"]), st.binary()
)
def test_raw_bytes(suffix, content):
    read({f"a.{suffix}": content})


UTILITIES = expressions(
    ["x", "y", "t", "0", "1", "2", "0.5", "1e300", "1e-300", "9999", "k{p: 1, q: -2}"],
    *(f"@ {sign} @" for sign in "+-*/^"),
    *(f"{name}(@)" for name in ("", "-", "abs", "sqrt", "exp", "log", "float")),
    *("min(@, @)", "max(@, @)"),
)


@tries(20)
@given(UTILITIES, UTILITIES | st.just("-x"), st.sampled_from(["0", "t", "float(1)", "1/(t-2)"]))
def test_utility_formulas(one, other, no_deal):
    text = (
        f"issue x: -1..2\nissue y: 0..1\nissue k: p, q\nutility a: {one}\nutility b: {other}\n"
        f"no-deal a: {no_deal}\nno-deal b: 0\n"
        "a: propose {x: 0, y: 1, k: p}\nb: accept {x: 0, y: 1, k: p}"
    )
    survives(lambda: [ts.loads(text)])


FORMULAS = expressions(["p", "q", '"r s"'], "~@", "(@)", "@ & @", "@ | @", "@ -> @")
RULED = expressions(["p", "q", "r1 > r2"], "~@", "@ & @", "@ =>[r1] @", "(@)")
BELIEFS = expressions(["p:t", "p:f", "q(c):t", "r:i"], "imp(p:t, @):t", "imp(q(X):t, @):t")
TERMS = expressions(["f(a)", "f(X)", "g(_,1)", "sum(X,1,-2.5)", "less(X,2)"], "f(@)", "not(@)")
FRAMES = [
    (FORMULAS, "persuasion\ntopic: {0}\na: claim {0}\nb: why {0}\na: {0} since {1}, {2}"),
    (
        FORMULAS,
        "ppd\nassertions a: {0}\nwhite: b\nb: why {0}\na: {0} since {1}, {2}\nb: concede {1}",
    ),
    (FORMULAS, "pwa\ntopic: {0}\nbelieves a: {0}, {1}\nbelieves b: {2}\na: claim {0}"),
    (RULED, "prakken-2005\na: claim {0}\nb [1]: why {0}\na [2]: {0} since {1}, {1} =>[r] {0}"),
    (BELIEFS, "agree-to-disagree\nbelieves a: {0}, {1}\nbelieves b: {2}\nwants a -> b: {0}"),
    (
        TERMS,
        "action-persuasion\ngoal: ok\nproponent: a\nfavours a: x\nknows a: f(x)\n"
        "knows a: ok(X) <- f(X), {1}\nknows a: g(X,X) <- f(X), {2}\na: claim ok(x)\nb: claim {0}",
    ),
]


@pytest.mark.parametrize(("parts", "frame"), FRAMES, ids=[f.split()[0] for _, f in FRAMES])
@tries(6)
@given(data=st.data())
def test_formulas_and_terms(parts, frame, data):
    text = frame.format(*(data.draw(parts) for _ in range(3))).replace("\n", "\nagents: a, b\n", 1)
    survives(lambda: [ts.loads(f"protocol: {text}")])


@tries(12)
@given(st.sampled_from(RULES), st.data())
def test_protocol_files(path, data):
    rules = data.draw(mutated(bare(path.read_text("utf-8")), NORMS))
    named = (f"protocol: {path.stem}\n", f'protocol: "{path.name}"\n')
    text, name = next((x, name) for x in DIALOGUES.values() for name in named if name in x)
    read({"a.dlg": text.replace(name, 'protocol: "own.protocol"\n'), "own.protocol": rules})


@pytest.mark.parametrize("format", LOGS)
def test_the_unspoilt_logs_hold_dialogues(format):
    transcripts = read(LOGS[format], **options(format))
    assert transcripts
    assert all(transcript.moves and not transcript.warnings for transcript in transcripts)


@pytest.mark.parametrize("format", LOGS)
@tries(6)
@given(data=st.data())
def test_logs(format, data):
    name = data.draw(st.sampled_from(list(LOGS[format])))
    content, how = LOGS[format][name], data.draw(st.integers(0, 9))
    if how == 9 or (how == 8 and name.endswith(PACKED)):
        spoilt = edited(encoded(name, content), st.integers(0, 255)).map(bytes)
    elif how == 8 or isinstance(content, str):
        spoilt = mutated(encoded(name, content).decode())
    else:
        spoilt = reshaped(content)
    read({**LOGS[format], name: data.draw(spoilt)}, **options(format))


@tries(20)
@given(st.sampled_from(list(SHAPES.values())).flatmap(reshaped))
def test_chat_shapes(chat):
    read({"log.json": written(chat), **STORY}, **options("story"))


STATEMENTS = """protocol: latest-offer + discussion
embeds persuasion
agents: ann, bob
item water: 3
item food: 2
issue van: big, small
words water: drinks, h2o
words van big: lorry
utility ann: 2 * water + food + van{big: 1, small: 0}
no-deal ann: 1
ann: prefer water over food
bob: prefer {van: big} over {van: small}
ann: limit water >= 1
bob: claim dry
ann: propose {water: 2, food: 1, van: big} given dry, ~noisy
bob: begin persuasion
ann: claim dry
bob: concede dry
ann: resume
bob: accept"""


@tries(20)
@given(mutated(STATEMENTS, LINES))
def test_statements_and_games_together(text):
    read({"a.dlg": text})


MONEY = expressions(["1", "1,200", "0.5", "9" * 60, "1e9"], "$@", "@ €", "-@", "(@)", "@k", "@,@")


@tries(15)
@given(MONEY, st.sampled_from([None, "point", "comma"]))
def test_amounts(amount, decimal):
    talk = f"user: <offer>{amount}</offer>\nassistant: I can do {amount}.\nuser: <accept/>"
    read({"a.txt": talk, **STORY}, pattern=TAGS, decimal=decimal, prose=True)


@tries(15)
@given(
    st.sampled_from(["speakers", "acts", "columns"]),
    st.sampled_from(["tool=user, user=assistant", ACTS, "price=amount"]).flatmap(mutated),
    st.sampled_from(["story-csv", "story-text", "story-rows", "parquet", "aif"]),
)
def test_renamings(option, pairs, format):
    read(LOGS[format], **options(format) | {option: pairs})


@tries(15)
@given(mutated("rational>=95.5%, deal >= 4/5 all>=.5"), mutated("rates"), mutated("out/a.svg"))
def test_rates_and_figures(rates, figure, file):
    with suppress(ts.InputError):
        assert all(0 <= asked.least <= 1 and str(asked) for asked in requirements([rates]))
    with suppress(ts.InputError):
        assert figure_form(figure, file) in ("pdf", "png", "svg")


def opening(text):
    """A monitor of a dialogue before its first move, and the lines that were to come."""
    dialogue = ts.loads(text.replace('"patient.protocol"', "bop"))
    lines = [show_move(move, dialogue.protocol.language) for move in dialogue.moves]
    return ts.Monitor(replace(dialogue, moves=())), "\n".join(lines)


@tries(15)
@given(st.sampled_from([STATEMENTS, *DIALOGUES.values()]), st.data())
def test_typed_lines(text, data):
    monitor, lines = opening(text)
    typed(monitor, data.draw(mutated(lines, LINES)).split("\n"))


CALL = {"type": "tool_use", "name": "propose", "input": {"price": 40, "message": "Say $40?"}}
REPLY = {"choices": [{"message": {"role": "assistant", "content": [CALL, "<accept/>"]}}]}


@tries(15)
@given(st.sampled_from(list(PROSE.values())), st.sampled_from([None, 1]), st.data())
def test_messages(talk, side, data):
    dialogue = ts.loads(talk[0])
    agents, lines = dialogue.agents, [line.partition(":")[2] for line in talk[1].splitlines()]
    monitor = ts.Monitor(dialogue, agent=side and agents[side], pattern=TAGS[1:], acts=ACTS)
    shaped = st.sampled_from([CALL, REPLY, *SHAPES.values()]).flatmap(reshaped)
    for n, line in enumerate(lines):
        heard(monitor, agents[n % 2], data.draw(st.just(line) | mutated(line) | shaped))
