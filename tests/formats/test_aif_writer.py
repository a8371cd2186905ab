import json
import random
from pathlib import Path

import pytest
from xaif import AIF

import trace_semantics as ts
from trace_semantics.argument.attacks import said_in
from trace_semantics.syntax.formulas import plain
from trace_semantics.theories.history import public_at
from trace_semantics.theories.stance import named, term_of

DIALOGUES = Path(__file__).parents[2] / "dialogues"
ARGUED = [
    path for path in sorted(DIALOGUES.glob("*.dlg")) if ts.load(path).protocol.family.framework
]


def content(transcript):
    """The theories, and each support and conflict with its speaker."""
    trace = ts.replay(transcript)
    public = public_at(trace)
    theories = {a: t for a in transcript.agents if public and (t := public.theory(a))}

    def signed(formula):
        return named(term_of(plain(formula))), plain(formula).connective == "~"

    links = {
        (each.speaker, signed(each.formula), frozenset(map(signed, each.premises)))
        for each in said_in(trace)
        if each.premises
    }
    return theories, links


def there_and_back(source, folder):
    if isinstance(source, str):
        (folder / "in.dlg").write_text(source, encoding="utf-8")
        source = folder / "in.dlg"
    seen, out = [], folder / "out.json"
    out.unlink(missing_ok=True)
    ts.convert(source, out, each=seen.append)
    return seen[0], ts.load(out)


@pytest.mark.parametrize("path", ARGUED, ids=lambda path: path.stem)
def test_every_example_with_arguments_comes_back(path, tmp_path):
    before, after = there_and_back(path, tmp_path)
    assert content(after) == content(before) and not after.warnings


@pytest.mark.parametrize("protocol", ["discussion", "persuasion"])
def test_random_dialogues_come_back(protocol, tmp_path):
    forms = ["claim {}", "why {}", "{} since {}, {}", "concede {}", "retract {}", "question {}"]
    forms += ["support {} with {}", "attack {} with {}", "attack {}"] * (protocol == "discussion")
    formulas = ["p", "~p", "q", "~q", "~~q", '"a: b"', "p & ~q", "p -> ~q", "p | q", "~(p | q)"]
    for seed in range(150):
        rng = random.Random(seed)
        lines = [
            f"{rng.choice('abc')}: {rng.choice(forms).format(*rng.choices(formulas, k=3))}\n"
            for _ in range(rng.randint(1, 12))
        ]
        text = f"protocol: {protocol}\nagents: a, b, c\n{''.join(lines)}"
        before, after = there_and_back(text, tmp_path)
        assert content(after) == content(before), text


def test_what_aif_cannot_hold_is_warned_of(tmp_path):
    long = "x" * 45
    text = (
        'protocol: discussion\n"a:b": claim p & ~p\n"a-b": claim q -> r\n"a-b": claim s\n'
        f'"a-b": retract s\n{long}1: claim q\n{long}2: attack q with s\n'
    )
    before, after = there_and_back(text, tmp_path)
    assert after.agents == ("a-b (2)", "a-b", "x" * 40, "x" * 33 + " (2)")
    for words in "renamed", "no rules", "no retraction", "both sides", "no speaker":
        assert any(words in warning for warning in before.warnings)
    with pytest.warns(UserWarning):
        ts.convert(tmp_path / "in.dlg", tmp_path / "again.json")


def test_another_library_reads_the_speakers_and_relations(tmp_path):
    there_and_back("protocol: discussion\nann: p since q\nbob: ~p since r\n", tmp_path)
    theirs = AIF({"AIF": json.loads((tmp_path / "out.json").read_text())})
    assert theirs.is_valid_json_aif() and theirs.is_json_aif_dialog()
    assert [theirs.get_speaker(x["nodeID"])[0].strip() for x in theirs.locutions] == ["ann", "bob"]
    rows = theirs.get_csv("argument-relation")
    found = set(zip(rows.proposition1_text, rows.relation, rows.proposition2_text, strict=True))
    assert found >= {("q", "Default Inference", "p"), ("r", "Default Conflict", "p")}
