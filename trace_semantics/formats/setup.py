"""`--setup`: the declarations for a table or a chat, in which `$budget` reads a field."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ..dialogue import Transcript
from ..syntax import InputError, Place, Scanner, quote, suggestion
from ..syntax.numbers import numeral
from .amounts import Marks
from .cells import folded, value
from .dlg import reader as dlg
from .embedding import EMBEDS
from .format import Reading

DEFAULT = "latest-offer"

# Quotations and comments are matched too, so that a $ in one is passed over.
_FIELD = re.compile(r'["“](?:[^"”\\\n]|\\.)*+["”]|#.*|\$\{([^}\n]+)\}|\$(\w+(?:\.\w+)*)')
_FORMULA = re.compile(r"\s*(?:utility|no-deal)\b", re.I)
_NUMERAL = re.compile(r"-?\d+\.\d+")
"""Our own form, in which `cells.datum` has already put a field under `--decimal`."""


def fields_read(reading: Reading) -> set[str]:
    """The names that follow a `$` in the setup."""
    found = _FIELD.findall(reading.setup.text) if reading.setup else ()
    return {folded(braced or bare) for braced, bare in found if braced or bare}


def _filled(line: str, fields: Mapping[str, str], place: Place, marks: Marks) -> str:
    def datum(match: re.Match[str]) -> str:
        if not (name := match[1] or match[2]):
            return match[0]
        here = place._replace(column=match.start() + 1, text=line)
        if not (text := fields.get(folded(name))):
            hint = suggestion(name, fields) or "a field has one value throughout a dialogue"
            raise InputError(f"there is no single value for the field {name}", here, hint)
        try:
            found = value(text, Marks() if marks.decimal and _NUMERAL.fullmatch(text) else marks)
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


@lru_cache(maxsize=8)
def agents_in(text: str) -> frozenset[str]:
    """Those listed under `agents:`, or else those whom a line is about, as in `utility ann:`."""
    named = set[str]()
    for scanner in map(Scanner, text.split("\n")):
        with suppress(InputError):  # reading the setup will report it
            keyword = scanner.name().lower()
            if keyword in ("agents", "veto") and scanner.take(":"):
                listed = scanner.listed(scanner.name)
                if keyword == "agents":
                    return frozenset(listed)
                named.update(listed)
            elif keyword not in ("issue", "item", "words", "field", EMBEDS):
                named.add(scanner.name())
    return frozenset(named)


def agents_meant(reading: Reading, names: Iterable[str]) -> dict[str, str]:
    """The agent that each name in a log stands for: by `--speakers`, and `Buyer` for `buyer`."""
    fitting: dict[str, list[str]] = {}
    for agent in agents_in(reading.setup.text) if reading.setup else ():
        fitting.setdefault(folded(agent), []).append(agent)
    given = {folded(theirs): ours for theirs, ours in reading.speakers.items()}
    renamed = {name: given.get(folded(name), name) for name in names}
    return {
        name: fit[0] if len(fit := fitting.get(folded(ours), [])) == 1 else ours
        for name, ours in renamed.items()
    }


def fields_meant(reading: Reading, fields: Mapping[str, str]) -> dict[str, str]:
    """The fields, with `Buyer.model` as `buyer.model`."""
    parts = [name.rpartition(".") for name in fields]
    meant = agents_meant(reading, (owner for owner, _, _ in parts))
    return {meant[owner] + dot + key: fields[owner + dot + key] for owner, dot, key in parts}


def declared(
    reading: Reading,
    speakers: Sequence[str],
    fields: Mapping[str, str],
    commas: bool = False,
    begun: Collection[str] = (),
) -> Transcript:
    """A dialogue with these speakers and fields, as yet with no moves."""
    text, name = (reading.setup.text, str(reading.setup.path)) if reading.setup else ("", "")
    if "$" in text:
        known, lines = {folded(k): v for k, v in fields.items()}, enumerate(text.split("\n"), 1)
        marks = Marks(reading.decimal, commas)
        text = "\n".join(_filled(line, known, Place(name, n), marks) for n, line in lines)
    try:
        start = dlg.parse(text, reading, name, speakers=speakers, default=DEFAULT, begun=begun)
    except InputError as error:
        if error.message.endswith("is not an agent"):
            hint = f"{error.hint}; one who never speaks must be listed under `agents:`"
            raise InputError(error.message, error.place, hint.lstrip("; ")) from None
        raise
    if start.moves:
        raise InputError("a setup has declarations only", Place(name, start.moves[0].line))
    return replace(start, lines=(), comment="")
