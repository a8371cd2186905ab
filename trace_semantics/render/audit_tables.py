"""An audit's table of groups, or of changes against a baseline, in LaTeX, Markdown or CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..corpus.baseline import wording as against
from ..corpus.groups import Figures, Table
from ..corpus.layouts import Section, across, down, verdict
from ..formats.options import PathLike
from ..formats.spreadsheet import guarded
from ..syntax import InputError
from .latex import definitions, escape

Legend = Mapping[str, str]
_KEYS = ("difference", "low", "high", "p", "test", "effect_size", "old", "new", "pairs", "left_out")
_BAND = 4
"""How many groups stand side by side on a page."""
_FIT = r"""\ifdefined\resizebox\ifdim\wd0>\linewidth
  \setbox0=\hbox{\resizebox{\linewidth}{!}{\box0}}\fi\fi
\noindent\box0\par\medskip"""


def _tex_figure(text: str) -> str:
    return escape(re.sub(r"(?<![\w.])-(?=\d)", "−", text))


def _tex_row(cells: Sequence[str]) -> str:
    # The braces keep a first [ or * from being read as an option of the line break before it.
    return "{}" + " & ".join(cells) + r" \\"


def _tabular(section: Section) -> Iterator[str]:
    stacks = [heading.split("\n") for heading in section.headings]
    yield rf"\setbox0=\hbox{{\begin{{tabular}}{{@{{}}l{'r' * (len(stacks) - 1)}@{{}}}}"
    yield r"\toprule"
    for k in range(max(map(len, stacks))):
        yield _tex_row([escape("".join(stack[k : k + 1])) for stack in stacks])
    yield r"\midrule"
    for name, *cells in section.rows:
        figures = [_tex_figure(cell) for cell in cells]
        if not name:  # intervals, tucked under their figures
            yield r"\noalign{\vskip-2pt}"
            figures = [rf"\scriptsize {figure}" for figure in figures]
        yield _tex_row([escape(name), *figures])
    yield from (r"\bottomrule", r"\end{tabular}}", _FIT)


def _latex(table: Table, legend: Legend) -> str:
    """A page is taller than it is wide, so measures run down it. The last band has the tests."""
    bands = []
    for start in range(0, len(table.lines), _BAND):
        tests = table.tests if start + _BAND >= len(table.lines) else {}
        band = table._replace(lines=table.lines[start : start + _BAND], tests=tests)
        bands.append(across(band, "beside" if len(table.lines) < 3 else "beneath", 10))
    return _latex_of(bands, [verdict(table)] if table.tests else [], legend)


def _latex_of(sections: Sequence[Section], remarks: Sequence[str], legend: Legend) -> str:
    body = [line for section in sections for line in _tabular(section)]
    body += [r"\scriptsize\raggedright\noindent", *map(escape, remarks)]
    body += [
        rf"\textbf{{{escape(term)}}}: {escape(_stopped(text))}" for term, text in legend.items()
    ]
    text = "\n".join(body)
    needs = r"% Needs \usepackage{booktabs,graphicx}. \input it, in a table environment or not."
    opening = r"\par\smallskip\begingroup\footnotesize\setlength{\tabcolsep}{4pt}"
    return "\n".join([needs, opening, *definitions(text), text, r"\par\endgroup", ""])


def _stopped(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."


def _plain(text: str) -> str:
    """Markdown that shows this text. An underscore inside a word is no markup."""
    marks = r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\."
    return re.sub(marks, r"\\\g<0>", " ".join(text.split()))


def _markdown(table: Table, legend: Legend) -> str:
    return _markdown_of(down(table), [verdict(table)] if table.tests else [], legend)


def _markdown_of(section: Section, remarks: Sequence[str], legend: Legend) -> str:
    headings, rows, textual = section
    rule = [":--" if k in textual else "--:" for k in range(len(headings))]
    cells = [[_plain(c) if k in textual else c for k, c in enumerate(row)] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in (map(_plain, headings), rule, *cells)]
    lines += [line for remark in remarks for line in ("", _plain(remark))]
    lines += ["", *(f"- **{_plain(term)}**: {_plain(text)}" for term, text in legend.items())]
    return "\n".join([*lines, ""])


def _csv(table: Table, _: Legend) -> str:
    """A row for each group. A measure's test is the same in every row."""
    names, tested = [f"{table.per}s"], list[list[Any]]()
    for column in table.columns:
        ends = ["", "_low", "_high", "_of"]
        tested.append([])
        if test := table.tests.get(column.name):
            effect = test.get("effect", {}).get("size")
            ends += ["_test", "_p", "_p_adjusted", "_effect"]
            tested[-1] += [test["test"] or test["why"], test["p"], test["p_adjusted"], effect]
        names += [column.name + end for end in ends]
    rows: list[list[Any]] = [[*(f"field.{f}" if f in names else f for f in table.fields), *names]]
    for line in table.lines:
        rows.append([*line.values, line.rows])
        for cell, results in zip(line.cells, tested, strict=True):
            rows[-1] += [*(cell or (None, None, None, 0)), *results]
    return _csv_of(rows)


def _csv_of(rows: Sequence[Sequence[Any]]) -> str:
    csv.writer(file := io.StringIO()).writerows(map(guarded, row) for row in rows)
    return file.getvalue()


_FORMATS = {".tex": _latex, ".md": _markdown, ".csv": _csv}


def table_format(path: PathLike) -> Callable[[Table, Legend], str]:
    if (suffix := Path(path).suffix.lower()) not in _FORMATS:
        message = f"cannot tell a table's format from {path}"
        raise InputError(message, hint="end it with .tex, .md or .csv")
    return _FORMATS[suffix]


def changes_text(summary: Figures, measures: Legend, path: PathLike) -> str:
    """As the file's extension asks."""
    if not (changes := summary["baseline"]):
        raise InputError("no dialogue has a partner in the baseline, so there is no table to write")
    if (suffix := Path(path).suffix.lower()) == ".csv":
        rows = [[name, *(change[k] for k in _KEYS)] for name, change in changes.items()]
        return _csv_of([["measure", *_KEYS], *rows])
    section = against.changes(summary)
    legend = against.legend([section], measures)
    return (
        _latex_of([section], [], legend) if suffix == ".tex" else _markdown_of(section, [], legend)
    )
