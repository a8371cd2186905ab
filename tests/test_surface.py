"""What a release promises to keep: names, arguments, flags and JSON keys.

`surface.txt` has a line for each. A line may be added, with `python -m tests.test_surface`, and is
never changed or removed.
"""

import inspect
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import bilattice
import trace_semantics as ts
from trace_semantics import category, plugins
from trace_semantics.cli import main
from trace_semantics.formats.options import FORMATS, Options
from trace_semantics.formats.protocols import PROTOCOLS, check_names

PINNED = Path(__file__).with_name("surface.txt")
DIALOGUES = Path(__file__).parents[1] / "dialogues"
INTERNAL = {
    "Audit.paths",
    "Audit.ranked",
    "Audit.transcripts",
    "Category.rows",
    "Category.index",
    "Exploration.space",
    "Trace.derived",
    "Trace.start",
    "Trace.state",
    "Trace.step_at",
    "Trace.steps",
    "Trace.unmet",
    "Trace.until",
    "Transcript.lines",
}
# Under these the keys are a dialogue's own words, or names that are pinned elsewhere.
OPEN = {"agents", "utilities", "gains", "labels", "checks", "rules", "outcomes", "topics"}
LEAVES = {"deal", "better", "unmet", "agreed", "aware", "second_order", "beliefs", "constructs"}
LEAVES |= {"permissions", "obligations", "prohibitions"}


def arguments(name, function):
    """A line for each argument, with its position if it has one, so that more can be added."""
    for at, argument in enumerate(inspect.signature(function).parameters.values()):
        place = f" at {at}" if argument.kind == argument.POSITIONAL_OR_KEYWORD else ""
        needed = argument.default is argument.empty and argument.kind != argument.VAR_KEYWORD
        if argument.name != "self":
            yield f"{name}({argument.name}){place}{' required' * needed}"


def members(name, kind):
    ours = (base for base in kind.__mro__ if base.__module__.startswith(("trace_", "bilattice")))
    names = {n for base in ours for n in (*vars(base), *inspect.get_annotations(base))}
    for member in names:
        if member[0] != "_" and f"{kind.__name__}.{member}" not in INTERNAL:
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(kind, member, None)) or inspect.ismethod(
                method
            ):
                yield from arguments(f"{name}.{member}", method)


def python():
    for module in ts, category, plugins, bilattice:
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(value) or value is ts.Monitor:
                yield from arguments(name, value)
            if inspect.isclass(value):
                yield from members(name, value)
    yield from (f"error.{name}" for name in vars(ts.InputError("")))
    yield from members("outcome", type(ts.replay(ts.loads("")).outcome))
    yield from members("change", type(ts.changes(ts.loads("ann: propose x"))[0]))
    yield from (f"option {name}" for name in Options.__annotations__)


def commands():
    for name, command in main.commands.items():
        yield from (f"{name} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")
    for kind, names in (
        ("protocol", PROTOCOLS.ours),
        ("format", FORMATS.ours),
        ("check", check_names()),
    ):
        yield from (f"{kind} named {name}" for name in names)


def keys(value, path):
    parent = path.rpartition(".")[2]
    if isinstance(value, dict) and parent not in LEAVES:
        for key, inner in value.items():
            yield (below := f"{path}.{'*' if parent in OPEN else key}")
            yield from keys(inner, below)
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}[]")


def printed(label, *arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.stdout, result.stderr
    return keys(json.loads(result.stdout), f"{arguments[0]}{label}: ")


def data():
    for path in DIALOGUES.glob("*.dlg"):
        dialogue = ts.load(path)
        label = f" under {'a file' if dialogue.protocol.file else dialogue.protocol.name}"
        yield from printed(label, "check", path)
        yield from printed(label, "stores", path, "--steps")
        yield from (f"view{label}: {view}" for view in ts.views(dialogue))
    yield from printed("", "explore", DIALOGUES / "car-insurance.dlg")
    yield from printed("", "compare", "bop", "brc", "--depth", 3)
    yield from printed("", "theorems", "5-no-deal", "--moves", 2)
    yield from printed("", "audit", DIALOGUES, "--per", "agent", "--by", "folder")
    for per in "dialogue", "agent":
        for row in ts.audit(DIALOGUES, per=per):
            yield from (
                f"row per {per}: {key}" for key in row if "." not in key and key != "scenario"
            )


PARTS = python, commands, data


def surface(part):
    return {f"{part.__name__}: {line}".replace(": .", ": ") for line in part()}


@pytest.mark.parametrize("part", PARTS)
def test_the_surface_is_the_pinned_one(part):
    lines = PINNED.read_text(encoding="utf-8").splitlines()
    pinned, found = {line for line in lines if line.startswith(part.__name__)}, surface(part)
    assert not pinned - found, "a release promised these"
    assert not found - pinned, "pin these, if they are to be kept for good"


if __name__ == "__main__":
    kept = set(PINNED.read_text(encoding="utf-8").splitlines()).union(*map(surface, PARTS))
    PINNED.write_text("".join(f"{line}\n" for line in sorted(kept)), encoding="utf-8")
