"""An audit's changes against its baseline as a file: LaTeX, Markdown or CSV."""

import csv
import io
from pathlib import Path

from ..corpus.baseline.wording import changes, legend
from ..corpus.groups import Figures
from ..formats.options import PathLike
from ..formats.spreadsheet import guarded
from ..syntax import InputError
from .groups import latex_of, markdown_of

_KEYS = ("difference", "low", "high", "p", "test", "effect_size", "old", "new", "pairs", "left_out")


def _csv(summary: Figures) -> str:
    rows = [[name, *(change[k] for k in _KEYS)] for name, change in summary["baseline"].items()]
    every = [["measure", *_KEYS], *rows]
    csv.writer(file := io.StringIO()).writerows(map(guarded, row) for row in every)
    return file.getvalue()


def changes_text(summary: Figures, path: PathLike) -> str:
    """As the file's extension asks."""
    if not summary["baseline"]:
        raise InputError("no dialogue has a partner in the baseline, so there is no table to write")
    if (suffix := Path(path).suffix.lower()) == ".csv":
        return _csv(summary)
    section = changes(summary)
    if suffix == ".tex":
        return latex_of([section], [], legend([section]))
    return markdown_of(section, [], legend([section]))
