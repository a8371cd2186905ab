"""A move as a person types it: a line of a transcript, whose speaker may be left out."""

import re
from collections.abc import Sequence

from ..dialogue import Breach, Language, Move, Step
from ..dialogue.legend import Glossary
from ..formats.dlg.games import games_in
from ..formats.dlg.lines import Line, read_envelope, read_move
from ..syntax import InputError, Scanner, quote, suggestion

FREE = "…"
"""What stands for a free choice in a form."""
_ADDRESS = re.compile(r'((?:->\s*(?:"[^"]*"|[^\s:\[]+)\s*|\[[^\]]*\]\s*)*):?\s*(.*)', re.S)
_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')


def is_form(line: str) -> bool:
    """Whether a listed line has something left to fill in."""
    return FREE in _QUOTED.sub("", line)


def completed(text: str, language: Language, speaker: str | None) -> str:
    """The line with a speaker, which is this one unless it names its own."""
    if not isinstance(text, str):
        raise InputError(f"a line is text, not {type(text).__name__}")
    if len((text := text.strip()).splitlines()) != 1:
        raise InputError("give one move, on one line")
    first = Scanner(text).peek()
    try:
        named = read_envelope(Scanner(text), language, frozenset(), ("listener", "target"))
    except InputError:
        if first in language.agents and first not in language.acts and ":" in text:
            return text  # for the reader's own account of the fault
    else:
        if named.call or named.speaker is None or named.speaker in language.agents:
            return text
        if first not in language.acts:
            raise _stranger(named.speaker, language)
    if speaker is None:
        raise InputError("this line names no speaker", hint="write AGENT: MOVE")
    address, said = (part.strip() for part in _ADDRESS.findall(text)[0])
    return f"{language.quoted(speaker)} {address}".rstrip() + f": {said}"


def _stranger(name: str, language: Language) -> InputError:
    return InputError(f"{quote(name)} is not an agent", hint=suggestion(name, language.agents))


def speaker_in(line: str, language: Language) -> str | None:
    return read_envelope(Scanner(line), language, frozenset(), ("listener", "target")).speaker


def begun_in(line: str, language: Language) -> set[str]:
    """The games that have to be admitted before the line can be read."""
    return set(games_in([Line(Scanner(line), [], [])], language))


def own_breaches(step: Step) -> list[Breach]:
    """A move that shows an earlier one to be at fault, as by cutting a turn short, is legal."""
    return [breach for breach in step.breaches if not breach.blames]


def refusal(breaches: Sequence[Breach], glossary: Glossary) -> InputError:
    """Why a move is not allowed, and what the rules that it breaks say."""
    said = " ".join(dict.fromkeys(breach.message for breach in breaches))
    rules = glossary.meanings(breach.rule for breach in breaches)
    hint = "; ".join(f"rule {code}: {meaning}" for code, meaning in rules.items())
    return InputError(f"illegal: {said}", hint=hint)


def move_in(line: str, language: Language, previous: int) -> Move:
    scanner = Scanner(line, "move", previous + 1)
    envelope = read_envelope(scanner, language, frozenset())
    if (speaker := envelope.speaker) is not None and speaker not in language.agents:
        raise _stranger(speaker, language)
    move = read_move(envelope, Line(scanner, [], []), language, previous)
    if move.target and move.target > previous:
        raise InputError(f"there is no move {move.target} to reply to")
    language.after(move)  # games may not nest too deep
    return move._replace(line=None)
