"""What a table's cell or a chat's tag holds: a number, a name, an act or a move's content."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from ..deals.language.moves import DealLanguage
from ..deals.language.setup import Setup
from ..deals.notation import observed, to_value
from ..deals.proposal import Domain, Issues, Terms, Value
from ..dialogue import Language, Move
from ..syntax import InputError, Scanner, suggestion
from ..syntax.numbers import numeral
from .amounts import UNMARKED, Marks, amount, mentions_money

PROPOSING = ("propose", "accept", "reject")

_EMPTY = "(empty)"
_MISSING = re.compile(r"n/a|nan|[-+]?inf(?:inity)?|#[a-z/0]+[!?]|#n/a", re.I)
_PAIRS = re.compile(r"[\w-]+\s*=")
_LIMIT = re.compile(r"([^<>≤≥]+)([<>]=|[≤≥])(.+)")


def text_of(cell: Any) -> str:
    """A cell as text, with nothing for a missing value."""
    if isinstance(cell, str):
        return normalize("NFC", cell.strip())
    return "" if cell is None or cell != cell else json.dumps(cell, ensure_ascii=False)


def _is_blank(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell is None or cell != cell


def folded(name: str) -> str:
    """A header, act or field's name, as it is compared."""
    return " ".join(text_of(name).casefold().split())


def value(cell: Any, marks: Marks = UNMARKED, domain: Domain | None = None) -> Value:
    """A number, or else a name.

    >>> value("$1,200.50"), value("72,5"), value("express")
    (Fraction(2401, 2), Fraction(145, 2), 'express')
    """
    if not isinstance(cell, str):
        return to_value(cell)
    text = text_of(cell)
    if isinstance(domain, tuple) and text in domain:
        return text
    return text if (number := amount(text, marks, domain)) is None else number


def datum(cell: Any, marks: Marks) -> str:
    """A field's text. A number written with a decimal comma in mind is put in our own form."""
    if isinstance(cell, str) and (
        (marks.commas and "," in cell) or (marks.decimal and re.search(r"[.,]\d{3}", cell))
    ):
        with suppress(InputError):
            number = amount(text_of(cell), marks)
            if number is not None and (marks.decimal == "," or "," in cell):
                return numeral(number)
    return text_of(cell)


def issues_of(language: Language) -> Issues:
    return deals.setup.issues if (deals := language.part(DealLanguage)) else {}


def issue_value(issue: str, cell: Any, issues: Issues, marks: Marks = UNMARKED) -> Value:
    """An issue's value. It may lie outside the issue's domain, and so make a stray offer."""
    found = value(cell, marks, domain := issues.get(issue))
    if domain is None and isinstance(found, str) and _MISSING.fullmatch(found):
        raise InputError(f"{found} is no value", hint="if it is a name, declare the issue")
    return found


def offer(given: Mapping[str, Value], issues: Issues) -> Terms:
    """An offer from the values that it has. One with none still takes the place of the last."""
    if not given and not issues:
        raise InputError("this proposal is empty")
    return observed(given or dict.fromkeys(issues, _EMPTY), issues)


def amounts_as_names(language: Language, moves: Sequence[Move]) -> Iterator[str]:
    """A warning for money that could not be read, where no declared issue would notice."""
    if not (deals := language.part(DealLanguage)) or deals.setup.issues:
        return
    for move in filter(deals.owns, moves):
        parts = move.content.values.values() if isinstance(move.content, Terms) else [move.content]
        for part in parts:
            if isinstance(part, str) and not part.isalpha() and mentions_money(part):
                yield f"at time {move.time}, {part!r} counts as a name, and not as an amount"
                return


def act_named(name: str, language: Language, acts: Sequence[tuple[str, str]]) -> str:
    """Our name for an act. A pair in `acts` may be written either way round."""
    act = name if not acts and name in language.acts else folded(name)
    for theirs, ours in ((folded(a), folded(b)) for a, b in acts):
        # `limit` is a later act, and logs had their own by that name before.
        if (ours == "limit" or ours not in language.acts) and theirs in language.acts:
            theirs, ours = ours, theirs
        if theirs == act:
            act = ours
            break
    if act not in language.acts:
        hint = f"{suggestion(act, language.acts)}; --acts THEIRS=OURS maps other names"
        raise InputError(f"{act or 'an empty cell'} is not an act of {language.name}", hint=hint)
    return act


def written(language: Language, act: str, text: str) -> Any:
    """Content in the syntax of a transcript, in which an offer may be stray."""
    if not isinstance(language, DealLanguage):
        return language.content(act, text or None)
    try:  # its own `content` takes text for a plain name
        return Language.content(language, act, text or None)
    except InputError:
        with suppress(InputError):
            free = Language.content(replace(language, setup=Setup()), act, text or None)
            sides = [_under(language, side) for side in (free if act == "prefer" else [free])]
            if act != "prefer" or not _are_partial(language, sides):
                return tuple(sides) if act == "prefer" else sides[0]
        raise


def _are_partial(language: Language, sides: Sequence[Any]) -> bool:
    """Whether the sides of a `prefer` name only some issues, and so are no stray offers."""
    issues = issues_of(language).keys()
    return all(isinstance(side, Terms) and side.values.keys() < issues for side in sides)


def preference(language: DealLanguage, less: Any, more: Any, marks: Marks) -> Any:
    """The content of a `prefer` whose sides are given apart."""
    if all(isinstance(side, str) and side in language.setup.items for side in (less, more)):
        return language.content("prefer", (less, more))
    sides = tuple(content(language, "propose", side, marks) for side in (less, more))
    if _are_partial(language, sides):
        return language.content("prefer", [side.values for side in sides])
    return sides


def _under(language: DealLanguage, proposal: Terms | str) -> Terms:
    issues = language.setup.issues
    if isinstance(proposal, Terms):
        return observed(proposal.values, issues)
    if len(issues) != 1:
        raise InputError("a name gives no value for each issue")
    return observed(dict.fromkeys(issues, value(proposal, Marks("."))), issues)


def content(language: Language, act: str, cell: Any, marks: Marks = UNMARKED) -> Any:
    """Content as a transcript has it or, for a proposal, as a plain name, number or mapping."""
    issues = issues_of(language)
    if act == "limit" and issues and (said := _LIMIT.fullmatch(text_of(cell))):
        with suppress(InputError):  # its bound is an amount like any other in the table
            return language.content(act, (said[1].strip(), said[2], value(said[3], marks)))
    if not isinstance(language, DealLanguage) or act not in PROPOSING:
        return written(language, act, text_of(cell))
    if isinstance(cell, Mapping) and cell:
        names = {folded(issue): issue for issue in issues}
        given = {names.get(folded(key)) or text_of(key): part for key, part in cell.items()}
        given = {key: part for key, part in given.items() if not _is_blank(part)}
        if not given and act != "propose":
            return None
        return offer({k: issue_value(k, v, issues, marks) for k, v in given.items()}, issues)
    text = "" if cell == {} else text_of(cell)
    if not text and act == "propose":
        return offer({}, issues)
    if text.startswith('{"'):
        with suppress(ValueError, RecursionError):
            cell = json.loads(text, parse_float=Decimal)
        if isinstance(cell, dict):
            return content(language, act, cell, marks)
    if not text or text.startswith("{"):
        return written(language, act, text)
    if _PAIRS.match(text) or any(text.startswith(f"{issue}:") for issue in issues):
        parts = (re.split(r"[=:]", part, maxsplit=1) for part in re.split(r"[;,](?=\s*\D)", text))
        with suppress(ValueError):
            cell = dict(parts)
        if isinstance(cell, dict):
            return content(language, act, cell, marks)
    if (scanner := Scanner(text)).at_quote():
        return written(language, act, scanner.text)
    if len(issues) == 1:
        return content(language, act, dict.fromkeys(issues, cell), marks)
    return language.content(act, value(cell, marks))
