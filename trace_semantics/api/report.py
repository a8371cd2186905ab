"""A page to step through one dialogue, two side by side, or the worst of a corpus."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..dialogue import InputError, Trace, Transcript
from .audit import Audit
from .check import traced
from .options import PathLike
from .output import replacing

if TYPE_CHECKING:
    from ..render.page import Corpus

_FIGURES = ("loss", "left_on_table", "error")


def report(
    dialogues: Transcript | Trace | Sequence[Transcript | Trace] | Audit,
    path: PathLike,
    *,
    top: int = 10,
) -> None:
    """Write one HTML file that works offline. Of an audit, the worst `top` dialogues open."""
    from ..render.page import page
    from .story import story

    page_path(path)
    if top < 0:
        raise InputError("top cannot be negative")
    if isinstance(dialogues, Audit):
        corpus = _corpus(dialogues)
        title = ", ".join(Path(root).resolve().name for root in dialogues._job.roots[:3])
        title += ", …" * (len(dialogues._job.roots) > 3)
        html = page(title, [story(traced(each)) for each in _worst(dialogues, top)], corpus)
    else:
        given = [dialogues] if isinstance(dialogues, Transcript | Trace) else list(dialogues)
        if len(given) not in (1, 2):
            raise InputError(
                f"a page has one dialogue or two, not {len(given)}", hint="or an audit"
            )
        stories = [story(traced(dialogue)) for dialogue in given]
        html = page(" and ".join(each.id for each in stories), stories)
    with replacing(path) as scratch:
        scratch.write_bytes(html)


def page_path(path: PathLike) -> None:
    """Refuse any other extension, which also keeps a slip from overwriting a transcript."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"a page is HTML, and {path} is not", hint="end it with .html")


def _worst(audit: Audit, top: int) -> list[Transcript]:
    """Read again, since an audit keeps only rows. Sound dialogues fill any places left."""
    from .corpus import entries
    from .story import MOST_MOVES

    fitting = (r for r in audit._ranked() if r.dialogue.head.get("moves", math.inf) <= MOST_MOVES)
    ids = {record.id for record, _ in zip(fitting, range(top), strict=False)}
    found = entries(audit._job.roots, audit._job.options) if ids else ()
    return [entry.load() for entry in found if entry.id in ids]


def _corpus(audit: Audit) -> "Corpus":
    from ..render.page import Corpus
    from .audit.wording import headline, notices, sections

    summary, rows = audit.summary, [record.rows("dialogue")[0] for record in audit._ranked()]
    checks = list(summary["per_dialogue"]["checks"])
    wanted = ("id", "outcome", "moves", *checks, "rules", *_FIGURES)
    columns = [name for name in wanted if any(row.get(name) not in (None, "") for row in rows)]
    tables = [section for section in sections(summary) if section.headings[0] != "worst dialogues"]
    return Corpus(
        headline(summary),
        tables,
        [f"{kind}: {text}" for kind, text in notices(summary)],
        columns,
        checks,
        [[_plain(row.get(name)) for name in columns] for row in rows],
    )


def _plain(value: Any) -> Any:
    """JSON has no infinity."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
