"""The table of groups as text: either way round, and in the fullest form that fits a width."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..syntax.wording import clipped, counted, listing, width
from .groups import ALIKE, FEW, LEVEL, NONE, Cell, Column, Line, Table

MAX_GROUPS = 30
_SIGNS = {"Cramér's V": "V", "eta squared": "η²"}


class Section(NamedTuple):
    """A table. The columns that are not `textual` hold figures. A heading may have many lines."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    textual: Sequence[int] = (0,)


def _figure(value: float, column: Column) -> str:
    if column.is_rate:  # only all and none are shown as 100 and 0
        near = 0 < value <= 0.005 or 0.995 <= value < 1
        return f"{min(max(100 * value, 0.1), 99.9):.1f}" if near else f"{100 * value:.0f}"
    if 100 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return f"{value:#.{2 if abs(value) < 1 else 3}g}".rstrip(".") if value else "0"


def _value(cell: Cell | None, column: Column) -> str:
    return "–" if cell is None else _figure(cell.value, column) + "%" * column.is_rate


def _ends(cell: Cell | None, column: Column) -> str:
    if cell is None or cell.low is None or cell.high is None:
        return ""
    return f"[{_figure(cell.low, column)}, {_figure(cell.high, column)}]"


def _both(cell: Cell | None, column: Column) -> str:
    return f"{_value(cell, column)} {_ends(cell, column)}".rstrip()


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _tested(table: Table, column: Column) -> list[str]:
    """The test's p, and the size of the effect."""
    if not table.tests:
        return []
    if not (test := table.tests[column.name])["test"]:
        return [test["why"], ""]
    p, effect = test["p_adjusted"], test["effect"]
    marks = "*" * test["differ"] + "†" * bool(test["left_out"])
    return [p_value(p) + marks, f"{_SIGNS[effect['name']]} {effect['size']:.2f}"]


def _names(line: Line) -> list[str]:
    return [re.sub(r"[\r\n]+", " ", value) or NONE for value in line.values] or ["all"]


def _wrapped(name: str, most: int) -> str:
    """Broken only after a space, hyphen, slash or underscore."""
    lines = [""]
    for piece in re.split(r"(?<=[-_/ ])", name):
        if lines[-1] and width(lines[-1] + piece) > most:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def across(table: Table, intervals: str = "beside", wrap: int | None = None) -> Section:
    """A column for each group. `intervals` are `beside` the figures, `beneath` them, or `none`."""

    def heading(line: Line) -> str:
        return "\n".join(_wrapped(name, wrap) if wrap else name for name in _names(line))

    tests = ["p", "effect"] if table.tests else []
    blank, show = [""] * len(tests), _both if intervals == "beside" else _value
    rows = [[f"{table.per}s", *(f"{line.rows:,}" for line in table.lines), *blank]]
    for k, column in enumerate(table.columns):
        cells = [line.cells[k] for line in table.lines]
        rows.append([column.name, *(show(c, column) for c in cells), *_tested(table, column)])
        if intervals == "beneath":
            rows.append(["", *(_ends(cell, column) for cell in cells), *blank])
    return Section(["\n".join(table.fields), *map(heading, table.lines), *tests], rows)


def down(table: Table, *, intervals: bool = True) -> Section:
    """A row for each group, and then two for the tests."""
    fields, show = list(table.fields) or [""], _both if intervals else _value
    rows = [
        [*_names(line), f"{line.rows:,}", *map(show, line.cells, table.columns)]
        for line in table.lines
    ]
    for k, name in enumerate(("p", "effect") if table.tests else ()):
        rows.append([name, *[""] * len(fields), *(_tested(table, c)[k] for c in table.columns)])
    headings = [*fields, f"{table.per}s", *(column.name for column in table.columns)]
    return Section(headings, rows, range(len(fields)))


def _width(section: Section) -> int:
    columns = zip(section.headings, *section.rows, strict=True)
    return sum(max(map(width, "\n".join(column).split("\n"))) + 2 for column in columns) - 2


def fitted(table: Table, room: int) -> tuple[list[Section], dict[str, str]]:
    """The table, with a key if it needs one; and the legend's words for what was left out."""
    rest = "no room here; --table FILE has them"
    for intervals in "beside", "beneath", "none":
        for wrap in (None, 10) if len(table.lines) <= MAX_GROUPS else ():
            if _width(section := across(table, intervals, wrap)) <= room:
                return [section], {"intervals": rest} if intervals == "none" else {}
    from string import ascii_uppercase

    if len(table.lines) <= len(ascii_uppercase):
        pairs = list(zip(ascii_uppercase, table.lines, strict=False))
        lettered = [line._replace(values=[letter]) for letter, line in pairs]
        if (
            _width(section := across(table._replace(fields=["group"], lines=lettered), "none"))
            <= room
        ):
            names = [[letter, ", ".join(_names(line))] for letter, line in pairs]
            key = Section(("group", ", ".join(table.fields)), names, (0, 1))
            return [key, section], {"intervals": rest}
    return _part(table, room, rest)


def _part(table: Table, room: int, rest: str) -> tuple[list[Section], dict[str, str]]:
    """The largest groups, and as many of the first measures as fit."""
    largest = sorted(table.lines, key=lambda line: -line.rows)[:MAX_GROUPS]
    most = max(8, room * 2 // 3 // len(table.fields))
    lines = [
        line._replace(values=[clipped(value, most) for value in line.values])
        for line in sorted(largest, key=lambda line: tuple(line.values))
    ]
    count = len(table.columns)
    while True:
        shown = table._replace(lines=lines, columns=table.columns[:count])
        if _width(section := down(shown, intervals=False)) <= room or count <= 1:
            break
        count -= 1
    hidden = {"measure": len(table.columns) - count, "group": len(table.lines) - len(lines)}
    more = [counted(n, f"more {what}") for what, n in hidden.items() if n]
    missing = listing(["intervals", *more])
    return [section], {"not shown": f"{missing}: {rest}"}


def verdict(table: Table) -> str:
    """Whether the groups differ, in a sentence."""
    tested = {name: test for name, test in table.tests.items() if test["test"]}
    if differing := [name for name, test in tested.items() if test["differ"]]:
        among = counted(len(tested), "measure")
        return f"The groups differ on {listing(differing)}, of {among} tested."
    if tested:
        among = counted(len(tested), "measure")
        return f"No difference shows on {among} tested. That does not prove the groups alike."
    return "Nothing was tested: the groups are too few, too small, or all alike."


def _which(columns: Sequence[Column], kinds: Mapping[str, Sequence[Column]]) -> str:
    """The measures that had one test, by their kind unless others of that kind had another."""
    is_rate = columns[0].is_rate
    if sum(others[0].is_rate == is_rate for others in kinds.values()) > 1:
        return listing(column.name for column in columns)
    return "rates" if is_rate else "means"


def notes(table: Table) -> Iterator[tuple[str, str]]:
    """How to read the figures and the tests."""
    yield "[a, b]", "the 95% interval" + ", clustered by dialogue" * (table.per == "agent")
    tests = [test for test in table.tests.values() if test["test"]]
    kinds: dict[str, list[Column]] = {}
    for column in table.columns:
        if name := table.tests.get(column.name, {}).get("test"):
            kinds.setdefault(name, []).append(column)
    if tests:
        used = "; ".join(f"{name} for {_which(of, kinds)}" for name, of in kinds.items())
        used += "; clustered by dialogue" * (table.per == "agent")
        yield "p", f"{used}; Holm-adjusted for {counted(len(tests), 'test')}"
    effects = {test["effect"]["name"] for test in tests}
    whys = {test.get("why") for test in table.tests.values()}
    for shown, term, text in (
        (any(t["differ"] for t in tests), "*", f"the groups differ: p is under {LEVEL}"),
        (any(t["left_out"] for t in tests), "†", "tested without the groups that are too small"),
        ("Cramér's V" in effects, "V", "Cramér's V, from 0 (same rates) to 1 (wholly apart)"),
        ("eta squared" in effects, "η²", "the share of the variation that lies between groups"),
        (FEW in whys, FEW, "not tested: too few dialogues, or too few with the rarer answer"),
        (ALIKE in whys, ALIKE, "not tested: every row has the same value"),
        (any(None in line.cells for line in table.lines), "–", "no row of the group has this"),
    ):
        if shown:
            yield term, text
