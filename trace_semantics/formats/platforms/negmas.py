"""Runs saved by NegMAS (Mohammad, Nakadai and Greenwald): a trace, with YAML files beside it."""

import ast
import csv
import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ...deals.proposal import Issues
from ...deals.utility.expression import Formula
from ...dialogue import Transcript
from ...syntax import InputError, Place
from ..source import MAX_BYTES, Entry, Reading, Source, expecting
from .negmas_run import ENDINGS, Negotiator, Offer, terms_of, transcript
from .negmas_utilities import expressed, issues_of, kind, reserved
from .profiles import Recorded, agrees, constant, formula

Row = dict[str, Any]

_FULL = ("relative_time", "step", "negotiator", "offer", "responses", "state")
_COLUMNS = (*_FULL, "time", "text", "data")
_UUID = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
_BROKEN = (OSError, EOFError, ValueError, zlib.error, csv.Error)


def _extra(module: str, source: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        message = f"reading this needs {module.partition('.')[0]}"
        raise InputError(message, Place(source), "pip install 'trace-semantics[negmas]'") from None


def recognises(source: Source) -> bool:
    try:
        if source.suffix == ".parquet":
            names = _extra("pyarrow.parquet", str(source.path)).read_schema(source.path).names
        elif source.suffix == ".gz":
            with gzip.open(source.path, "rt", encoding="utf-8-sig") as file:
                names = next(csv.reader([file.readline(2**16)]))
        elif "negotiator" in source.head and not source.is_json:
            names = next(csv.reader([source.head.partition("\n")[0]]))
        else:
            return False
    except InputError:
        raise
    except _BROKEN:
        return _in_run_folder(source)  # so that `read` says what is wrong with it
    return set(_FULL) <= set(names) or _in_run_folder(source)


def _in_run_folder(source: Source) -> bool:
    return source.path.name.startswith("trace.") and source.path.with_name("run_info.yaml").exists()


def _rows(source: Source) -> list[Row]:
    try:
        if source.suffix == ".parquet":
            with _extra("pyarrow.parquet", str(source.path)).ParquetFile(source.path) as file:
                return list(file.read(use_threads=False).to_pylist())
        if source.suffix == ".gz":
            with gzip.open(source.path, "rt", encoding="utf-8-sig") as file:
                if len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                    raise source.error(f"this unpacks to over {MAX_BYTES // 2**20} MB, the limit")
        else:
            text = source.text
        rows = csv.DictReader(io.StringIO(text.lstrip()), strict=True)
        if not {"negotiator", "offer"} <= set(rows.fieldnames or ()):
            hint = "keep the header and the commas that NegMAS writes by default"
            raise source.error("this NegMAS trace has no columns negotiator and offer", hint)
        return [row for row in rows if any(str(cell or "").strip() for cell in row.values())]
    except InputError:
        raise
    except _BROKEN as error:
        raise source.error(f"this NegMAS trace cannot be read: {error}") from None


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    folder, beside = source.path.parent, list[Path]()
    if source.path.name.startswith("trace."):
        beside = [folder / "config.yaml", folder / "outcome_stats.yaml"]
        beside += sorted(folder.glob("scenario/*.yml"))
    texts = {path: Source(path).text for path in beside if path.is_file()}
    id = source.id.removesuffix(".csv")
    yield Entry(id, str(source.path), partial(_saved, _rows(source), texts, id, str(source.path)))


@cache
def _loader(yaml: Any) -> Any:
    """The safe loader, but lists are tuples, since outcomes are keys. Python objects are unread."""
    loader: Any = type("Loader", (yaml.SafeLoader,), {})
    python = "tag:yaml.org,2002:python/"
    for tag in f"{python}tuple", "tag:yaml.org,2002:seq":
        loader.add_constructor(tag, lambda me, node: tuple(me.construct_sequence(node, True)))
    loader.add_multi_constructor(python, lambda *_: ...)
    return loader


def _yaml(path: Path, text: str) -> Any:
    yaml = _extra("yaml", str(path))
    try:
        return yaml.load(text, _loader(yaml))
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = Place(str(path), mark.line + 1 if mark else None)
        raise InputError(f"this is not valid YAML: {problem}", place) from None


def _outcome(cell: Any) -> Any:
    """An offer from its repr, in which NumPy writes 3 as `np.int64(3)`."""
    if not isinstance(cell, str) or not cell.strip():
        return cell or None
    try:
        tree = ast.parse(cell.strip(), mode="eval").body
        if isinstance(tree, ast.Tuple | ast.List):
            tree.elts = [e.args[0] if _is_numpy(e) else e for e in tree.elts]  # type: ignore[attr-defined]
        return ast.literal_eval(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"the offer {cell:.60} is not a tuple of values") from None


def _is_numpy(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).startswith("np.")


def _saved(rows: list[Row], texts: Mapping[Path, str], id: str, source: str) -> Transcript:
    files = {path.name: _yaml(path, text) for path, text in texts.items()}
    with expecting("this NegMAS run", source):
        config, stats = files.pop("config.yaml", {}), files.pop("outcome_stats.yaml", {})
        space = next((file for file in files.values() if "issues" in file), None)
        ufuns = {name[:-4]: file for name, file in files.items() if "reserved_value" in file}
        issues = issues_of(space)
        if any(None in row or row.get("state", "") is None for row in rows):
            raise InputError("a row has too few or too many cells")
        offers = [
            Offer(
                row["negotiator"], terms_of(_outcome(row["offer"]), issues), row.get("text") or ""
            )
            for row in rows
        ]
        columns = [name for name in rows[0] if name and name not in _COLUMNS] if rows else []
        speakers = [offer.negotiator for offer in offers]
        ids = config.get("negotiator_ids") or list(dict.fromkeys(columns + speakers))
        for stranger in set(speakers).difference(ids):
            raise InputError(f"{stranger!r} is not a negotiator in config.yaml")
        names = config.get("negotiator_names") or [_UUID.sub("", each) for each in ids]
        models = config.get("negotiator_types") or [""] * len(ids)
        deal = terms_of(stats.get("agreement"), issues)
        recorded = list[Recorded]()
        for each, final in zip(ids, stats.get("utilities") or [None] * len(ids), strict=True):
            cells = [(o.terms, row.get(each)) for o, row in zip(offers, rows, strict=True)]
            given = [(t, float(u)) for t, u in [*cells, (deal, final)] if t and u not in (None, "")]
            recorded.append({terms: u for terms, u in given if not math.isnan(u)})
        profiles = _profiles(names, recorded, ufuns, space, issues)
        people = zip(ids, names, models, profiles, strict=True)
        negotiators = {i: Negotiator(str(name), str(model), *p) for i, name, model, p in people}
        last = rows[-1] if rows else {}
        ending = "agreement" if deal else _ending(stats, last)
        if deal and (not offers or offers[-1].terms != deal):
            raise InputError("the trace does not end with the agreement in outcome_stats.yaml")
        if ending and offers and not offers[-1].terms and not offers[-1].text:
            offers.pop()  # NegMAS blanks the last offer of a run with no agreement
        answers = last.get("responses")
        absent = [i for i in ids if answers and i != speakers[-1] and repr(i) not in answers]
        return transcript(negotiators, issues, offers, ending, absent, id, source)


def _ending(stats: Mapping[str, Any], last: Row) -> str:
    state = last.get("state", "continuing")
    if state not in ("continuing", "agreement", "ended", *ENDINGS.values()):
        raise InputError(f"{state!r} is not a state of a negotiation")
    flagged = (word for flag, word in ENDINGS.items() if stats.get(flag))
    return next(flagged, "" if state == "continuing" else state)


def _profiles(
    names: Sequence[str],
    recorded: list[Recorded],
    ufuns: Mapping[str, Any],
    space: Any,
    issues: Issues,
) -> Iterator[tuple[Formula | str, Formula | str]]:
    """Each negotiator's utility and no-deal value.

    Nothing that is saved says whose each file is, so the recorded utilities decide, then the name.
    """
    utilities = {file: expressed(ufun, space, issues) for file, ufun in ufuns.items()}
    exact = [
        [
            file
            for file, u in utilities.items()
            if seen and not isinstance(u, str) and agrees(u, seen)
        ]
        for seen in recorded
    ]
    taken = {files[0] for files in exact if len(files) == 1}
    for position, (name, seen, files) in enumerate(zip(names, recorded, exact, strict=True)):
        fits = {file: utilities[file] for file in files}
        if not fits:
            fits = {
                f: _biased(ufuns[f], u, seen, issues)
                for f, u in utilities.items()
                if f not in taken
            }
            if len(seen) > 1:
                fits = {f: u for f, u in fits.items() if not isinstance(u, str)} or fits
        labels = (str(name), str(position), f"{position}_{name}")
        fits = {file: u for file, u in fits.items() if file in labels} or fits
        unsure = "the run records no utility to confirm its scale"
        found = [(u, reserved(ufuns[file]) if seen else unsure) for file, u in fits.items()]
        hopeless = all(isinstance(u, str) for u in fits.values())
        if found and (hopeless or all(other == found[0] for other in found)):
            yield found[0]
        else:
            yield "nothing shows which saved one it is" if fits else "it was not saved", ""


def _biased(ufun: Any, utility: Formula | str, seen: Recorded, issues: Issues) -> Formula | str:
    """NegMAS saves a linear additive utility without its bias, which the records give back."""
    if isinstance(utility, str) or not seen:
        return utility
    if kind(ufun) == "LinearAdditiveUtilityFunction" and all(map(math.isfinite, seen.values())):
        terms, recorded = next(iter(seen.items()))
        bias = round(recorded - float(utility(terms.values, 0)), 12)
        if agrees(shifted := formula(f"{utility.text} + {constant(bias)}", issues), seen):
            return shifted
    return "the saved one does not give the utilities that the trace records"
