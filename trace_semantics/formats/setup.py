"""`--setup`: the declarations for a table or a chat, in which `$budget` reads a field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..dialogue import Transcript
from ..syntax import InputError, Place, quote, suggestion
from ..syntax.numbers import numeral
from .cells import folded, value
from .dlg import reader as dlg
from .source import Reading

DEFAULT = "latest-offer"

# Quotations and comments are matched too, so that a $ in one is passed over.
_FIELD = re.compile(r'["“](?:[^"”\\\n]|\\.)*+["”]|#.*|\$\{([^}\n]+)\}|\$(\w+(?:\.\w+)*)')
_FORMULA = re.compile(r"\s*(?:utility|no-deal)\b", re.I)


def fields_read(reading: Reading) -> set[str]:
    """The names that follow a `$` in the setup."""
    found = _FIELD.findall(reading.setup.text) if reading.setup else ()
    return {folded(braced or bare) for braced, bare in found if braced or bare}


def _filled(line: str, fields: Mapping[str, str], place: Place, commas: bool) -> str:
    def datum(match: re.Match[str]) -> str:
        if not (name := match[1] or match[2]):
            return match[0]
        here = place._replace(column=match.start() + 1, text=line)
        if not (text := fields.get(folded(name))):
            hint = suggestion(name, fields) or "a field has one value throughout a dialogue"
            raise InputError(f"there is no single value for the field {name}", here, hint)
        try:
            found = value(text, commas)
        except InputError as error:
            raise InputError(f"the field {name}: {error.message}", here, error.hint) from None
        if isinstance(found, str):
            if _operand(match) and ":" in line[: match.start()]:
                raise InputError(f"the field {name} is {found!r}, and not a number", here)
            return quote(found, (found.lower(),))
        return f"({numeral(found)})" if found < 0 and _operand(match) else numeral(found)

    return _FIELD.sub(datum, line)


def _operand(match: re.Match[str]) -> bool:
    """Whether it stands in a formula, and outside any table of values."""
    before = match.string[: match.start()]
    return bool(_FORMULA.match(before)) and before.count("{") == before.count("}")


def declared(
    reading: Reading, speakers: Sequence[str], fields: Mapping[str, str], commas: bool = False
) -> Transcript:
    """A dialogue with these speakers and fields, as yet with no moves."""
    text, name = (reading.setup.text, str(reading.setup.path)) if reading.setup else ("", "")
    if "$" in text:
        known, lines = {folded(k): v for k, v in fields.items()}, enumerate(text.split("\n"), 1)
        text = "\n".join(_filled(line, known, Place(name, n), commas) for n, line in lines)
    try:
        start = dlg.parse(text, reading, name, speakers=speakers, default=DEFAULT)
    except InputError as error:
        if error.message.endswith("is not an agent"):
            hint = f"{error.hint}; one who never speaks must be listed under `agents:`"
            raise InputError(error.message, error.place, hint.lstrip("; ")) from None
        raise
    if start.moves:
        raise InputError("a setup has declarations only", Place(name, start.moves[0].line))
    return replace(start, lines=(), comment="")
