"""What a table's cell or a chat's tag holds: a number, a name, an act or a move's content."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from ..deals.language.moves import DealLanguage
from ..deals.notation import observed, to_value
from ..deals.proposal import Domain, Issues, Value
from ..dialogue import Language
from ..syntax import InputError, Scanner, suggestion
from ..syntax.numbers import exact, numeral

PROPOSING = ("propose", "accept", "reject")

_AMOUNT = re.compile(r"([-+]?)[$€£¥₹]?\s*([-+]?[.,]?\d[\d.,'’\s]*?(?:[eE][-+]?\d+)?)\s*[$€£¥₹]?")
_POINT = re.compile(r"[-+]?(?:\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.\d+)?(?:[eE][-+]?\d+)?")
_SWAPPED = str.maketrans(",.", ".,")
_PLAIN = str.maketrans("−－．，＄０１２３４５６７８９", "--.,$0123456789")
_MISSING = re.compile(r"n/a|nan|[-+]?inf(?:inity)?|#[a-z/0]+[!?]|#n/a", re.I)
_PAIRS = re.compile(r"[\w-]+\s*=")


def text_of(cell: Any) -> str:
    """A cell as text, with nothing for a missing value."""
    if isinstance(cell, str):
        return normalize("NFC", cell.strip())
    return "" if cell is None or cell != cell else json.dumps(cell, ensure_ascii=False)


def folded(name: str) -> str:
    """A header, act or field's name, as it is compared."""
    return " ".join(text_of(name).casefold().split())


def value(cell: Any, commas: bool = False, domain: Domain | None = None) -> Value:
    """A number, or else a name. `commas` says that the file may well have decimal commas.

    >>> value("$1,200.50"), value("72,5"), value("express")
    (Fraction(2401, 2), Fraction(145, 2), 'express')
    """
    if not isinstance(cell, str):
        return to_value(cell)
    text = text_of(cell)
    amount = len(text) < 400 and _AMOUNT.fullmatch(text.translate(_PLAIN))
    if not amount or (isinstance(domain, tuple) and text in domain):
        return text
    digits = amount[1] + amount[2]
    forms = [form for form in (digits, digits.translate(_SWAPPED)) if _POINT.fullmatch(form)]
    if not commas and "," not in digits:
        forms = forms[:1]
    try:
        readings = list(dict.fromkeys(exact(re.sub(r"[,'’\s]", "", form)) for form in forms))
    except ValueError as error:
        raise InputError(str(error)) from None
    if len(readings) < 2:
        return readings[0] if readings else text
    if domain is not None and len(fitting := [n for n in readings if n in domain]) == 1:
        return fitting[0]
    low, high = map(numeral, sorted(readings, reverse=readings[0] < 0))
    hint = f"write {high} or {low}" + ("" if domain else ", or declare an issue that only one fits")
    raise InputError(f"{text} could be {high} or {low}", hint=hint)


def issues_of(language: Language) -> Issues:
    return language.setup.issues if isinstance(language, DealLanguage) else {}


def issue_value(issue: str, cell: Any, issues: Issues, commas: bool = False) -> Value:
    """An issue's value. It may lie outside the issue's domain, and so make a stray offer."""
    found = value(cell, commas, domain := issues.get(issue))
    if domain is None and isinstance(found, str) and _MISSING.fullmatch(found):
        raise InputError(f"{found} is no value", hint="if it is a name, declare the issue")
    return found


def act_named(name: str, language: Language, acts: Sequence[tuple[str, str]]) -> str:
    """Our name for an act. A pair in `acts` may be written either way round."""
    act = name if not acts and name in language.acts else folded(name)
    for theirs, ours in ((folded(a), folded(b)) for a, b in acts):
        if ours not in language.acts and theirs in language.acts:
            theirs, ours = ours, theirs
        if theirs == act:
            act = ours
            break
    if act not in language.acts:
        hint = f"{suggestion(act, language.acts)}; --acts THEIRS=OURS maps other names"
        raise InputError(f"{act or 'an empty cell'} is not an act of {language.name}", hint=hint)
    return act


def written(language: Language, act: str, text: str) -> Any:
    """Content in the syntax of a transcript."""
    if isinstance(language, DealLanguage):  # whose own `content` takes text for a plain name
        return Language.content(language, act, text or None)
    return language.content(act, text or None)


def content(language: Language, act: str, cell: Any, commas: bool = False) -> Any:
    """Content as a transcript has it or, for a proposal, as a plain name, number or mapping."""
    issues = issues_of(language)
    if not isinstance(language, DealLanguage) or act not in PROPOSING:
        return written(language, act, text_of(cell))
    if isinstance(cell, Mapping) and cell:
        names = {folded(issue): issue for issue in issues}
        given = {names.get(folded(key)) or text_of(key): part for key, part in cell.items()}
        return observed({k: issue_value(k, v, issues, commas) for k, v in given.items()}, issues)
    text = "" if cell == {} else text_of(cell)
    if not text and act == "propose":
        raise InputError("this proposal is empty")
    if not text or text.startswith("{"):
        return written(language, act, text)
    if _PAIRS.match(text) or any(text.startswith(f"{issue}:") for issue in issues):
        parts = (re.split(r"[=:]", part, maxsplit=1) for part in re.split(r"[;,](?=\s*\D)", text))
        with suppress(ValueError):
            cell = dict(parts)
        if isinstance(cell, dict):
            return content(language, act, cell, commas)
    if (scanner := Scanner(text)).at_quote():
        return written(language, act, scanner.text)
    if len(issues) == 1:
        return content(language, act, dict.fromkeys(issues, cell), commas)
    return language.content(act, value(cell, commas))
