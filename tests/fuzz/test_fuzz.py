"""Every parser under spoilt input. `FUZZ=100 pytest tests/fuzz` tries 100 times as many, afresh."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trace_semantics as ts
from tests.conftest import ROOT
from tests.formats.test_chat import PATTERNS
from tests.fuzz.law import survives
from tests.fuzz.logs import LOGS
from tests.fuzz.mutations import ODD, edited, expressions, mutated, reshaped, written
from trace_semantics.formats.protocols import PROTOCOLS

LENGTH = int(os.environ.get("FUZZ", "1"))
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
        return survives(lambda: ts.load_all(Path(folder, next(iter(files))), **options))


def encoded(name, content):
    if not isinstance(content, str | bytes):
        lines = content if name.endswith(".jsonl") and isinstance(content, list) else [content]
        content = "\n".join(map(written, lines))
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content


def options(format):
    return {"pattern": PATTERNS} if format.startswith("chat") else {}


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
@given(st.sampled_from(["dlg", "csv", "tsv", "json", "jsonl", "csv.gz"]), st.binary())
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
    if how == 9:
        spoilt = edited(encoded(name, content), st.integers(0, 255)).map(bytes)
    elif how == 8 or isinstance(content, str):
        spoilt = mutated(encoded(name, content).decode())
    else:
        spoilt = reshaped(content)
    read({**LOGS[format], name: data.draw(spoilt)}, **options(format))
