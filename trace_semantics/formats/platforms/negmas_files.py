"""The files that NegMAS writes: tables, YAML, and the folders of a run and of a tournament."""

import ast
import csv
import gzip
import io
import json
import math
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...syntax import InputError, Place
from ..format import expecting
from ..source import MAX_BYTES, Source, extra

Row = dict[str, Any]

_TABLES = ("details", "all_scores", "scores", "type_scores")
_ENDS = (".parquet", ".csv", ".csv.gz")
_LITERALS = (
    *("agreement", "broken", "timedout", "has_error", "left_negotiators", "reserved_values"),
    *("utilities", "negotiator_ids", "negotiator_names", "negotiator_types"),
)


@contextmanager
def _unpacking(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, EOFError, ValueError, zlib.error, csv.Error) as error:
        raise source.error(f"this NegMAS table cannot be read: {error}") from None


def header(source: Source) -> list[str]:
    if source.packing == "Parquet":
        extra("pyarrow.parquet", "negmas", str(source.path))
        return list(source.columns)
    with _unpacking(source):
        if source.packing == "gzip":
            with gzip.open(source.file, "rt", encoding="utf-8-sig") as file:
                line = next(filter(str.strip, iter(lambda: file.readline(MAX_BYTES), "")), "")
        else:
            line = "" if source.is_json else source.head.lstrip().partition("\n")[0]
        return next(csv.reader([line])) if "negotiator" in line else []


def rows_of(source: Source) -> list[Row]:
    if source.packing == "Parquet":
        return [row for _, row in source.records()]
    with _unpacking(source):
        if source.packing == "gzip":
            with gzip.open(source.file, "rt", encoding="utf-8-sig") as file:
                if len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                    raise source.error(f"this unpacks to over {MAX_BYTES // 2**20} MB, the limit")
        else:
            text = source.text
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        rows = csv.DictReader(io.StringIO(text.lstrip()), strict=True)
        return [row for row in rows if any(str(cell or "").strip() for cell in row.values())]


@cache
def _loader(yaml: Any) -> Any:
    """The safe loader, but lists are tuples, since outcomes are keys. Python objects are unread."""
    loader: Any = type("Loader", (yaml.SafeLoader,), {})
    python = "tag:yaml.org,2002:python/"
    for tag in f"{python}tuple", "tag:yaml.org,2002:seq":
        loader.add_constructor(tag, lambda me, node: tuple(me.construct_sequence(node, True)))
    loader.add_multi_constructor(python, lambda *_: ...)
    return loader


@lru_cache(maxsize=16)  # the runs of a tournament share their scenario
def parsed(path: Path, text: str) -> Any:
    yaml = extra("yaml", "negmas", str(path))
    try:
        return yaml.load(text, _loader(yaml))
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = Place(str(path), mark.line + 1 if mark else None)
        raise InputError(f"this is not valid YAML: {problem}", place) from None


class _Plain(ast.NodeTransformer):
    """Makes literals of `np.int64(3)`, `inf` and `nan`."""

    def visit_Call(self, node: ast.Call) -> Any:
        numpy = ast.unparse(node.func).startswith("np.") and node.args
        return self.visit(node.args[0]) if numpy else node

    def visit_Name(self, node: ast.Name) -> Any:
        floats = {"inf": math.inf, "nan": math.nan}
        return ast.Constant(floats[node.id]) if node.id in floats else node


def literal(cell: Any) -> Any:
    """A value that a table holds as JSON or as its repr."""
    if not isinstance(cell, str):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell.strip() or "null")
    try:
        return ast.literal_eval(_Plain().visit(ast.parse(cell.strip(), mode="eval")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"{cell:.60} is not a tuple of values") from None


def _is_tournament(folder: Path) -> bool:
    marks = ("config.yaml", "scores.csv", *(f"details{end}" for end in _ENDS))
    return os.path.isdir(folder / "negotiations") and any(os.path.exists(folder / m) for m in marks)


def is_side_file(source: Source) -> bool:
    path = Path(os.path.abspath(source.path))
    folder, (stem, _, end) = path.parent, path.name.partition(".")
    if path.name == "mechanism.json":
        return '"negmas.' in source.head or _is_tournament(folder.parent.parent)
    if stem in _TABLES and f".{end}" in _ENDS:
        return _is_tournament(folder) and os.path.isdir(folder / "scenarios")
    if folder.name == "results" and source.suffix == ".json":
        return _is_tournament(folder.parent) and '"negotiator_ids"' in source.head
    return folder.parent.name == "negotiator_behavior" and _is_tournament(folder.parent.parent)


class Beside(NamedTuple):
    """What is saved with a trace: the YAML of the run and its scenario, and a tournament's row."""

    texts: dict[Path, str]
    record: Row
    numbered: bool = True
    """Whether a utility file's number is its negotiator's place."""


def beside(source: Source, id: str) -> Beside:
    run, paths, record, numbered = source.path, list[Path](), Row(), True
    if run.name.startswith("trace."):
        run = run.parent
        paths = [run / "config.yaml", run / "outcome_stats.yaml", *run.glob("scenario/*.yml")]
    above = Path(os.path.abspath(run)).parent
    if above.name == "negotiations" and _is_tournament(top := above.parent):
        record = _record(top, id)
        fitting = (p.name for p in top.glob("scenarios/*") if id.startswith(f"{p.name}_"))
        scenario = os.path.basename(
            str(record.get("scenario") or max(fitting, key=len, default=""))
        )
        paths += (top / "scenarios" / scenario).glob("*.yml")
        # In rotating the utility functions, NegMAS renumbers those of the other rotations too.
        config = top / "config.yaml"
        numbered = config.is_file() and "\nrotate_ufuns: false" in Source(config).text
    return Beside({p: Source(p).text for p in sorted(paths) if p.is_file()}, record, numbered)


def _record(top: Path, id: str) -> Row:
    own = top / "results" / f"{id}.json"
    for path in filter(os.path.isfile, (own, *(top / f"details{end}" for end in _ENDS))):
        with expecting("this NegMAS tournament", str(path)):
            stat = path.stat()
            row = Source(own).json if path == own else _details(path, stat.st_mtime_ns).get(id, {})
            given = {key: literal(row[key]) for key in _LITERALS if key in row}
            return {**given, "scenario": row.get("scenario")}
    return {}


@lru_cache(maxsize=1)
def _details(path: Path, _modified: int) -> dict[str, Row]:
    """A tournament's rows, by the name that it gives each run's file."""
    named = {}
    for row in rows_of(Source(path)):
        parts = row["scenario"], *literal(row["partners"]), row["rep"], row["run_id"]
        kept = {key: row[key] for key in (*_LITERALS, "scenario") if key in row}
        named["_".join(map(str, parts))] = kept
    return named
