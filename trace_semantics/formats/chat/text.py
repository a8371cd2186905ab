"""Talk as people type and paste it, in lines of `Speaker: text`, and how it differs from `.dlg`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...dialogue import Transcript
from ...syntax import InputError, Place
from ...syntax.wording import listing
from ..cells import folded
from ..dlg import reader as dlg
from ..format import Entry, Reading
from ..protocols import PROTOCOLS
from ..setup import agents_in
from ..source import Source
from .messages import Chat, Message, blanked
from .moves import transcript
from .openings import INSTRUCTORS, Opening, lists_agents, near_misses, openings, turns

_DECLARATION = re.compile(
    r"^[ \t]*(?:protocol|agents|(?:issue|item|utility|no-deal|private|field) \S+)[ \t]*:", re.M
)
_FURNITURE = re.compile(r"\s*(?:```\w*|[-=*_]{3,})\s*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_INSTANT = r"(?:\d\d?:){1,2}\d\d[.,]\d{3}"
_CUE = re.compile(rf"^(?:\d+(\n))?{_INSTANT} --> {_INSTANT}.*", re.M)
"""The number and times of a subtitle, as in a meeting's transcript."""
_MOST_TITLE_LINES = 5


def _lines(text: str) -> list[str]:
    """Notes on a phone and word processors end a soft line with a character of their own."""
    return re.split("[\n\v\f\x85\u2028\u2029]", _CUE.sub(r"\1", _COLOUR.sub("", text)))


def recognises(source: Source) -> bool:
    return is_talk(source, Reading())


def is_talk(source: Source, reading: Reading) -> bool:
    """Whether it is talk, and no `.dlg` transcript, sound or not. Options for logs tip it."""
    if source.suffix in (".dlg", ".protocol") or not dlg.recognises(source):
        return False
    if _DECLARATION.search(source.head):
        return False
    lines = _lines(source.head)
    if not any(openings(lines)) or _as_dlg(source, reading):
        return False
    if reading.setup or reading.patterns or reading.reader or reading.prose:
        return True
    speakers = {turn.name for turn in turns(lines, reading)[0]}
    return len(speakers) > 1 and not _mostly_acts(lines, reading)


def is_surely_talk(source: Source, reading: Reading) -> bool:
    """Whether it opens with people taking turns, as notes and settings do not."""
    lines = _lines(source.head)
    said = [turn for turn in turns(lines, reading)[0] if folded(turn.name) not in INSTRUCTORS]
    least = 1 if lists_agents(reading) else 2
    return (
        sum(count >= least for count in Counter(turn.name for turn in said).values()) > 1
        and len(_filled(lines[: said[0].line - 1])) <= _MOST_TITLE_LINES
        and any(re.search(r"\w \w|[<?!]", turn.rest) or not turn.rest for turn in said)
        and not source.id.lower().startswith("readme")
        and is_talk(source, reading)
    )


def is_surely_dlg(source: Source, reading: Reading) -> bool:
    likely = _DECLARATION.search(source.head) or _mostly_acts(_lines(source.head), reading)
    return bool(likely and (found := _as_dlg(source, reading)) and found.moves)


def _as_dlg(source: Source, reading: Reading) -> Transcript | None:
    for how in [reading, replace(reading, protocol=None)] if reading.protocol else [reading]:
        with suppress(InputError):
            return dlg.parse(source.text, how, str(source.path))
    return None


def _mostly_acts(lines: Sequence[str], reading: Reading) -> bool:
    protocols = [*(each for _, each in PROTOCOLS.items()), *filter(None, [reading.protocol])]
    acts = {act for protocol in protocols for act in protocol.language.acts}
    words = [re.split(r"[\s({]", o.rest.lower())[0] for o in openings(lines)]
    return 2 * sum(word in acts for word in words) >= len(words) > 0


def _filled(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.strip() and not _FURNITURE.fullmatch(line)]


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    yield Entry(source.id, name, partial(_transcript, source.text, source.id, name, reading))


def _transcript(text: str, id: str, source: str, reading: Reading) -> Transcript:
    lines = _lines(blanked(text))  # or a name in an agent's thoughts would start a turn
    said, strangers = turns(lines, reading)
    agents = agents_in(reading.setup.text) if reading.setup else frozenset()
    instructors = set(INSTRUCTORS).difference(map(folded, (*agents, *reading.speakers)))
    messages, skipped = list[Message](), list[int]()
    ends = [*(turn.line - 1 for turn in said[1:]), len(lines)]
    for number, (turn, end) in enumerate(zip(said, ends, strict=False), 1):
        more = (line for line in lines[turn.line : end] if not _FURNITURE.fullmatch(line))
        words, role = "\n".join([turn.rest, *more]).strip(), folded(turn.name)
        if turn.private or role in instructors:
            skipped.append(turn.line)
        else:
            messages.append(Message(turn.name, words, number=number, line=turn.line, role=role))
    if not messages:
        raise _nobody_speaks(strangers, source)
    above = _filled(lines[: said[0].line - 1])
    data = {"title": above[0].strip("#*_= \t")} if len(above) == 1 else {}
    doubts = [f"the text above line {said[0].line} is no one's, and is skipped"] * (len(above) > 1)
    if skipped:
        doubts.append(f"instructions or thoughts are skipped (line {listing(skipped, most=4)})")
    if slips := list(near_misses(lines, said)):
        doubts.append(
            f"no turn starts at line {listing(slips, most=4)}, though it opens with a speaker; "
            "write each turn as `Speaker: text`"
        )
    if strangers:
        doubts.append(
            f"no turn starts at {_names(strangers)} (line {strangers[0].line}); a speaker must be "
            "under `agents:` in the setup, or be renamed by --speakers"
        )
    found = transcript(Chat(id, source, messages, data, doubts), reading)
    if all(move.act == "say" for move in found.moves) and _mostly_acts(lines, reading):
        doubt = "this is read as talk; if it is a transcript, --format dlg shows its fault"
        return replace(found, warnings=(*found.warnings, doubt))
    return found


def _names(found: Sequence[Opening]) -> str:
    return listing(dict.fromkeys(each.name for each in found), most=4)


def _nobody_speaks(strangers: Sequence[Opening], source: str) -> InputError:
    hint = "write each turn as `Speaker: text`"
    if strangers:
        hint = f"it has {_names(strangers)}; --speakers THEIRS=OURS renames"
    return InputError("no line starts with an agent's name and a colon", Place(source), hint)
