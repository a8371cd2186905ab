"""The `.dlg` language: the envelope of each line. A protocol reads what is inside."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ..dialogue import (
    Declaration,
    InputError,
    Move,
    Place,
    Protocol,
    Scanner,
    Transcript,
    quote,
    suggestion,
)
from ..dialogue.errors import closest
from ..dialogue.scanner import DASHES, KEYWORDS
from .source import Entry, Reading, Source

VERSION = 1
MAX_MOVES = 200_000
MAX_AGENTS = 1000

_CALL = re.compile(r"[A-Za-z_]+\s*\(\s*[-+]?\d")


class Envelope(NamedTuple):
    """A move read as far as its content, which has to wait for the declarations."""

    scanner: Scanner
    time: int | None
    speaker: str | None
    speaker_at: int
    call: str | None = None
    listener: str | None = None
    target: int | None = None
    derived: bool = False


class Line(NamedTuple):
    """A line, with the comments above it and the further lines of words below."""

    scanner: Scanner
    comments: list[str]
    words: list[str]


def recognises(source: Source) -> bool:
    return not source.is_json and source.suffix not in (".csv", ".tsv", ".gz", ".parquet")


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    if source.suffix == ".protocol":
        raise source.error("this is a protocol, not a dialogue", "give it with --protocol FILE")
    if source.head.lstrip().startswith(("```", "//", "/*")):
        message = "this starts with a code fence or a comment that no format has"
        raise InputError(message, Place(name, 1), "remove it; in .dlg a comment starts with #")
    yield Entry(source.id, name, partial(parse, source.text, reading, name, source.id))


def parse(
    text: str,
    reading: Reading,
    source: str = "",
    id: str = "dialogue",
    speakers: Sequence[str] = (),
    default: str = "general",
    within: str = "",
) -> Transcript:
    """Read a transcript. `speakers` are those of moves that are to be added to it.

    A protocol file is looked for beside the source, or beside the table that the text is `within`.
    """
    texts = tuple(re.split(r"\r\n?|\n", text))
    if len(texts) > 5 * MAX_MOVES:
        raise InputError(f"this file is over the limit of {5 * MAX_MOVES:,} lines", Place(source))
    lines, last_comments = _lines(texts, source)
    protocol = _protocol(lines, reading, default, Path(within or source).parent)
    keywords = (KEYWORDS - {"end"}).union(protocol.keywords)
    declared, spoken = [], []
    for line in lines:
        if keyword := _keyword(line.scanner, keywords):
            declared.append((Declaration(keyword, line.scanner), line))
        else:
            spoken.append((_envelope(line.scanner, protocol, keywords), line))
            if len(spoken) > MAX_MOVES:
                raise line.scanner.error(f"a dialogue may have at most {MAX_MOVES:,} moves", 0)
    declarations = [declaration for declaration, _ in declared]
    fields = _fields(declarations)
    try:
        others = [*speakers, *protocol.agents_named(declarations)]
        agents, warnings = _agents(declarations, [envelope for envelope, _ in spoken], others)
        protocol = protocol.declare(agents, [d for d in declarations if d.keyword not in KEYWORDS])
    except InputError as error:
        place = error.place if error.place.line else Place(source)
        raise InputError(error.message, place, error.hint) from None
    comments = [comment for _, line in declared for comment in _declaration_comments(line)]
    moves: list[Move] = []
    for envelope, line in spoken:
        moves.append(_move(envelope, line, protocol, moves[-1].time if moves else 0))
    comment = "\n".join([*comments, *last_comments])
    return Transcript(protocol, tuple(moves), id, fields, comment, source, warnings, texts)


def _lines(texts: Sequence[str], source: str) -> tuple[list[Line], list[str]]:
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


def _declaration_comments(line: Line) -> list[str]:
    scanner = line.scanner
    if scanner.take("#"):
        line.comments.append(scanner.rest())
    if scanner.at < len(scanner.text):
        hint = 'a name with a space takes quotes, as in "thai palace"' if scanner.peek() else ""
        raise scanner.expected("the end of the declaration", hint)
    if line.words:
        raise scanner.error("spoken words follow this declaration", 0, "a comment starts with #")
    return line.comments


def _keyword(scanner: Scanner, keywords: frozenset[str]) -> str | None:
    word = scanner.peek()
    return scanner.keyword(word) if word in keywords else None


def _protocol(lines: Sequence[Line], reading: Reading, default: str, folder: Path) -> Protocol[Any]:
    """Read the lines that decide how the others are read, and leave them at their start."""
    named = None
    for scanner in (
        line.scanner for line in lines if line.scanner.peek() in ("protocol", "format")
    ):
        start, keyword = scanner.at, scanner.keyword("protocol", "format")
        scanner.expect(":")
        at = scanner.at
        if keyword == "format":
            if scanner.number("the format's version") != VERSION:
                raise scanner.error(f"this tracesem reads format {VERSION}", at, "upgrade it")
        elif named:
            raise scanner.error("the protocol is already declared", start)
        elif (named := scanner.name("a protocol")).lower().endswith(".protocol"):
            if not os.path.isfile(named := str(folder / named)):
                if not reading.protocol:
                    hint = "its path is relative to the transcript; --protocol FILE overrides it"
                    raise scanner.error(f"there is no file {named}", at, hint)
                named = None
        elif scanner.text.startswith((".", "/", "\\"), scanner.at):
            raise scanner.error("a file's name takes quotes", at, 'as in "mine.protocol"')
        elif (named := named.lower()) not in reading.protocols:
            hint = suggestion(named, reading.protocols)
            raise scanner.error(f"{named} is not a protocol", at, hint)
        scanner.move_to(start)
    own, wanted = reading.protocols[named or default], reading.protocol
    # One of another family has no words for these moves, which have to be translated later.
    return wanted if wanted and (not named or wanted.family == own.family) else own


def _envelope(scanner: Scanner, protocol: Protocol[Any], keywords: frozenset[str]) -> Envelope:
    if _CALL.match(scanner.text, scanner.at):
        act = scanner.choice("an act", protocol.acts)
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
    if "listener" in protocol.envelope and scanner.take("->"):
        listener = scanner.name("a listener")
    if "target" in protocol.envelope and scanner.take("["):
        target = scanner.time()
        scanner.expect("]")
    if derived := scanner.take("("):
        scanner.choice("derived", ("derived",))
        scanner.expect(")")
    if not scanner.take(":") and not (speaker is None and scanner.done):
        if meant := closest(word, keywords, 0.7):
            raise scanner.error(f"{word} is not a declaration", at, f"did you mean {meant}?")
        raise scanner.expected("':' after the speaker", _speaker_hint(scanner, protocol))
    if speaker and scanner.peek() not in protocol.acts and (meant := closest(word, keywords, 0.75)):
        raise scanner.error(f"{word} is not a declaration", at, f"did you mean {meant}?")
    return Envelope(scanner, given, speaker, at, None, listener, target, derived)


def _speaker_hint(scanner: Scanner, protocol: Protocol[Any]) -> str:
    if scanner.text.startswith(("->", "["), scanner.at):
        return f"moves under {protocol.name} have no such part; is `protocol:` right?"
    if scanner.peek() and scanner.peek() not in protocol.acts:
        return f"a name with a space takes quotes; {protocol.name} has no such declaration"
    return ""


def _agents(
    declarations: Sequence[Declaration], envelopes: Sequence[Envelope], others: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who takes part, and warnings about speakers who may be slips for others."""
    agents: dict[str, None] = {}
    for keyword, scanner in declarations:
        if keyword in ("protocol", "format"):
            scanner.expect(":")
            scanner.name()
        elif keyword == "agents":
            scanner.expect(":")
            for name in scanner.listed(partial(scanner.name, "an agent")):
                if name in agents:
                    raise scanner.error(f"{quote(name)} is listed twice", 0)
                agents[name] = None
    listed, speakers = bool(agents), Counter[str]()
    for envelope in envelopes:
        for name in filter(None, (envelope.speaker, envelope.listener)):
            if listed and name not in agents:
                at = envelope.speaker_at if name == envelope.speaker else None
                message = f"{quote(name)} is not an agent"
                raise envelope.scanner.error(message, at, suggestion(name, agents))
            speakers[name] += 1
    speakers.update(others)
    if len(agents or speakers) > MAX_AGENTS:
        raise InputError(f"a dialogue may have at most {MAX_AGENTS:,} agents")
    return tuple(agents or speakers), () if listed else tuple(_lookalikes(speakers))


def _lookalikes(speakers: Counter[str]) -> Iterator[str]:
    seen: dict[str, str] = {}
    for name in speakers:
        # The same letters, in any case, order or number: Ann, nan and annn for ann.
        bare = normalize("NFKC", name).casefold().rstrip(".:,")
        letters = bare if re.search(r"\d", name) else "".join(sorted(set(bare)))
        if (other := seen.setdefault(letters, name)) != name:
            yield f"{other} and {name} count as two agents; if so, list them under `agents:`"


def _fields(declarations: Sequence[Declaration]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for scanner in (d.scanner for d in declarations if d.keyword == "field"):
        start, parts = scanner.at, [scanner.name("the field's name")]
        while scanner.take("."):
            parts.append(scanner.name("the rest of the field's name"))
        if (name := ".".join(parts)) in fields:
            raise scanner.error(f"the field {name} is already declared", start)
        scanner.expect(":")
        if scanner.at_quote():
            fields[name] = scanner.name()
        else:
            value = scanner.text[scanner.at :].partition("#")[0]
            fields[name] = value.strip()
            scanner.move_to(scanner.at + len(value))
    return fields


def _move(envelope: Envelope, line: Line, protocol: Protocol[Any], previous: int) -> Move:
    scanner, time, speaker, _, call, listener, target, derived = envelope
    if time is not None and time <= previous:
        raise scanner.error(f"time {time} does not come after time {previous}", 0)
    words = ""
    if call:
        act, content = call, protocol.parse_arguments(call, scanner)
        scanner.expect(")")
        scanner.take(".")
    elif speaker is None:
        if "end" not in protocol.acts:
            raise scanner.error(f"{protocol.name} has no end event", 0)
        act, content, words = "end", None, scanner.text[scanner.at :].partition("#")[0]
        if not scanner.done:
            scanner.move_to(scanner.at + len(words))
    else:
        act, content = protocol.parse(scanner)
    if act == "say" and not call:
        words = scanner.rest()
    elif not scanner.done:
        raise scanner.expected("the end of the move", _leftover_hint(scanner, content))
    elif scanner.take("#"):
        line.comments.append(scanner.rest())
    elif scanner.at < len(scanner.text):
        words = _words(scanner)
    words, comment = "\n".join([words.strip(), *line.words]), "\n".join(line.comments)
    time = previous + 1 if time is None else time
    move = Move(
        time, speaker, act, content, words, listener, target, comment, scanner.line, derived
    )
    try:
        return protocol.addressed(move) if protocol.envelope else move
    except InputError as error:
        raise scanner.error(error.message, envelope.speaker_at, error.hint) from None


def _leftover_hint(scanner: Scanner, content: object) -> str:
    spoken = "spoken words follow ' -- '"
    return f'a name with a space or punctuation takes "quotes", and {spoken}' if content else spoken


def show_move(move: Move, protocol: Protocol[Any]) -> str:
    """A move's envelope and content, without its time or words."""
    derived = " (derived)" if move.derived else ""
    if move.speaker is None:
        return f"{move.act}{derived}:"
    listener = f" -> {protocol.quoted(move.listener)}" if move.listener else ""
    target = f" [{move.target}]" if move.target else ""
    return f"{protocol.quoted(move.speaker)}{listener}{target}{derived}: {protocol.show(move)}"


def _comment(text: str) -> list[str]:
    return [f"# {line}".rstrip() for line in re.split(r"\r\n?|\n", text)] if text else []


def _named(protocol: Protocol[Any], folder: Path | None) -> str:
    if (file := protocol.file if folder else protocol.file_as_given) is None:
        return protocol.name
    if folder is not None and file.anchor == folder.resolve().anchor:
        file = Path(os.path.relpath(file.parent.resolve(), folder.resolve()), file.name)
    return quote(file.as_posix())


def write(transcript: Transcript, folder: Path | None = None) -> str:
    """The text that `parse` reads back as the same transcript.

    A protocol file is named relative to the `folder` that the text goes to, if that is known.
    """
    protocol, previous = transcript.protocol, 0
    lines = [*_comment(transcript.comment), f"protocol: {_named(protocol, folder)}"]
    if protocol.agents:
        lines.append(f"agents: {', '.join(map(protocol.quoted, protocol.agents))}")
    for name, value in transcript.fields.items():
        parts = name.split(".") if all(name.split(".")) else [name]
        lines.append(f"field {'.'.join(map(quote, parts))}: {value and quote(value)}".rstrip())
    lines += [*protocol.declarations(), ""]
    for move in transcript.moves:
        first, *more = re.split(r"\r\n?|\n", move.words)
        bare = move.act == "say" or (
            move.act == "end" and "#" not in first and first[:1] not in "-—–"
        )
        words = f" {first}" if bare or not first else f"  -- {first}"
        time = "" if move.time == previous + 1 else f"@{move.time} "
        lines += [*_comment(move.comment), f"{time}{show_move(move, protocol)}{words}".rstrip()]
        lines += [f"  -- {words}".rstrip() for words in more]
        previous = move.time
    return "\n".join(lines) + "\n"
