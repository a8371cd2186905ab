"""Runs saved by NegMAS (Mohammad, Nakadai and Greenwald): a trace, with YAML files beside it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ...deals.proposal import Terms
from ...dialogue import Transcript
from ...syntax import InputError
from ..format import Entry, Reading, expecting
from ..source import Source
from .negmas_files import Beside, Row, beside, header, is_side_file, literal, parsed, rows_of
from .negmas_owners import Evidence, profiles
from .negmas_run import ENDINGS, Close, Negotiator, Offer, terms_of, transcript
from .negmas_utilities import issues_of

_FULL = ("relative_time", "step", "negotiator", "offer", "responses", "state")
_COLUMNS = (*_FULL, "time", "text", "data")
_UUID = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")

accompanies = is_side_file


def recognises(source: Source) -> bool:
    if source.path.name.startswith("trace.") and source.path.with_name("run_info.yaml").exists():
        return True
    try:
        return set(_FULL) <= set(header(source))
    except InputError:
        if source.packing == "Parquet":
            raise
        return False


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    if not {"negotiator", "offer"} <= set(header(source)):
        hint = "keep the header and the commas that NegMAS writes by default"
        raise source.error("this NegMAS trace has no columns negotiator and offer", hint)
    id, name = source.id.removesuffix(".csv"), str(source.path)
    yield Entry(id, name, partial(_saved, rows_of(source), beside(source, id), id, name))


def _saved(rows: list[Row], saved: Beside, id: str, source: str) -> Transcript:
    files = {path.name: parsed(path, text) for path, text in saved.texts.items()}
    with expecting("this NegMAS run", source):
        facts = saved.record | files.pop("config.yaml", {}) | files.pop("outcome_stats.yaml", {})
        space = next((file for file in files.values() if "issues" in file), None)
        ufuns = {name[:-4]: file for name, file in files.items() if "reserved_value" in file}
        issues = issues_of(space)
        if any(None in row or row.get("state", "") is None for row in rows):
            raise InputError("a row has too few or too many cells")
        offers = [_offer(row, terms_of(literal(row["offer"]), issues)) for row in rows]
        columns = [name for name in rows[0] if name and name not in _COLUMNS] if rows else []
        speakers = [offer.negotiator for offer in offers]
        ids = facts.get("negotiator_ids") or list(dict.fromkeys(columns + speakers))
        for stranger in set(speakers).difference(ids):
            raise InputError(f"{stranger!r} is not a negotiator in config.yaml")
        names = facts.get("negotiator_names") or [_UUID.sub("", each) for each in ids]
        models = [m.rpartition(".")[2] for m in facts.get("negotiator_types") or [""] * len(ids)]
        deal = terms_of(facts.get("agreement"), issues)
        if deal and (not offers or offers[-1].terms != deal):
            raise InputError("the trace does not end with the agreement that the run records")
        evidence = list(_evidence(ids, names, rows, offers, facts, deal, saved.numbered))
        people = zip(ids, names, models, profiles(evidence, ufuns, space, issues), strict=True)
        negotiators = {i: Negotiator(str(name), model, p) for i, name, model, p in people}
        last = rows[-1] if rows else {}
        ending = "agreement" if deal else _ending(facts, last)
        close = Close(ending, offers[-1].step if offers else None)
        if ending == "agreement" and offers:
            blank = {i for i, each in zip(ids, evidence, strict=True) if not each.has_one}
            close = _agreement(close, ids, speakers, str(last.get("responses") or ""), facts, blank)
            offers[-1] = offers[-1]._replace(step=None)  # NegMAS gives it that of the agreement
        elif ending and offers and not offers[-1].terms and not offers[-1].text:
            offers.pop()  # NegMAS blanks the last offer of a run with no agreement
        times = [(_number(row.get("step")), _number(row.get("relative_time"))) for row in rows]
        relative = [(int(step), time) for step, time in times if step is not None and time]
        return transcript(negotiators, space, offers, close, relative, id, source)


def _number(cell: Any) -> float | None:
    return None if cell in (None, "") or math.isnan(found := float(cell)) else found


def _offer(row: Row, terms: Terms | None) -> Offer:
    step = _number(row.get("step"))
    return Offer(
        row["negotiator"], terms, row.get("text") or "", None if step is None else int(step)
    )


def _evidence(
    ids: Sequence[str],
    names: Sequence[str],
    rows: Sequence[Row],
    offers: Sequence[Offer],
    facts: Mapping[str, Any],
    deal: Terms | None,
    numbered: bool,
) -> Iterator[Evidence]:
    finals, floors = (facts.get(k) or [None] * len(ids) for k in ("utilities", "reserved_values"))
    place = 0  # among those that have a utility function
    for each, name, final, floor in zip(ids, names, finals, floors, strict=True):
        cells = [(offer.terms, row.get(each)) for offer, row in zip(offers, rows, strict=True)]
        cells += [(deal, final), (None, floor)]
        given = {terms: u for terms, cell in cells if (u := _number(cell)) is not None}
        has_one = bool(given) or not ((deal and "utilities" in facts) or (rows and each in rows[0]))
        places = (str(place), f"{place}_") if numbered else ()
        offered = {terms: u for terms, u in given.items() if terms}
        yield Evidence(has_one, offered, given.get(None), str(name), places)
        place += has_one


def _ending(facts: Mapping[str, Any], last: Row) -> str:
    state = last.get("state", "continuing")
    if state not in ("continuing", "agreement", "ended", *ENDINGS.values()):
        raise InputError(f"{state!r} is not a state of a negotiation")
    flagged = (word for flag, word in ENDINGS.items() if facts.get(flag))
    return next(flagged, "" if state == "continuing" else state)


def _agreement(
    close: Close,
    ids: Sequence[str],
    speakers: Sequence[str],
    responses: str,
    facts: Mapping[str, Any],
    blank: set[str],
) -> Close:
    """Who agreed. NegMAS gives their number rightly, but names whoever is next in turn."""
    single = facts.get("one_offer_per_step", (close.step or 0) >= len(speakers))
    offering_counts = facts.get("offering_is_accepting", repr(speakers[-1]) not in responses)
    close = close._replace(one_turn_a_step=single, proposer_accepts=not offering_counts)
    if facts.get("left_negotiators") is not None:
        return close._replace(left=frozenset(facts["left_negotiators"]))
    answers = sum(repr(each) in responses for each in ids)
    if not answers or (gone := len(ids) - answers - offering_counts) <= 0:
        return close
    others = [each for each in ids if each != speakers[-1]]
    # One who leaves loses a utility function that the mechanism gave it.
    if len(blank) == gone and speakers[-1] not in blank:
        return close._replace(left=frozenset(blank))
    return close._replace(unsure=tuple(others), stayed=len(others) - gone)
