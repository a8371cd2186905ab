"""A table in the DOT language: one node, whose label holds the cells and the legend."""

from collections.abc import Iterable
from functools import partial

from ..viewing import Cell, Table
from . import style
from .dot import legend, titled
from .text import label, row, wrap

_RULE = style.PANEL["color"]
_KEYS_IN_A_LINE = 2


def table_to_dot(view: Table) -> str:
    """Short rows are filled out with empty cells."""
    across = max(1, len(view.headings), *map(len, view.rows))
    headings = (*view.headings, *[""] * (across - len(view.headings)))
    rows = [map(_heading, headings)]
    cell = partial(_cell, flush=view.flush)
    rows += [map(cell, (*cells, *[Cell()] * (across - len(cells)))) for cells in view.rows]
    parts = [_grid(rows, f'cellborder="1" cellspacing="0" color="{_RULE}"')]
    used = legend(view.legend, [cell for cells in view.rows for cell in cells])
    if keys := [_key(name, meaning) for name, meaning in used.items()]:
        lines = (keys[at : at + _KEYS_IN_A_LINE] for at in range(0, len(keys), _KEYS_IN_A_LINE))
        parts.append(_grid(lines, 'cellspacing="4"'))
    whole = _grid(([f"<td>{part}</td>"] for part in parts), 'cellspacing="0"')
    graph = titled(view.title, view.note)
    graph.node("table", f"<{whole}>", shape="plaintext", style="", margin="0")
    return str(graph.source)


def _grid(rows: Iterable[Iterable[str]], attributes: str) -> str:
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table border="0" cellpadding="4" {attributes}>{body}</table>'


def _box(lines: list[str], size: int, fill: str, bold: bool, flush: bool = False) -> str:
    text = label(row(lines, size, style.INK, bold=bold))[1:-1]
    if flush:
        text = text.replace("<td>", '<td align="left" balign="left">')
    return f'<td bgcolor="{fill}">{text}</td>'


def _heading(text: str) -> str:
    return _box(wrap(text, 24, 5), 12, "#eef1f5", bold=True)


def _cell(cell: Cell, size: int = 12, columns: int = 44, flush: bool = False) -> str:
    fill = style.node(cell.style).get("fillcolor") if cell.style != "dot" else None
    text = f"{style.SIGNS[cell.style]} {cell.text}".strip()
    return _box(
        wrap(text, 64, 8) if cell.whole else wrap(text, columns, 4 + 2 * min(text.count("\n"), 16)),
        size,
        fill or "white",
        cell.new,
        flush,
    )


def _key(name: str, meaning: str) -> str:
    return _cell(Cell(meaning, new=True) if name == "new" else Cell(meaning, name), 11, 60)
