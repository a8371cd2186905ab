"""Checking a model's answer against the issues and the message. None of it is taken on trust."""

import json
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from ...deals.proposal import RESERVED, Domain, Range, Terms, Value, show_value
from ...syntax import quote
from ...syntax.numbers import exact
from ..said import Said, Span, Topic, Turn
from .question import ACTS, BOUNDS, choices, label, ranges

_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")
_FORM = "its answer does not fit the schema"
_OUTSIDE = "its answer lies outside the declared issues"


class _Misfit(Exception):
    """Why a part of an answer cannot be used."""


def parsed(text: str) -> dict[str, Any] | None:
    """An answer's fields, with exact numbers; nothing if it is no answer at all."""
    try:
        data = json.loads(text, parse_float=exact, parse_int=exact)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) and data.keys() & {"statements", "move"} else None


def checked(text: str, turn: Turn, topic: Topic) -> tuple[list[Said], str]:
    """What passes, and why anything failed. No move is taken from an answer with a fault."""
    answer, found, fault = parsed(text) or {}, list[Said](), ""
    statements = answer.get("statements") or []
    for each in statements if isinstance(statements, list) else [None]:
        try:
            found.append(_stated(_fields(each), turn, topic))
        except _Misfit as misfit:
            fault = str(misfit)
    found = list({(said.statement, said.derived): said for said in found}.values())
    if turn.in_full and not fault and (move := answer.get("move", "absent")) is not None:
        try:
            found.append(_moved(_fields(move), turn, topic))
        except _Misfit as misfit:
            fault = str(misfit)
    return found, fault


def _fields(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _Misfit(_FORM)
    return data


def _name(given: Any, names: Collection[str], fault: str = _OUTSIDE) -> str:
    if not isinstance(given, str) or given not in names:
        raise _Misfit(fault)
    return given


def _value(given: Any, domain: Domain) -> Value:
    if isinstance(domain, tuple) and isinstance(given, str):
        labels = {label(value): value for value in domain}
        return labels[_name(given, labels)]
    if isinstance(given, bool) or not isinstance(given, int | Fraction) or given not in domain:
        raise _Misfit(_OUTSIDE)
    return given


def _stated(fields: dict[str, Any], turn: Turn, topic: Topic) -> Said:
    if not isinstance(implied := fields.get("implied"), bool):
        raise _Misfit(_FORM)
    span = _span(fields.get("quote"), turn.text)
    return Said("state", span, statement=_statement(fields, topic), derived=implied)


def _statement(fields: dict[str, Any], topic: Topic) -> str:
    """It is written from declared names and checked numbers alone, so it always parses."""
    kind = _name(fields.get("kind"), ("priority", "preference", "limit"), _FORM)
    if kind == "limit":
        issue = _name(fields.get("issue"), numeric := ranges(topic))
        sign = BOUNDS[_name(fields.get("bound"), BOUNDS, _FORM)]
        amount = _value(fields.get("amount"), numeric[issue])
        return f"limit {quote(issue)} {sign} {show_value(amount)}"
    if kind == "priority":
        items = (_name(fields.get(side), topic.items) for side in ("more", "less"))
        better, worse = (quote(item, RESERVED) for item in items)
    else:
        issue = _name(fields.get("issue"), listed := choices(topic))
        values = (_value(fields.get(side), listed[issue]) for side in ("better", "worse"))
        better, worse = (repr(Terms({issue: value})) for value in values)
    if better == worse:
        raise _Misfit("it ranks something above itself")
    return f"prefer {better} over {worse}"


def _moved(fields: dict[str, Any], turn: Turn, topic: Topic) -> Said:
    act: Any = _name(fields.get("act"), ACTS, _FORM)
    span = _span(fields.get("quote"), turn.text)
    if act == "unclear":
        return Said("unread", span)
    if act in ("reject", "withdraw"):
        return Said(act, span)
    terms = _terms(_fields(fields.get("terms") or {}), topic)
    if act == "propose" and not terms:
        raise _Misfit("it found an offer with no terms")
    return Said(act, span, terms)


def _terms(given: dict[str, Any], topic: Topic) -> dict[str, Value]:
    issues, terms = dict(topic.issues), dict[str, Value]()
    for issue, value in given.items():
        domain = issues[_name(issue, issues)]
        if value is not None and issue in topic.items and isinstance(domain, Range):
            value = _firsts_units(_fields(value), domain, topic)
        if value is not None:
            terms[issue] = _value(value, domain)
    return {issue: terms[issue] for issue in issues if issue in terms}


def _firsts_units(shares: dict[str, Any], domain: Range, topic: Topic) -> Value | None:
    """What the first agent gets, if either's share is given. Two shares must make up the whole."""
    found = set[Value]()
    for agent, given in shares.items():
        first = _name(agent, topic.agents) == topic.agents[0]
        if given is not None:
            units = _value(given, domain)
            found.add(units if first else domain.high - given)
    if len(found) > 1:
        raise _Misfit("its shares of an item do not add up")
    return next(iter(found), None)


def _span(quoted: Any, text: str) -> Span:
    """Where a quotation stands. Case, spacing and the shape of quotation marks may differ."""
    if isinstance(quoted, str) and (quoted := quoted.strip()):
        if (start := text.find(quoted)) >= 0 and _is_whole(text, start, start + len(quoted)):
            return start, start + len(quoted)
        (within, places), (wanted, _) = _folded(text), _folded(quoted)
        at = -1
        while (at := within.find(wanted, at + 1)) >= 0:
            if _is_whole(text, *(span := (places[at], places[at + len(wanted) - 1] + 1))):
                return span
    raise _Misfit("what it quotes is not in the message")


def _folded(text: str) -> tuple[str, list[int]]:
    """The text in lower case with no spaces, and the place that each character came from."""
    places = [place for place, letter in enumerate(text) if not letter.isspace()]
    return "".join(text[place].lower()[0] for place in places).translate(_PLAIN), places


def _is_whole(text: str, start: int, end: int) -> bool:
    """`$50` is not in `$500`, nor `deal` in `ideal`. Scripts without spaces may be cut anywhere."""
    cuts = (text[at - 1 : at + 1] for at in (start, end) if 0 < at < len(text))
    return not any(cut.isdecimal() or (cut.isascii() and cut.isalpha()) for cut in cuts)
