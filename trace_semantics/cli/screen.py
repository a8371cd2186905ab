"""Results as text on a terminal."""

import re
import sys
import warnings as library_warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from itertools import groupby
from json import dumps
from typing import Any

import click

from ..dialogue import Change, Finding, Move, Result, Trace, Transcript
from ..dialogue.envelope import show_move
from ..dialogue.legend import NOTHING, VERDICTS, by_verdict, whose_side
from ..dialogue.result import CHECKS, checks_under, remarks
from ..formats.translate import pointer
from ..render.telling import store_rules
from ..syntax import InputError, wording
from ..syntax.wording import counted, listing

MAX_FINDINGS = 10
MAX_QUOTED = 8
_WIDTH = 160
_COLOURS = {"holds": "green", "fails": "red", "unknown": "yellow"}
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_BARS: list[Any] = []
"""The display of each count under way. One begun within another is a further row of it."""


def safe(text: object) -> str:
    """A user's text with nothing that a terminal would act on."""
    return _CONTROL.sub("\ufffd", str(text)).replace("\t", " ")


def _dim(text: str) -> str:
    return click.style(text, dim=True)


def _bold(text: object, colour: str | None = None) -> str:
    return click.style(safe(text), bold=True, fg=colour)


def _clipped(text: str) -> str:
    return safe(wording.clipped(text, _WIDTH))


def error(fault: InputError) -> None:
    place = fault.place
    lines = [f"{_bold('error', 'red')}: {safe(fault.message)}"]
    gutter = " " * len(str(place.line or ""))
    if str(place):
        lines.append(f"{gutter}{_dim('-->')} {safe(place)}")
    if place.text and place.column:
        start = max(0, place.column - _WIDTH // 2)
        caret = " " * wording.width(place.text[start : place.column - 1]) + _bold("^", "red")
        lines.append(f"{_dim(str(place.line or '') + ' |')} {_clipped(place.text[start:])}")
        lines.append(f"{gutter} {_dim('|')} {caret}")
    if fault.hint:
        lines.append(f"{gutter} {_dim('=')} help: {safe(fault.hint)}")
    click.echo("\n".join(lines), err=True)


def json(data: Any) -> None:
    click.echo(dumps(data))


@contextmanager
def progress(noun: str) -> Iterator[Callable[[int], object] | None]:
    """A running count on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), "{task.completed:,} {task.description}", TimeElapsedColumn())
    bar = _BARS[0] if _BARS else Progress(*columns, console=Console(stderr=True), transient=True)
    with nullcontext() if _BARS else bar:
        task = bar.add_task(noun, total=None)
        _BARS.append(bar)
        try:
            yield lambda count: bar.update(task, completed=count)
        finally:
            _BARS.pop().remove_task(task)


def notice(kind: str, text: str) -> None:
    click.echo(f"{_bold(kind, 'red' if kind == 'error' else 'yellow')}: {safe(text)}", err=True)


@contextmanager
def python_warnings() -> Iterator[None]:
    """Show each of the library's warnings once, in the form of our own."""
    with library_warnings.catch_warnings():
        show = cache(partial(notice, "warning"))
        library_warnings.showwarning = lambda message, *_: show(str(message))
        yield


def warnings(transcript: Transcript) -> None:
    for warning in transcript.warnings:
        notice("warning", f"{transcript.id}: {warning}")


def pairs(items: Mapping[str, str]) -> None:
    width = max(map(len, items), default=0)
    for name, text in items.items():
        click.echo(f"{name:<{width}}  {text}")


def result(found: Result, *, first: bool = True) -> None:
    transcript = found.trace.transcript
    warnings(transcript)
    who = (
        listing(transcript.agents)
        if len(transcript.agents) <= 8
        else f"{len(transcript.agents)} agents"
    )
    about = f"{transcript.protocol.name}, {counted(len(transcript.moves), 'move')}, {who}"
    lines = [] if first else [""]
    lines += [
        f"{_bold(transcript.id)}: {safe(found.outcome)} {_dim(safe(f'({about})'))}"
        + safe(whose_side(found.agent)),
        "",
        *_verdicts(found),
    ]
    codes: list[str | None] = []
    for check in found.details:
        failures = [finding for finding in check.findings if finding.verdict == "fails"]
        for finding in failures[:MAX_FINDINGS]:
            lines += ["", *_finding(finding, found.trace)]
            codes.append(finding.rule)
        if len(failures) > MAX_FINDINGS:
            lines += [
                "",
                f"… and {len(failures) - MAX_FINDINGS:,} more for {check.name}; see --json",
            ]
    lines += _unknowns(found.findings)
    for remark in remarks(found.trace):
        lines += ["", *map(safe, remark.split("\n"))]
    groups = by_verdict(found.details)
    words = {verdict: VERDICTS[verdict] for verdict in ("unknown", NOTHING) if verdict in groups}
    lines += _legend(transcript.protocol.family.glossary.meanings(codes) | words)
    if hint := pointer(found.trace):
        lines += ["", _dim(f"help: {hint}")]
    click.echo("\n".join(lines))


def _verdicts(found: Result) -> Iterator[str]:
    """A line for each check that needs a look, with its question. The rest are gathered."""
    checks = checks_under(found.trace.protocol, CHECKS.plugged_in())
    asks, groups = {check.name: check.question for check in checks}, by_verdict(found.details)
    width = max((len(check.name) for check in found.details if check.findings), default=0)
    for verdict, group in groups.items():
        label = click.style(f"{verdict:<7}", fg=_COLOURS.get(verdict))
        if verdict in ("fails", "unknown"):
            for name in (check.name for check in group):
                yield f"  {label}  {safe(name):<{width}}  {_dim(safe(asks.get(name, '')))}"
        else:
            names = safe(", ".join(check.name for check in group))
            yield f"  {label}  {names}" if verdict == "holds" else _dim(f"  {verdict}: {names}")


def _legend(words: Mapping[str, str]) -> list[str]:
    width = max(map(len, words), default=0)
    rows = [_dim(safe(f"  {word:<{width}}  {meaning}")) for word, meaning in words.items()]
    return ["", _dim("Legend"), *rows] if rows else []


def _finding(finding: Finding, trace: Trace) -> Iterator[str]:
    source = ", ".join(filter(None, (finding.check, finding.rule)))
    yield f"{_bold('fails', 'red')}: {safe(finding.message)} {_dim(safe(f'[{source}]'))}"
    transcript = trace.transcript
    times = sorted({*finding.evidence, *([finding.time] if finding.time else [])})
    moves = [step.move for time in times[-MAX_QUOTED:] if (step := trace.step_at(time))]
    width = max((len(str(move.line or "")) for move in moves), default=0)
    where = f":{finding.line}" if finding.line else f", dialogue {transcript.id}"
    if transcript.source:
        yield f"{'':{width}} {_dim('-->')} {safe(transcript.source + where)}"
    if len(times) > MAX_QUOTED:
        yield _dim(f"{'':{width}}  | … {counted(len(times) - MAX_QUOTED, 'earlier move')}")
    for move in moves:
        mark = ">" if move.time == finding.time else "|"
        gutter = _dim(f" {move.line or '':>{width}} {mark} t={move.time:<{len(str(times[-1]))}}")
        yield f"{gutter}  {_quoted(move, transcript)}"
    if (instead := (finding.details or {}).get("instead")) is not None:
        yield f"{'':{width}}  {_dim('=')} allowed instead:{'' if instead else ' no move'}"
        yield from (f"{'':{width}}      {_clipped(text)}" for text in instead)


def _quoted(move: Move, transcript: Transcript) -> str:
    if not move.span:
        return _clipped(_source(move, transcript))
    said = _clipped(show_move(move, transcript.protocol.language))
    return f"{said}  -- {_span(move)}"


def _span(move: Move) -> str:
    """A span is the proof of its move, so it is never cut short."""
    return f"{_dim(f'message {move.message}:')} {safe(' '.join(move.span.split()))}"


def _source(move: Move, transcript: Transcript) -> str:
    if move.line and transcript.lines:
        return transcript.lines[move.line - 1].strip()
    words = " ".join(move.words.split())
    separator = " " if move.act in ("say", "end") else "  -- "
    return show_move(move, transcript.protocol.language) + (words and separator + words)


def _unknowns(findings: Sequence[Finding]) -> Iterator[str]:
    """Each missing fact once, with the checks that wait on it."""
    waiting: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.verdict == "unknown":
            waiting.setdefault(finding.message, {})[finding.check] = None
    if waiting:
        yield ""
    for message, checks in list(waiting.items())[:MAX_FINDINGS]:
        names = _dim(safe(f"[{', '.join(checks)}]"))
        yield f"{_bold('unknown', 'yellow')}: {safe(message)} {names}"
    if len(waiting) > MAX_FINDINGS:
        yield f"… and {len(waiting) - MAX_FINDINGS:,} more missing facts; see --json"


def stores(trace: Trace, data: Mapping[str, Any]) -> None:
    click.echo(f"At time {data['time']}")
    for agent, held in data["agents"].items():
        click.echo("\n".join(["", _bold(agent), *_nested(held, "  ")]))
    if rest := {k: v for k, v in data.items() if k not in ("format", "time", "agents")}:
        click.echo("\n".join(["", *_nested(rest, "")]))
    for line in _legend(trace.protocol.family.glossary.notation):
        click.echo(line)


def _nested(data: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in data.items():
        if isinstance(value, Mapping) and value:
            yield f"{indent}{safe(key)}"
            yield from _nested(value, indent + "  ")
            continue
        items = value if isinstance(value, list | Mapping) else [] if value is None else [value]
        joint = " = " if key == "ties" else " → "
        texts = [safe(joint.join(item) if isinstance(item, list) else item) for item in items]
        label = f"{indent}{safe(key)}: "
        separator = ", " if len(label + ", ".join(texts)) <= 100 else "\n" + " " * len(label)
        yield label + (separator.join(texts) or _dim("none"))


def steps(trace: Trace, changes: Sequence[Change], until: float) -> None:
    by_time = {time: list(group) for time, group in groupby(changes, lambda change: change.time)}
    codes = store_rules(trace, changes)
    if 0 in by_time:
        click.echo("\n".join([f"{_dim('t=0')}  (the start)", *map(_change, by_time[0])]))
    for move, _, _, breaches in trace.until(until):
        click.echo(f"{_dim(f't={move.time}')}  {_clipped(_source(move, trace.transcript))}")
        if move.span:
            click.echo(f"    {_dim('unread in' if move.unread else 'read from')} {_span(move)}")
        for breach in breaches:
            said = f"{breach.message} [{breach.rule}]"
            codes.append(breach.rule)
            click.echo(f"    {_bold('illegal', 'red')}: {safe(said)}")
        for change in by_time.get(move.time, ()):
            click.echo(_change(change))
    glossary = trace.protocol.family.glossary
    signs = {"+, -": "added to, or dropped from, the store in brackets"} if changes else {}
    for line in _legend({**signs, **glossary.meanings(codes), **glossary.notation}):
        click.echo(line)


def _change(change: Change) -> str:
    sign = _bold("+", "green") if change.change == "added" else _bold("-", "red")
    where = f"{change.agent}, {change.store}" if change.agent else change.store
    return f"    {sign} {safe(change.item)}  {_dim(safe(f'({where}; {change.rule})'))}"
