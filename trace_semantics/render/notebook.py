"""How categories, theories, dialogues, results and audits show themselves in Jupyter.

The layers below may not draw, so these are registered with IPython instead of being methods.
"""

import re
import sys
from collections.abc import Collection, Iterable, Sequence

from ..corpus.audit import Audit
from ..dialogue import Result, Trace, Transcript, traced
from ..dialogue.envelope import show_move
from ..dialogue.legend import NOTHING, by_verdict, whose_side
from ..dialogue.result import remarks
from ..guard.secrets import has_secrets
from ..syntax import InputError
from ..syntax.wording import clipped, counted
from ..viewing import Focus, drawings
from .telling import about, broken, questions, undecided

MOST_MOVES, MOST_FINDINGS, LONGEST_TEXT = 40, 10, 600
_SIGNS = {"holds": "✓", "fails": "✗", "unknown": "?", NOTHING: "—"}


def register() -> None:
    """Tell a running IPython about our types. This never imports it."""
    running = getattr(sys.modules.get("IPython"), "get_ipython", None)
    if running is None or (shell := running()) is None:
        return
    from .values import KINDS

    formatters = shell.display_formatter.formatters
    for value in KINDS:
        formatters["image/svg+xml"].for_type(value, _value)
    formatters["text/html"].for_type(Result, _result)
    formatters["text/html"].for_type(Audit, _audit)
    for kind in Transcript, Trace:
        formatters["text/html"].for_type(kind, _dialogue)
        # A notebook saves the plain form too, and `repr` lists every move.
        formatters["text/plain"].for_type(kind, lambda it, out, _: out.text(_brief(it)))


def _value(value: object) -> str | None:
    """Its picture. If that cannot be laid out: `bilattice`'s own, or else the plain text."""
    from .picture import inline_svg
    from .values import picture

    try:
        return inline_svg(picture(value))
    except InputError:
        own = getattr(value, "_repr_svg_", None)
        return own() if own else None


def _brief(dialogue: Transcript | Trace) -> str:
    transcript = dialogue.transcript if isinstance(dialogue, Trace) else dialogue
    return f"<{type(dialogue).__name__} {transcript.id!r}: {about(transcript)}>"


def in_progress(trace: Trace, agent: str | None, lines: Sequence[str]) -> str:
    """A monitor: its dialogue as one side may see it, and the moves that are open."""
    rows = [(line,) for line in lines[:MOST_FINDINGS]]
    if more := len(lines) - len(rows):
        rows.append((f"and {more:,} more in .moves()",))
    view, agents = None, None
    if agent and has_secrets(trace, agent):  # its own stores, or else what everyone has said
        view, agents = ("stores", [agent]) if "stores" in drawings(trace) else ("theories", None)
    return _moves(trace) + _picture(trace, view, agents) + _table(("legal now",), rows, (0,))


def _dialogue(dialogue: Transcript | Trace) -> str:
    """The first and last moves, and the default view at the end."""
    trace = traced(dialogue)
    return _moves(trace) + _picture(trace)


def _moves(trace: Trace) -> str:
    steps, half = trace.steps, MOST_MOVES // 2
    hidden = max(0, len(steps) - MOST_MOVES)
    rows = [
        (
            str(step.move.time),
            show_move(step.move, trace.protocol.language),
            step.move.words,
            step.move.span,
            " ".join(f"✗ {text}" for text in broken(trace, step)),
        )
        for step in (*steps[:half], *steps[half + hidden :])
    ]
    if hidden:
        rows.insert(half, ("…", f"{counted(hidden, 'move')} left out", "", "", ""))
    moves = _table(("time", "move", "words", "rests on", "illegal"), rows, (1, 2, 3, 4))
    return _heading(trace) + moves


def _picture(trace: Trace, name: str | None = None, agents: Sequence[str] | None = None) -> str:
    """As an image, since Jupyter strips inline SVG from a notebook that it does not trust."""
    from base64 import b64encode

    from .picture import inline_svg

    try:
        views = drawings(trace)
        view = views[name := name or next(iter(views))]
        drawn = inline_svg(
            view.draw(trace, Focus(trace.transcript.end, agents or trace.protocol.agents))
        )
    except InputError as error:
        return _paragraphs([f"No picture: {error}"])
    data = b64encode(drawn.encode()).decode()
    return f'<img alt="{name}" style="max-width:100%" src="data:image/svg+xml;base64,{data}">'


def _result(result: Result) -> str:
    groups, glossary = by_verdict(result.details), result.trace.protocol.family.glossary
    asks = questions(result.trace.protocol)
    verdicts = [
        (f"{_SIGNS[verdict]} {verdict}", check.name, asks.get(check.name, ""))
        for verdict, group in groups.items()
        for check in group
    ]
    pressing = sum(bool(check.findings) for check in result.details)
    headings = ("verdict", "check", "asks")
    folded = _table(headings, verdicts[pressing:], (0, 1, 2))
    rest = [
        f"{_SIGNS[verdict]} {verdict}: {', '.join(check.name for check in groups[verdict])}"
        for verdict in ("holds", NOTHING)
        if verdict in groups
    ]
    legend = undecided(groups) | glossary.phrases(result.findings)
    findings: list[Sequence[str]] = []
    for check in sorted(result.details, key=lambda check: check.verdict != "fails"):
        found = sorted(check.findings, key=lambda finding: finding.verdict != "fails")
        for finding in found[:MOST_FINDINGS]:
            name, evidence = f"{_SIGNS[finding.verdict]} {check.name}", map(str, finding.evidence)
            time = str(finding.time or "")
            findings.append((finding.message, name, finding.rule or "", time, ", ".join(evidence)))
            legend |= glossary.meanings([finding.rule])
        if more := len(found[MOST_FINDINGS:]):
            findings.append((f"… and {more:,} more in .findings", check.name, "", "", ""))
    return (
        _heading(result.trace, result.agent)
        + _table(headings, verdicts[:pressing], (0, 1, 2))
        + _paragraphs(rest)
        + (folded and f"<details><summary>What these ask</summary>{folded}</details>")
        + _table(("finding", "check", "rule", "time", "evidence"), findings, (0, 1, 2, 4))
        + _paragraphs(remarks(result.trace))
        + _table(("legend", ""), list(legend.items()), (0, 1))
    )


def _audit(audit: Audit) -> str:
    from ..corpus.legend import explained
    from ..corpus.wording import headline, notices

    summary = audit.summary
    said = _paragraphs(f"{kind}: {text}" for kind, text in notices(summary))
    tables = "".join(_table(*section) for section in explained(audit))
    return f"<p><b>{_text(headline(summary))}</b></p>{tables}{said}"


def _heading(trace: Trace, agent: str | None = None) -> str:
    transcript = trace.transcript
    summary = _text(f"{trace.outcome} ({about(transcript)}){whose_side(agent)}")
    warnings = _paragraphs(f"warning: {warning}" for warning in transcript.warnings)
    return f"<p><b>{_text(transcript.id)}</b>: {summary}</p>{warnings}"


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f'<p style="white-space:pre-wrap">{_text(text)}</p>' for text in texts)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], textual: Collection[int]) -> str:
    """Without the columns that are empty throughout."""
    used = [k for k in range(len(headings)) if any(row[k] for row in rows)]

    def line(tag: str, row: Sequence[str]) -> str:
        sides = ((k, "left" if k in textual else "right") for k in used)
        cells = (f'<{tag} style="text-align:{side}">{_text(row[k])}</{tag}>' for k, side in sides)
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    return body and f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


def _text(text: str) -> str:
    """Escaped. MathJax would set what lies between two dollars, but not across elements."""
    from html import escape

    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(clipped(text, LONGEST_TEXT)))
