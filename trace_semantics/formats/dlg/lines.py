"""One line of a `.dlg` file: its envelope, words and comments. A protocol reads what is inside."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...dialogue import Language, Move
from ...syntax import InputError, Scanner
from ...syntax.errors import closest
from ...syntax.scanner import DASHES

_CALL = re.compile(r"[A-Za-z_]+\s*\(\s*[-+]?\d++(?!\s*\)\s*:)")
_PLAIN = re.compile(r"(?!(?i:end):)([A-Za-z]\w*): ([a-z]+)(?= |$)", re.ASCII)
"""The usual envelope, a bare speaker before an act, which is read at one stroke."""
_NUMBERED = re.compile(r"\s*(t\s*=\s*\d|\d+[.)]?\s+\S+:)")
_OTHER_WORDS = {
    **dict.fromkeys(("participants", "parties", "players", "speakers", "negotiators"), "agents"),
    **dict.fromkeys(("reservation", "reservation-value", "reserve", "batna"), "no-deal"),
}


class Envelope(NamedTuple):
    """A move read as far as its content, which has to wait for the declarations."""

    scanner: Scanner
    time: int | None
    speaker: str | None
    speaker_at: int
    call: str | None = None
    listener: str | None = None
    target: int | None = None
    marks: tuple[str, ...] = ()


class Line(NamedTuple):
    """A line, with the comments above it and the further lines of words below."""

    scanner: Scanner
    comments: list[str]
    words: list[str]


def read_lines(texts: Sequence[str], source: str) -> tuple[list[Line], list[str]]:
    lines, comments = list[Line](), list[str]()
    for number, text in enumerate(texts, 1):
        scanner = Scanner(text, source, number)
        if not scanner.done:
            lines.append(Line(scanner, comments, []))
            comments = []
        elif scanner.take("#"):
            comments.append(scanner.rest())
        elif scanner.at < len(text):
            if not lines:
                raise scanner.error("these words follow no move", hint="a comment starts with #")
            lines[-1].words.append(_words(scanner))
    return lines, comments


def _words(scanner: Scanner) -> str:
    return scanner.rest() if any(map(scanner.take, DASHES)) else ""


def declaration_comments(line: Line) -> list[str]:
    scanner = line.scanner
    if scanner.take("#"):
        line.comments.append(scanner.rest())
    if scanner.at < len(scanner.text):
        hint = 'a name with a space takes quotes, as in "thai palace"' if scanner.peek() else ""
        raise scanner.expected("the end of the declaration", hint)
    if line.words:
        raise scanner.error("spoken words follow this declaration", 0, "a comment starts with #")
    return line.comments


def read_envelope(
    scanner: Scanner, language: Language, keywords: frozenset[str], also: tuple[str, ...] = ()
) -> Envelope:
    """It may `also` have these parts, whatever the language."""
    if (plain := _PLAIN.match(scanner.text, at := scanner.at)) and plain[2] in language.acts:
        scanner.at = plain.start(2)
        return Envelope(scanner, None, plain[1], at)
    parts = language.envelope + also
    if _CALL.match(scanner.text, scanner.at):
        act = scanner.choice("an act", language.acts)
        scanner.expect("(")
        time = scanner.time()
        if act == "end":
            return Envelope(scanner, time, None, 0, act)
        scanner.expect(",")
        at = scanner.at
        return Envelope(scanner, time, scanner.name("an agent"), at, act)
    given = scanner.time() if scanner.take("@") else None
    at, word = scanner.at, scanner.peek()
    speaker = None if scanner.keyword("end") else scanner.name("a declaration or a speaker")
    listener = target = None
    if "listener" in parts and scanner.take("->"):
        listener = scanner.name("a listener")
    if "target" in parts and scanner.take("["):
        target = scanner.time()
        scanner.expect("]")
    marks = []
    while scanner.take("("):
        if not (mark := scanner.keyword("derived", "unread")):
            message = "only (derived) or (unread) may follow a speaker in round brackets"
            raise scanner.error(message, hint=_bracket_hint(scanner, language))
        marks.append(mark)
        scanner.expect(")")
    if not scanner.take(":") and not (speaker is None and scanner.done):
        if meant := _meant(word, keywords, 0.7):
            raise scanner.error(f"{word} is not a declaration", at, f"did you mean {meant}?")
        raise scanner.expected("':' after the speaker", _speaker_hint(scanner, language))
    if speaker and scanner.peek() not in language.acts and (meant := _meant(word, keywords, 0.75)):
        raise scanner.error(f"{word} is not a declaration", at, f"did you mean {meant}?")
    return Envelope(scanner, given, speaker, at, None, listener, target, tuple(marks))


def _meant(word: str, keywords: frozenset[str], cutoff: float) -> str | None:
    """The declaration for which a word is another name, or a slip."""
    ours = _OTHER_WORDS.get(word)
    return ours if ours in keywords else closest(word, keywords, cutoff)


def _bracket_hint(scanner: Scanner, language: Language) -> str:
    if not scanner.at_number():
        return 'a name with brackets takes quotes: "ann (buyer)"'
    if "target" in language.envelope:
        return "to reply to move 1, write ann [1]: MOVE"
    return f"moves under {language.name} reply to none; to give a time, write @12 ann: MOVE"


def _speaker_hint(scanner: Scanner, language: Language) -> str:
    if scanner.text.startswith(("->", "["), scanner.at):
        return f"moves under {language.name} have no such part; is `protocol:` right?"
    if _NUMBERED.match(scanner.text):
        return "moves need no numbers; to give a time, write @12 ann: MOVE"
    if scanner.peek() and scanner.peek() not in language.acts:
        return f"a name with a space takes quotes; {language.name} has no such declaration"
    return ""


def read_move(envelope: Envelope, line: Line, language: Language, previous: int) -> Move:
    scanner, time, speaker, _, call, listener, target, marks = envelope
    if time is not None and time <= previous:
        raise scanner.error(f"time {time} does not come after time {previous}", 0)
    words = ""
    if call:
        act, content = call, language.parse_arguments(call, scanner)
        scanner.expect(")")
        scanner.take(".")
    elif speaker is None:
        if "end" not in language.acts:
            raise scanner.error(f"{language.name} has no end event", 0)
        act, content, words = "end", None, scanner.text[scanner.at :].partition("#")[0]
        if not scanner.done:
            scanner.move_to(scanner.at + len(words))
    else:
        act, content = language.parse(scanner)
    grounds = () if act == "say" or scanner.done else language.grounds(act, scanner)
    if act == "say" and not call:
        words = scanner.rest()
    elif scanner.at < len(scanner.text):
        if not scanner.done:
            raise scanner.expected("the end of the move", _leftover_hint(scanner, content))
        if scanner.take("#"):
            line.comments.append(scanner.rest())
        else:
            words = _words(scanner)
    words, comment = "\n".join([words.strip(), *line.words]), "\n".join(line.comments)
    time = previous + 1 if time is None else time
    move = Move(time, speaker, act, content, words, listener, target, comment, scanner.line)
    if grounds:
        move = move._replace(grounds=grounds)
    if "unread" in marks and act != "say":
        raise scanner.error("only a say can be (unread)", envelope.speaker_at, "take the mark away")
    if marks:
        move = move._replace(derived="derived" in marks, unread="unread" in marks)
    try:
        return language.addressed(move) if language.envelope else move
    except InputError as error:
        raise scanner.error(error.message, envelope.speaker_at, error.hint) from None


def _leftover_hint(scanner: Scanner, content: object) -> str:
    spoken = "spoken words follow ' -- '"
    return f'a name with a space or punctuation takes "quotes", and {spoken}' if content else spoken
