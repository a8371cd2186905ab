"""Verdicts and stores as text, each with a legend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import click

from ..dialogue import Change, Finding, Judgement, Move, Result, Trace, Transcript
from ..dialogue.check import LEGAL
from ..dialogue.envelope import show_move
from ..dialogue.legend import VERDICTS, by_verdict, missing_fact, whose_side
from ..dialogue.result import CHECKS, remarks
from ..formats.protocols import PROTOCOLS
from ..formats.translate import pointer
from ..render.telling import questions, store_rules, undecided, with_words
from ..syntax import wording
from ..syntax.wording import counted, listing
from .screen import bold, clipped, dim, pairs, safe, warnings

MAX_FINDINGS = 10
MAX_QUOTED = 8
_MORE = "each check", "add --legend to see what it asks"
_COLOURS = {"holds": "green", "fails": "red", "unknown": "yellow"}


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
        f"{bold(transcript.id)}: {safe(found.outcome)} {dim(safe(f'({about})'))}"
        + safe(whose_side(found.agent)),
        "",
        *_verdicts(found),
    ]
    for check in found.details:
        failures = _failures(check)
        for finding in failures[:MAX_FINDINGS]:
            lines += ["", *_finding(finding, found.trace)]
        if len(failures) > MAX_FINDINGS:
            lines += [
                "",
                f"… and {len(failures) - MAX_FINDINGS:,} more for {check.name}; see --json",
            ]
    lines += _unknowns(found.findings)
    for remark in remarks(found.trace):
        lines += ["", *map(safe, remark.split("\n"))]
    if hint := pointer(found.trace):
        lines += ["", dim(f"help: {hint}")]
    click.echo("\n".join(lines))


def _failures(check: Judgement) -> list[Finding]:
    return [finding for finding in check.findings if finding.verdict == "fails"]


def terms(found: Result, *, whole_follows: bool) -> Iterator[tuple[str, str]]:
    """The words of a result that need explaining, less those that `every_check` would repeat."""
    glossary = found.trace.protocol.family.glossary
    codes = (each.rule for check in found.details for each in _failures(check)[:MAX_FINDINGS])
    yield from ((code, f"the rule: {text}") for code, text in glossary.meanings(codes).items())
    yield from glossary.phrases(found.findings).items()
    if not whole_follows:
        yield from undecided(by_verdict(found.details)).items()
        if any(not check.findings and check.name != LEGAL.name for check in found.details):
            yield _MORE


def _verdicts(found: Result) -> Iterator[str]:
    """A line for each check that needs a look, with its question. The rest are gathered."""
    asks, groups = questions(found.trace.protocol), by_verdict(found.details)
    width = max((len(check.name) for check in found.details if check.findings), default=0)
    for verdict, group in groups.items():
        label = click.style(f"{verdict:<7}", fg=_COLOURS.get(verdict))
        if verdict in ("fails", "unknown"):
            for name in (check.name for check in group):
                yield f"  {label}  {safe(name):<{width}}  {dim(safe(asks.get(name, '')))}"
        else:
            names = safe(", ".join(check.name for check in group))
            yield f"  {label}  {names}" if verdict == "holds" else dim(f"  {verdict}: {names}")


def legend(words: Iterable[tuple[str, str]]) -> None:
    """Words that mean the same share a line."""
    alike: dict[str, list[str]] = {}
    for word, meaning in sorted(words, key=lambda pair: (pair == _MORE, pair[0] in VERDICTS)):
        alike.setdefault(meaning, []).append(word)
    labels = {meaning: wording.clipped(", ".join(same), 40) for meaning, same in alike.items()}
    width = max(map(len, labels.values()), default=0)
    if rows := [dim(safe(f"  {label:<{width}}  {meaning}")) for meaning, label in labels.items()]:
        click.echo("\n".join(["", dim("Legend"), *rows]))


def every_check() -> None:
    """What `check --legend` prints: the question of every check, and the verdicts."""
    families = (PROTOCOLS[name].family for name in PROTOCOLS)
    checks = (LEGAL, *(c for each in families for c in each.checks), *CHECKS.plugged_in())
    pairs({check.name: check.question for check in checks})
    click.echo()
    pairs(VERDICTS)


def _finding(finding: Finding, trace: Trace) -> Iterator[str]:
    source = ", ".join(filter(None, (finding.check, finding.rule)))
    yield f"{bold('fails', 'red')}: {safe(finding.message)} {dim(safe(f'[{source}]'))}"
    transcript = trace.transcript
    times = sorted({*finding.evidence, *([finding.time] if finding.time else [])})
    moves = [step.move for time in times[-MAX_QUOTED:] if (step := trace.step_at(time))]
    width = max((len(str(move.line or "")) for move in moves), default=0)
    where = f":{finding.line}" if finding.line else f", dialogue {transcript.id}"
    if transcript.source:
        yield f"{'':{width}} {dim('-->')} {safe(transcript.source + where)}"
    if len(times) > MAX_QUOTED:
        yield dim(f"{'':{width}}  | … {counted(len(times) - MAX_QUOTED, 'earlier move')}")
    for move in moves:
        mark = ">" if move.time == finding.time else "|"
        gutter = dim(f" {move.line or '':>{width}} {mark} t={move.time:<{len(str(times[-1]))}}")
        yield f"{gutter}  {_quoted(move, transcript)}"
    if (instead := (finding.details or {}).get("instead")) is not None:
        yield f"{'':{width}}  {dim('=')} allowed instead:{'' if instead else ' no move'}"
        yield from (f"{'':{width}}      {clipped(text)}" for text in instead)


def _quoted(move: Move, transcript: Transcript) -> str:
    if not move.span:
        return clipped(_source(move, transcript))
    said = clipped(show_move(move, transcript.protocol.language))
    return f"{said}  -- {_span(move)}"


def _span(move: Move) -> str:
    """A span is the proof of its move, so it is never cut short."""
    return f"{dim(f'message {move.message}:')} {safe(' '.join(move.span.split()))}"


def _source(move: Move, transcript: Transcript) -> str:
    if move.line and transcript.lines:
        return transcript.lines[move.line - 1].strip()
    return with_words(move, transcript.protocol.language)


def _unknowns(findings: Sequence[Finding]) -> Iterator[str]:
    """Each missing fact once, with the checks that wait on it."""
    waiting: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.verdict == "unknown":
            waiting.setdefault(missing_fact(finding), {})[finding.check] = None
    if waiting:
        yield ""
    for message, checks in list(waiting.items())[:MAX_FINDINGS]:
        names = dim(safe(f"[{', '.join(checks)}]"))
        yield f"{bold('unknown', 'yellow')}: {safe(message)} {names}"
    if len(waiting) > MAX_FINDINGS:
        yield f"… and {len(waiting) - MAX_FINDINGS:,} more missing facts; see --json"


def stores(trace: Trace, data: Mapping[str, Any]) -> None:
    if not trace.protocol.family.commitments.formulas(trace.protocol.game):
        own = data["agents"].items()  # a negotiation with no grounds has no use for theories
        kept = {a: {k: v for k, v in held.items() if v or k != "theory"} for a, held in own}
        data = {**data, "agents": kept}
    click.echo(f"At time {data['time']}")
    for agent, held in data["agents"].items():
        click.echo("\n".join(["", bold(agent), *_nested(held, "  ")]))
    if rest := {k: v for k, v in data.items() if k not in ("format", "time", "agents")}:
        click.echo("\n".join(["", *_nested(rest, "")]))
    legend(trace.protocol.family.glossary.key(set(_names(data))).items())


def _names(data: Mapping[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        yield key
        yield from _names(value) if isinstance(value, Mapping) else ()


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
        yield label + (separator.join(texts) or dim("none"))


def steps(trace: Trace, changes: Sequence[Change], until: float) -> None:
    by_time = {time: list(group) for time, group in groupby(changes, lambda change: change.time)}
    codes = store_rules(trace, changes)
    if 0 in by_time:
        click.echo("\n".join([f"{dim('t=0')}  (the start)", *map(_change, by_time[0])]))
    for move, _, _, breaches in trace.until(until):
        click.echo(f"{dim(f't={move.time}')}  {clipped(_source(move, trace.transcript))}")
        if move.span:
            click.echo(f"    {dim('unread in' if move.unread else 'read from')} {_span(move)}")
        for breach in breaches:
            said = f"{breach.message} [{breach.rule}]"
            codes.append(breach.rule)
            click.echo(f"    {bold('illegal', 'red')}: {safe(said)}")
        for change in by_time.get(move.time, ()):
            click.echo(_change(change))
    glossary = trace.protocol.family.glossary
    signs = {"+, -": "added to, or dropped from, the store in brackets"} if changes else {}
    key = glossary.key({change.store for change in changes})
    legend((signs | glossary.meanings(codes) | key).items())


def _change(change: Change) -> str:
    sign = bold("+", "green") if change.change == "added" else bold("-", "red")
    where = f"{change.agent}, {change.store}" if change.agent else change.store
    return f"    {sign} {safe(change.item)}  {dim(safe(f'({where}; {change.rule})'))}"
