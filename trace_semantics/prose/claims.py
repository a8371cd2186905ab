"""Who is to have each lot of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .lots import Lot, Mark

OPPOSITE = {"speaker": "hearer", "hearer": "speaker", "both": "both", "": ""}
_AFTER = {"to_speaker": "speaker", "to_hearer": "hearer", "to_both": "both", "each_one": "both"}
_JOINS = ("and", "comma", "or")
_UNHEARD = ("aside", "only", "also", "willing")


class Claim(NamedTuple):
    """`owner` is `speaker`, `hearer`, `both`, or empty if the sentence does not say.

    `verb` is `get`, `give`, `want`, `have`, `add`, `split`, `do` or `list`; `denied` if the
    sentence refuses it, and `mention` if it only speaks of the lot.
    """

    lot: Lot
    owner: str
    verb: str
    alternative: bool = False


@dataclass
class _Clause:
    """What the words so far say of the next list."""

    subject: str = ""
    owner: str = ""
    verb: str = "list"
    denied: bool = False
    doubted: bool = False
    framed: bool = False
    """Whether a word such as `if` or `let` has made it a supposition."""
    last: str = ""

    def hear(self, kind: str) -> None:
        if kind in _UNHEARD:
            return
        if kind in ("me", "hearer") and self.last in ("give", "add"):
            self.owner = "speaker" if kind == "me" else kind
            self.subject = self.owner  # `allow you to have`
        elif kind in ("speaker", "hearer", "me", "both"):
            self.denied &= self.last in ("let", "want", "get")
            self.subject = self.owner = "speaker" if kind == "me" else kind
            self.verb = "get"
        elif kind in ("to_speaker", "to_hearer"):
            self.subject = self.owner = _AFTER[kind]
            self.verb = "get"
        elif kind == "each_one":
            self.subject = self.owner = "both"
        elif kind in ("get", "have"):
            self.owner = self.subject or ("hearer" if not self.last or self.framed else "")
            self.verb = "get" if self.framed else kind
        elif kind == "want":
            self.owner, self.verb = self.subject or "speaker", kind
            self.subject = self.owner
        elif kind in ("give", "add"):
            self.owner, self.verb = OPPOSITE[self.subject or "hearer"], kind
        elif kind == "split":
            self.owner, self.verb = "both", kind
        elif kind in ("do", "suggest"):
            self.owner, self.verb = "", "do"
            self.framed |= kind == "suggest"
        elif kind in ("not", "doubt"):
            self.denied, self.doubted = True, self.doubted or kind == "doubt"
        elif kind in ("but", "if", "because", "comma"):
            self.denied, self.doubted = False, self.doubted and kind == "if"
            self.owner, self.verb = "", "list"
            self.framed |= kind == "if"
        elif kind == "let":
            self.framed = True
        elif kind not in ("and", "or", "stop"):
            self.owner, self.verb = "", "mention"
        self.last = kind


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
    return commas[0] if len(commas) == 1 and listed[-1].lot.of != "rest" else places[-1]


def claims(marks: Sequence[Mark]) -> Iterator[Claim]:
    clause, at, previous = _Clause(), 0, Claim(Lot("nothing"), "", "mention")
    alternative = False
    while at < len(marks):
        kind = marks[at].kind
        if kind != "lot":
            if kind in ("for", "swap", "except") and previous.verb != "mention" and (
                clause.last == "lot" or kind != "for"
            ):
                if not previous.owner and kind != "except":
                    previous = previous._replace(owner="hearer")
                clause.owner, clause.last = OPPOSITE[previous.owner], kind
                clause.verb = "swap"
            else:
                clause.hear(kind)
            alternative |= kind == "or" and previous.verb != "mention"
            at += 1
            continue
        end = _list_end(marks, at)
        listed = marks[at:end]
        while marks[end].kind in _UNHEARD:
            end += 1
        after, turn = marks[end].kind, len(listed)
        owner, verb = clause.owner, clause.verb
        leads = after in ("to_speaker", "to_hearer") and marks[end + 1].kind == "lot" and (
            clause.last in ("to_speaker", "to_hearer")
        )
        if after in _AFTER and not leads:
            turn = _turning_point(listed) if owner not in ("", _AFTER[after]) else 0
        elif after == "is":
            turn = len(listed) - 1
        for k, mark in enumerate(listed):
            alternative |= mark.kind == "or"
            if mark.kind != "lot":
                continue
            if k >= turn and after == "is":
                owner, verb = "", "mention"
            elif k >= turn:
                owner = _AFTER[after]
                verb = verb if verb == "want" and not turn else "tag" if verb == "mention" else "get"
            lot, denied = mark.lot, clause.denied or clause.doubted
            but = lot.of == "everything_but" or (lot.amount == "all_but" and not lot.count)
            previous = Claim(
                Lot("rest") if but else lot, owner, "denied" if denied else verb, alternative
            )
            yield previous
            owner = OPPOSITE[owner] if but else owner
        clause.last, at = "lot", end
        if after in _AFTER and not leads:
            clause.owner, clause.verb, at = "", "list", end + 1
