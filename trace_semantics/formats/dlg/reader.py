"""Reading a `.dlg` file: its protocol, agents and fields, and then its moves."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from unicodedata import normalize

from ...dialogue import Move, Protocol, Transcript
from ...syntax import Declaration, InputError, Place, Scanner, quote, suggestion
from ...syntax.errors import NOWHERE
from ...syntax.scanner import KEYWORDS
from ...syntax.wording import listing
from ...together.switches import game_named, outer_parts
from ..embedding import EMBEDS, admitting
from ..format import ORIGIN, Entry, Reading
from ..protocols import PROTOCOLS, protocol_named
from ..source import Source
from .games import games_in, mentions_games, read_embeds
from .lines import Envelope, Line, declaration_comments, read_envelope, read_lines, read_move

VERSION = 1
MAX_MOVES = 200_000
MAX_AGENTS = 1000
_SWITCH = ("yes", "no", "true", "false")
_SOMEONE = "another agent"
_NO_TURNS = "each turn of plain talk starts with a name and a colon, as in `Ann: I want $50`"
_PLAIN_TALK = (
    "for --prose, put `say` before the words, or keep the talk in a .txt file of its own and the "
    "declarations in a --setup file"
)


def too_many_moves(place: Place = NOWHERE) -> InputError:
    return InputError(f"a dialogue may have at most {MAX_MOVES:,} moves", place)


def recognises(source: Source) -> bool:
    return not (source.is_json or source.packing or source.suffix in (".csv", ".tsv", ".gz"))


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    if source.suffix == ".protocol":
        raise source.error("this is a protocol, not a dialogue", "give it with --protocol FILE")
    if source.head.lstrip().startswith(("```", "//", "/*")):
        message = "this starts with a code fence or a comment that no format has"
        raise InputError(message, Place(name, 1), "remove it; in .dlg a comment starts with #")
    yield Entry(source.id, name, partial(_parsed, source.text, reading, name, source.id))


def _parsed(text: str, reading: Reading, source: str, id: str) -> Transcript:
    """A sound file is not blamed for the words that the protocol asked for lacks."""
    try:
        return parse(text, reading, source, id)
    except InputError as error:
        if (reading.prose or reading.patterns) and not source.endswith(".dlg") and _no_turns(text):
            raise InputError(
                "this is neither talk nor a transcript", error.place, _NO_TURNS
            ) from None
        if reading.protocol is None:
            raise
        try:
            own = parse(text, replace(reading, protocol=None), source, id).protocol
        except InputError:
            raise error from None
        message = f"a dialogue under {own.name} cannot be replayed under {reading.protocol.name}"
        raise InputError(f"{message}: {error.message}", error.place, error.hint) from None


def _no_turns(text: str) -> bool:
    """Whether every colon in it is that of a time of day."""
    return not re.search(r"(?<!\d)[:：]|[:：](?!\d)", text)


def parse(
    text: str,
    reading: Reading,
    source: str = "",
    id: str = "dialogue",
    speakers: Sequence[str] = (),
    default: str = "general",
    within: str = "",
    begun: Collection[str] = (),
) -> Transcript:
    """Read a transcript. Moves by `speakers` are to be added to it, in which games are `begun`.

    A protocol file is looked for beside the source, or beside the table that the text is `within`.
    """
    texts = tuple(re.split(r"\r\n?|\n", text))
    if len(texts) - (not texts[-1]) > 5 * MAX_MOVES:  # a last line break starts no line
        raise InputError(f"this file is over the limit of {5 * MAX_MOVES:,} lines", Place(source))
    lines, last_comments = read_lines(
        ("", *texts[1:]) if text.startswith(ORIGIN) else texts, source
    )
    protocol = _protocol(lines, reading, default, Path(within or source).parent)
    games = {*begun, *(games_in(lines, protocol.language) if mentions_games(text) else ())}
    protocol = admitting(protocol, games, ready=False)
    keywords = (KEYWORDS - {"end"}).union(protocol.language.keywords, [EMBEDS] * bool(games))
    later = (*protocol.language.later_keywords, EMBEDS)
    declared, spoken = [], []
    for line in lines:
        if keyword := _keyword(line.scanner, keywords, later):
            declared.append((Declaration(keyword, line.scanner), line))
        else:
            spoken.append((read_envelope(line.scanner, protocol.language, keywords), line))
            if len(spoken) > MAX_MOVES:
                raise too_many_moves(line.scanner.place(0))
    for scanner in (each.scanner for each, _ in declared if each.keyword == EMBEDS):
        read_embeds(scanner)
    declarations = [each for each, _ in declared if each.keyword != EMBEDS]
    fields = _fields(declarations)
    items = [scanner for keyword, scanner in declarations if keyword == "item"]
    if items and all(keyword != "agents" for keyword, _ in declarations):
        hint = "add a line such as `agents: ann, bob`"
        raise items[0].error(
            "an item counts the first agent's units, so the agents must be listed", 0, hint
        )
    try:
        others = [*speakers, *protocol.language.agents_named(declarations)]
        agents, warnings = _agents(declarations, [envelope for envelope, _ in spoken], others)
        protocol = protocol.declare(agents, [d for d in declarations if d.keyword not in KEYWORDS])
    except InputError as error:
        if len({envelope.speaker for envelope, _ in spoken} - {None}) == 1 and not speakers:
            # A first try is often one move, and a slip in it matters more than who is missing.
            try:
                parse(text, reading, source, id, [_SOMEONE], default, within, begun)
            except InputError as slip:
                if any(slip.place.line == line.scanner.line for _, line in spoken):
                    raise slip from None
        place = error.place if error.place.line else Place(source)
        raise InputError(error.message, place, error.hint) from None
    comments = [comment for _, line in declared for comment in declaration_comments(line)]
    moves, language = list[Move](), protocol.language
    for envelope, line in spoken:
        start = line.scanner.at
        try:
            moves.append(read_move(envelope, line, language, moves[-1].time if moves else 0))
            language = language.after(moves[-1]) if games else language
        except InputError as error:
            line.scanner.move_to(start)
            word = line.scanner.peek()
            hint = _other_protocols(word, protocol, default)
            if reading.prose and not hint and word not in protocol.language.acts:
                hint = _PLAIN_TALK
            hint = "; ".join(filter(None, (error.hint, hint)))
            place = error.place if error.place.line else line.scanner.place()
            raise InputError(error.message, place, hint) from None
    warnings += tuple(protocol.language.doubts(moves))
    comment = "\n".join([*comments, *last_comments])
    return Transcript(protocol, tuple(moves), id, fields, comment, source, warnings, texts)


def _other_protocols(word: str, protocol: Protocol, default: str) -> str:
    """A hint for an act of another protocol, where the `protocol:` line may have been forgotten."""
    if protocol.name != default or word in protocol.language.acts:
        return ""
    names = [name for name, other in PROTOCOLS.items() if word in other.language.acts]
    return f"{word} needs a `protocol:` line naming {listing(names, 'or')}" if names else ""


def _keyword(scanner: Scanner, keywords: frozenset[str], later: Collection[str]) -> str | None:
    if (word := scanner.peek()) in later:
        (ahead := copy(scanner)).keyword(word)
        switch = copy(ahead)
        if not (
            ahead.peek() or ahead.at_quote() or (switch.take(":") and switch.peek() in _SWITCH)
        ):
            return None
    return scanner.keyword(word) if word in keywords else None


def _protocol(lines: Sequence[Line], reading: Reading, default: str, folder: Path) -> Protocol:
    """Read the lines that decide how the others are read, and leave them at their start."""
    named, wanted = None, reading.protocol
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
                if not wanted:
                    hint = "its path is relative to the transcript; --protocol FILE overrides it"
                    raise scanner.error(f"there is no file {named}", at, hint)
                named = None
        elif scanner.text.startswith((".", "/", "\\"), scanner.at):
            raise scanner.error("a file's name takes quotes", at, 'as in "mine.protocol"')
        elif "+" in named or scanner.text.startswith("+", scanner.at):
            scanner.move_to(at)
            named = game_named(scanner)
            try:
                named = protocol_named(named).name
            except InputError as error:
                raise scanner.error(error.message, at, error.hint) from None
        elif (named := named.lower()) not in PROTOCOLS and not (wanted and wanted.name == named):
            hint = suggestion(named, PROTOCOLS)
            raise scanner.error(f"{named} is not a protocol", at, hint)
        scanner.move_to(start)
    if wanted and named in (None, wanted.name):
        return wanted
    own = protocol_named(named or default)
    # One of another family has no words for these moves, which have to be translated later.
    return wanted if wanted and _families(own) <= _families(wanted) else own


def _families(protocol: Protocol) -> set[str]:
    return {part.family.name for part in outer_parts(protocol)}


def _agents(
    declarations: Sequence[Declaration], envelopes: Sequence[Envelope], others: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who takes part, and warnings about speakers who may be slips for others."""
    agents: dict[str, None] = {}
    for keyword, scanner in declarations:
        if keyword in ("protocol", "format"):
            scanner.expect(":")
            game_named(scanner)
        elif keyword == "agents":
            scanner.expect(":")
            for name in scanner.listed(partial(scanner.name, "an agent")):
                if name in agents:
                    raise scanner.error(f"{quote(name)} is listed twice", 0)
                agents[name] = None
            if scanner.peek():
                hint = 'commas separate agents, and a name with a space takes quotes: "Mary Ann"'
                raise scanner.expected("','", hint)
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
        other = seen.setdefault(letters, name)
        if other == name and name.isalpha() and 3 < len(name) < 40:
            # Or one letter more: anne for ann.
            shorter = (name[:i] + name[i + 1 :] for i in range(len(name)))
            other = next((each for each in shorter if each in speakers), name)
        if other != name:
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
            fields[name] = normalize("NFC", value.strip())
            scanner.move_to(scanner.at + len(value))
    return fields
