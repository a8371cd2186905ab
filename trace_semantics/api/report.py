"""A page to step through one dialogue, two side by side, or the worst of a corpus."""

import math
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..corpus.audit import Audit
from ..deals.measures import LOSSES
from ..dialogue import Check, Trace, Transcript, traced
from ..dialogue.keeping import keeping
from ..dialogue.result import CHECKS, require_agent
from ..formats.options import PathLike
from ..formats.output import replacing
from ..syntax import InputError
from ..viewing.figures import Nothing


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
        with keeping(sum(len(trace.steps) for trace in traces)):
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
    from ..corpus.figures import FIGURES, figure
    from ..corpus.legend import explained
    from ..corpus.records import badness
    from ..corpus.wording import headline, notices
    from ..render.figures.drawing import inline
    from ..render.page.html import Corpus, page
    from ..render.page.listing import listing
    from ..render.page.story import MOST_MOVES, story

    summary, records = audit.summary, sorted(audit._records(), key=badness, reverse=True)
    checks = list(summary["per_dialogue"]["checks"])
    own = [measure.name for measure in audit._job.measures]
    columns, rows = listing(records, checks, [*LOSSES, *own])
    figures = {name: figure(audit, name) for name in FIGURES}
    corpus = Corpus(
        headline(summary),
        explained(audit, with_worst=False),
        [f"{kind}: {text}" for kind, text in notices(summary)],
        columns,
        checks,
        rows,
        {name: inline(each) for name, each in figures.items() if not isinstance(each, Nothing)},
        _command(audit),
    )
    fitting = [r.id for r in records if r.dialogue.head.get("moves", math.inf) <= MOST_MOVES]
    opened = map(traced, audit.transcripts(fitting[:top]))
    stories = [story(trace, audit._job.checks, audit._job.agent) for trace in opened]
    names = [Path(path).resolve().name for path in audit.paths[:3]]
    return page(", ".join(names) + ", …" * (len(audit.paths) > 3), stories, corpus)


def _command(audit: Audit) -> str:
    """With the paths as they were given, unless they are many or were no files."""
    roots, agent = audit._job.roots, audit._job.agent
    named = len(roots) <= 10 and all(isinstance(root, str) for root in roots)
    side = f" --agent {shlex.quote(agent)}" if agent else ""
    return f"tracesem report {shlex.join(audit.paths) if named else 'PATH…'}{side}"
