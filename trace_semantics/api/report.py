"""A page to step through one dialogue, two side by side, or the worst of a corpus."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..corpus.audit import Audit
from ..deals.measures import LOSSES
from ..dialogue import Check, Trace, Transcript, traced
from ..dialogue.result import CHECKS, require_agent
from ..formats.options import PathLike
from ..formats.output import replacing
from ..syntax import InputError


def report(
    dialogues: Transcript | Trace | Sequence[Transcript | Trace] | Audit,
    path: PathLike,
    *,
    top: int = 10,
    checks: Check | Iterable[Check] = (),
    agent: str | None = None,
) -> None:
    """Write one HTML file that works offline. Of an audit, the worst `top` dialogues open.

    `checks` are your own, and `agent` is the one side to judge. An audit brings its own of both.
    """
    from ..render.page.html import page
    from ..render.page.story import story
    from .contrast import contrast

    page_path(path)
    if top < 0:
        raise InputError("top cannot be negative")
    if isinstance(dialogues, Audit):
        if checks:
            raise InputError("an audit has its checks already", hint="pass them to audit")
        if agent not in (None, dialogues._job.agent):
            raise InputError("an audit has been judged already", hint="pass the agent to audit")
        html = _corpus_page(dialogues, top)
    else:
        given = [dialogues] if isinstance(dialogues, Transcript | Trace) else list(dialogues)
        if len(given) not in (1, 2):
            raise InputError(
                f"a page has one dialogue or two, not {len(given)}", hint="or an audit"
            )
        more = CHECKS.plugged_in(checks)
        traces = list(map(traced, given))
        for trace in traces:
            require_agent(trace.transcript, agent)
        stories = [story(trace, more, agent) for trace in traces]
        apart = contrast(traces, stories) if stories[1:] else None
        html = page(" and ".join(each.id for each in stories), stories, contrast=apart)
    with replacing(path) as scratch:
        scratch.write_bytes(html)


def page_path(path: PathLike) -> None:
    """Refuse any other extension, which also keeps a slip from overwriting a transcript."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"a page is HTML, and {path} is not", hint="end it with .html")


def _corpus_page(audit: Audit, top: int) -> bytes:
    """Sound dialogues fill any of the `top` places that failing ones leave."""
    from ..corpus.legend import explained
    from ..corpus.wording import headline, notices
    from ..render.page.html import Corpus, page
    from ..render.page.story import MOST_MOVES, story

    summary, rows = audit.summary, audit.ranked()
    checks = list(summary["per_dialogue"]["checks"])
    own = [measure.name for measure in audit._job.measures]
    wanted = ("id", "outcome", "moves", *checks, "rules", *LOSSES, *own, "error")
    columns = [name for name in wanted if any(row.get(name) not in (None, "") for row in rows)]
    corpus = Corpus(
        headline(summary),
        explained(audit, with_worst=False),
        [f"{kind}: {text}" for kind, text in notices(summary)],
        columns,
        checks,
        [[_cell(row, name) for name in columns] for row in rows],
    )
    fitting = [row["id"] for row in rows if row.get("moves", math.inf) <= MOST_MOVES]
    opened = map(traced, audit.transcripts(fitting[:top]))
    stories = [story(trace, audit._job.checks, audit._job.agent) for trace in opened]
    names = [Path(path).resolve().name for path in audit.paths[:3]]
    return page(", ".join(names) + ", …" * (len(audit.paths) > 3), stories, corpus)


def _cell(row: Mapping[str, Any], name: str) -> Any:
    """A check with nothing to judge is not shown as passed, and JSON has no infinity."""
    if (value := row.get(name)) == "holds" and name in row["vacuous"].split():
        return "vacuous"
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
