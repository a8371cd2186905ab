"""Who is to have each lot of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .lots import Lot, Mark

OPPOSITE = {"speaker": "hearer", "hearer": "speaker", "both": "both", "x": "y", "y": "x"}
"""Where the words do not say who has a lot, it is `x`'s, and what goes the other way is `y`'s."""

_PERSONS = {"speaker": "speaker", "me": "speaker", "hearer": "hearer", "both": "both"}
_TAGS = {"to_speaker": "speaker", "to_hearer": "hearer", "to_both": "both", "each_one": "both"}
_JOINS = ("and", "comma", "or")
_UNHEARD = ("aside", "only", "also", "willing", "colon")
_BREAKS = ("but", "if", "because", "comma", "afresh")


class Claim(NamedTuple):
    """`verb` is a label of the vocabulary; or `list` if there is none, `tag` for `… for me` after
    unknown words, `mention` if the lot is only spoken of, and `denied` if it is refused.
    """

    lot: Lot
    owner: str
    verb: str
    alternative: bool = False
    """Whether it comes after an `or`."""
    background: bool = False
    """Whether it is given as a reason."""


@dataclass
class Clause:
    """What the words so far say of the next list."""

    subject: str = ""
    owner: str = "x"
    verb: str = "list"
    last: str = ""
    denied: bool = False
    doubted: bool = False
    supposed: bool = False
    """Whether a word such as `if` or `could` has made it a supposition."""
    reasons: int = 0
    """How many more subjects a `because` covers."""
    alternative: bool = False

    def hear(self, kind: str) -> None:
        if kind in _PERSONS:
            self._person(_PERSONS[kind])
        elif kind in _TAGS:
            self.subject = self.owner = _TAGS[kind]
            self.verb = "get"
        elif kind in _BREAKS:
            self._break(kind)
        elif kind in ("modal", "let", "suggest"):
            self.supposed = True
            if kind == "suggest":
                self.subject, self.owner, self.verb = "", "x", "do"
            elif kind == "let":
                self.subject = self.subject or "hearer"
            elif not self.subject and self.last not in ("word", "lot"):
                self.subject = "speaker"
            if kind == "modal":
                return
        elif kind in ("not", "doubt", "inquiry"):
            self.denied, self.doubted = True, self.doubted or kind != "not"
        elif kind not in (*_UNHEARD, "and", "or", "stop"):
            self._verb(kind)
        if kind not in _UNHEARD:
            self.last = kind

    def _person(self, person: str) -> None:
        self.owner = person
        if self.last not in ("give", "add"):
            self.denied &= self.last in ("let", "want", "get")
            self.subject, self.verb = person, "get"
            self.reasons = max(self.reasons - 1, 0)

    def _break(self, kind: str) -> None:
        if kind == "comma" and (self.last in _PERSONS or self.last in _TAGS) and self.verb == "get":
            return  # `for you, two hats`
        self.denied, self.doubted = False, self.doubted and kind == "if"
        self.owner, self.verb = "x", "list"
        self.supposed |= kind == "if"
        self.reasons = 2 * (kind == "because")
        self.subject *= kind != "afresh"

    def _verb(self, kind: str) -> None:
        self.verb = kind
        if kind in ("get", "have"):
            ordered = self.last in ("", "and", *_BREAKS)
            self.owner = self.subject or ("hearer" if ordered else "x")
            self.verb = "get" if self.supposed else kind
        elif kind in ("want", "like"):
            self.owner = self.subject = self.subject or "speaker"
        elif kind in ("give", "add"):
            self.owner = OPPOSITE[self.subject or "hearer"]
        elif kind == "split":
            self.owner = "both"
        else:
            self.owner, self.verb = "x", "do" if kind == "do" else "mention"


def _list_end(marks: Sequence[Mark], start: int) -> int:
    """Just past the last lot of the list that starts here."""
    end = start + 1
    for at in range(end, len(marks)):
        if marks[at].kind == "lot":
            end = at + 1
        elif marks[at].kind not in (*_JOINS, *_UNHEARD):
            break
    return end


def _turning_point(listed: Sequence[Mark]) -> int:
    """In `I take a hat and a ball, the books for you`, where the second owner's part starts."""
    places = [k for k, mark in enumerate(listed) if mark.kind == "lot"]
    seen = set[str]()
    for k in places:
        if listed[k].lot.item in seen:
            return k
        seen.add(listed[k].lot.item)
    commas = [k for k, mark in enumerate(listed) if mark.kind == "comma"]
    return commas[0] if len(commas) == 1 and listed[-1].lot.of == "item" else places[-1]


def _listed(listed: Sequence[Mark], after: str, clause: Clause) -> Iterator[Claim]:
    """The claims of one list, given the cue that follows it."""
    owner, verb, turn = clause.owner, clause.verb, len(listed)
    numbered = sum(mark.lot.amount == "number" and bool(mark.lot.item) for mark in listed)
    if after in _TAGS:
        led = owner not in ("x", _TAGS[after]) and clause.last != "lot"
        turn = _turning_point(listed) if led else 0
    elif after == "is" and numbered < 2:
        turn = len(listed) - 1
    elif verb == "mention" and numbered > 1:
        verb = "list"
    before: Lot | None = None
    for k, mark in enumerate(listed):
        clause.alternative |= mark.kind == "or"
        if k == turn and after == "is":
            owner, verb = "x", "mention"
        elif k == turn:
            owner, before = _TAGS[after], None
            verb = "tag" if verb == "mention" else verb if verb in ("want", "like") else "get"
        if mark.kind != "lot":
            continue
        lot = mark.lot
        if before and before.of == lot.of == "item" and lot.amount == "bare":
            lot = before._replace(item=lot.item)  # `all the sand and gravel`
        before = lot
        excepts = lot.of == "everything_but"
        done = "denied" if clause.denied or clause.doubted else verb
        yield Claim(Lot("rest") if excepts else lot, owner, done, clause.alternative, clause.reasons > 0)
        owner = OPPOSITE[owner] if excepts else owner


def claims(marks: Sequence[Mark], clause: Clause) -> list[Claim]:
    found, at = list[Claim](), 0
    while at < len(marks):
        kind, end = marks[at].kind, at + 1
        live = bool(found) and found[-1].verb != "mention"
        if kind == "lot":
            end = _list_end(marks, at)
            listed = marks[at:end]
            while marks[end].kind in _UNHEARD:
                end += 1
            after = marks[end].kind
            if after in _TAGS and clause.last in _TAGS and marks[end + 1].kind in ("lot", "colon"):
                after = ""  # `for me a hat, for you a ball`
            found += _listed(listed, after, clause)
            clause.last = "lot"
            if after in _TAGS:
                clause.owner, clause.verb, end = _TAGS[after], "get", end + 1
        elif live and (kind in ("swap", "except") or (kind == "for" and clause.last == "lot")):
            clause.owner, clause.verb, clause.last = OPPOSITE[found[-1].owner], "swap", kind
        elif kind == "comma" and clause.last == "lot" and marks[end].kind == "lot":
            pass  # `a hat for me, two balls, no books`
        else:
            clause.alternative |= kind == "or" and (live or not at)
            clause.hear(kind)
        at = end
    return found
