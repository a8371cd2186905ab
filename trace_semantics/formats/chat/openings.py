"""Which lines of typed talk start a turn, and whose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cells import folded
from ..format import Reading
from ..setup import agents_in, agents_meant

INSTRUCTORS = ("system", "developer")

_CLOCK = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]\.?m\b\.?)?(?:Z|[+-]\d\d:?\d\d| UTC)?"
_STAMP = rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:,?\s|T))?{_CLOCK}"
_BRACKETED = r"[\[(](?=[^\])]{0,40}\d)[^\])]{1,40}[\])]"
_BOLD = r"[*_]{0,3}"
_EMOJI = r"[\u2300-\u2bff\U0001f000-\U0001faff\ufe0f]"
_OPENING = re.compile(
    rf"\s*+(?:(?:[-*•>]+|#+|\d+[.)])\s+)?(?:{_EMOJI}++\s*+){{0,4}}(?P<bold>{_BOLD})"
    rf"(?:(?:{_BRACKETED}|{_STAMP}){_BOLD}\s*+(?:[-–—|:]\s*+)?)?(?P<inner>{_BOLD})"
    rf"\[?(?P<name>[^\W\d_][\w.'’@#-]{{0,39}}?(?: [\w.'’#-]{{1,40}}?){{0,4}}?)\]?{_BOLD}"
    rf"(?:\s*+[\[(](?P<aside>[^\])]{{1,40}})[\])]|,?\s++(?:[-–—]\s)?{_STAMP})?{_BOLD}"
    rf"\s?(?:(?<!\d):|:(?!\d\d)|：)(?![/\\])",
    re.I,
)
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
"""Marks of no width, which messengers put before a line and round a name."""
_LEADING_STAMP = re.compile(rf"\s*[\[(]{_STAMP}[\])]", re.I)
_SLIP = re.compile(r"\W{0,8}+(\w[\w .-]{0,39}?)\W{0,4}?[:;]")
_PRIVATE = re.compile(r"think|thought|reasoning|private|scratchpad", re.I)
_LABEL = re.compile(
    r"(?:note|n\.?b\.?|p\.?p?\.?s\.?|edit|update|re|subject|title|topic|date|time|link|url|example"
    r"|price|offer|counter-?offer|total|term|delivery|quantity|reason|summary|transcript"
    r"|info|debug|warning|error)s?"
)


class Opening(NamedTuple):
    """A line that starts with a name and a colon."""

    line: int
    name: str
    rest: str
    private: bool


def openings(lines: Sequence[str]) -> Iterator[Opening]:
    """
    >>> next(openings(["[10:02] **Mary Ann:** at 5:30?"]))[1:3]
    ('Mary Ann', 'at 5:30?')
    """
    for number, line in enumerate(lines, 1):
        if found := _OPENING.match(_UNSEEN.sub(" ", line)):
            rest = line[found.end() :].removeprefix(found["inner"] or found["bold"])
            rest = rest[stamp.end() :] if (stamp := _LEADING_STAMP.match(rest)) else rest
            private = bool(_PRIVATE.search(found["aside"] or ""))
            yield Opening(number, found["name"], rest.strip(), private)


def lists_agents(reading: Reading) -> bool:
    return bool(reading.setup and re.search(r"^[ \t]*agents\s*:", reading.setup.text, re.I | re.M))


def turns(lines: Sequence[str], reading: Reading) -> tuple[list[Opening], list[Opening]]:
    """The lines that start a turn, and those that do not but might be someone's."""
    spelled: dict[str, str] = {}
    found = [o._replace(name=spelled.setdefault(folded(o.name), o.name)) for o in openings(lines)]
    counts = Counter(each.name for each in found)
    agents = agents_in(reading.setup.text) if reading.setup else frozenset()
    speakers = {name for name, meant in agents_meant(reading, counts).items() if meant in agents}
    likely = {name for name, count in counts.items() if _may_speak(name, count)}
    if not lists_agents(reading):
        renamed = set(map(folded, reading.speakers))
        speakers |= {n for n in counts if folded(n) in renamed or (n in likely and counts[n] > 1)}
        if len(speakers) < 2:
            speakers |= likely
    speakers |= {name for name in counts if folded(name) in INSTRUCTORS}
    strangers = likely - speakers
    return [o for o in found if o.name in speakers], [o for o in found if o.name in strangers]


def near_misses(lines: Sequence[str], said: Sequence[Opening]) -> Iterator[int]:
    """The lines that start no turn but look as if meant to, as `Bob; no` does."""
    names, starts = {folded(turn.name) for turn in said}, {turn.line for turn in said}
    for number, line in enumerate(lines, 1):
        if number not in starts and (found := _SLIP.match(line)) and folded(found[1]) in names:
            yield number


def _may_speak(name: str, count: int) -> bool:
    """Whether it is more like a name than like a label or the start of a sentence."""
    words = folded(name).split()
    if _LABEL.fullmatch(words[-1]) or folded(name) in INSTRUCTORS:
        return False
    titled = not any(word[0].islower() for word in name.split()[1:])
    return titled or (len(words) == 2 and (count > 1 or len(words[1]) == 1))
