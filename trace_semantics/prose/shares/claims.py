"""Who is to have each lot of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .lots import Lot, Mark

OPPOSITE = {"speaker": "hearer", "hearer": "speaker", "both": "both", "x": "y", "y": "x"}
"""Where the words do not say who has a lot, it is `x`'s, and what goes the other way is `y`'s."""

_PERSONS = ("speaker", "hearer", "both", "third")
_TAGS = {"to_speaker": "speaker", "to_hearer": "hearer", "to_both": "both", "each_one": "both"}
_JOINS = ("and", "comma", "or")
_UNHEARD = ("aside", "only", "also", "colon")
_BREAKS = ("but", "if", "because", "comma", "afresh")
_GIVING = ("give", "add", "share")
_LASTING = ("carried", "mention")
_SHORT = 6
"""The most cues in a clause that follows its own object."""


class Claim(NamedTuple):
    """`verb` is a label of the vocabulary; or `list` if there is none, `tag` for `… for me` after
    unknown words, `person` for `and you a hat`, and `mention` if the lot is only spoken of.
    """

    lot: Lot
    owner: str
    verb: str
    sentence: int
    denied: bool
    uncertain: bool
    """Whether it comes after an `or`, or is listed with something unknown."""
    background: bool
    """Whether it is given as a reason."""


@dataclass
class _Clause:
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
    """How many more subjects end the reach of a `because`."""
    uncertain: bool = False
    paused: tuple[str, str] | None = None
    """The owner and verb of a list that may go on, as `a hat for the sun, and a ball` does."""

    def hear(self, kind: str) -> None:
        if kind not in ("word", "for", "stop", *_JOINS, *_UNHEARD):
            self.paused = None
        if kind in _PERSONS:
            self._person(kind)
        elif kind in _TAGS:
            self.subject = self.owner = _TAGS[kind]
            self.verb = "person"
        elif kind in _BREAKS:
            self._break(kind)
        elif kind in ("modal", "let", "suggest"):
            self._suppose(kind)
        elif kind in ("not", "doubt", "inquiry", "without", "beyond"):
            self._deny(kind)
        elif kind == "colon" and self.last in ("lot", "word"):
            self.denied = False
        elif kind not in (*_UNHEARD, "and", "or", "stop"):
            self._verb(kind)
        if kind not in (*_UNHEARD, "modal"):
            self.last = kind

    def _person(self, person: str) -> None:
        if self.last in _GIVING:
            self.owner = "third" if self.subject == "third" else person
        else:
            self.denied &= self.last in ("let", "want", "get", "not")
            self.subject, self.owner, self.verb = person, person, "person"
            self.reasons = max(self.reasons - 1, 0)

    def _break(self, kind: str) -> None:
        if kind == "comma" and self.verb == "person" and self.last != "lot":
            return  # `for you, two hats`
        self.denied, self.doubted = False, self.doubted and kind == "if"
        self.owner, self.verb = "x", "list"
        self.supposed |= kind == "if"
        self.reasons = 2 * (kind == "because")
        if kind == "afresh" or self.subject == "third":
            self.subject = ""

    def _suppose(self, kind: str) -> None:
        self.supposed = True
        if kind == "suggest":
            self.subject, self.owner, self.verb, self.denied = "", "x", "do", False
        elif kind == "let":
            self._verb("give")  # `let the hat go`
        elif kind == "modal" and not self.subject and self.last in ("", *_BREAKS):
            self.subject = "speaker"  # `will give you two`

    def _deny(self, kind: str) -> None:
        if kind not in ("without", "beyond"):
            self.denied, self.doubted = True, self.doubted or kind != "not"
        elif not (self.denied or self.doubted):
            self.denied = True
        else:
            self.denied = self.doubted = False
            if kind == "without":
                self._verb("want")

    def _verb(self, kind: str) -> None:
        self.verb = {"have": "get", "like": "want"}.get(kind, kind) if self.supposed else kind
        if kind in ("get", "have"):
            is_order = self.last in ("", "and", *_BREAKS)
            self.owner = self.subject or ("hearer" if is_order else "x")
            self.verb = "mention" if self.last == "word" and not self.subject else self.verb
        elif kind in ("want", "like"):
            self.owner = self.subject = self.subject or "speaker"
        elif kind in _GIVING:
            self.owner = OPPOSITE.get(self.subject or "hearer", "third")
        elif kind in ("swap", "except"):
            self.owner, self.verb = "x", "swap"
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


def _listed(listed: Sequence[Mark], after: str, clause: _Clause, sentence: int) -> Iterator[Claim]:
    """The claims of one list, given the cue that follows it."""
    owner, verb, turn = clause.owner, clause.verb, len(listed)
    numbered = sum(mark.lot.amount == "number" and bool(mark.lot.item) for mark in listed)
    if after in _TAGS:
        turn = _turning_point(listed) if owner not in ("x", _TAGS[after]) else 0
    elif after in ("ranked", "beyond") and not numbered:
        verb = "mention"
    elif numbered > 1:
        verb = {"mention": "list", "have": "get"}.get(verb, verb)
    elif after == "is" or (after == "word" and listed[-1].lot.amount == "the"):
        turn = len(listed) - 1  # `the hats are no use`, `the sand pit`
    uncertain = any(mark.lot.of == "unknown" for mark in listed)
    before = Lot("")
    for k, mark in enumerate(listed):
        clause.uncertain |= mark.kind == "or"
        if k == turn and after in _TAGS:
            owner, before = _TAGS[after], Lot("")
            verb = {"mention": "tag", "want": "want", "like": "like"}.get(verb, "get")
        elif k == turn:
            verb = "mention" if after == "is" or verb in ("mention", "list") else "have"
        if mark.kind != "lot":
            continue
        lot, excepts = mark.lot, mark.lot.of == "everything_but"
        if before.of == lot.of == "item" and lot.amount == "bare":
            lot = before._replace(item=lot.item)  # `all the sand and gravel`
        before = lot
        yield Claim(
            Lot("rest") if excepts else lot,
            *_meant(lot, owner, verb),
            sentence,
            clause.denied or clause.doubted,
            clause.uncertain or uncertain,
            clause.reasons > 0,
        )
        owner = OPPOSITE.get(owner, owner) if excepts else owner


def _meant(lot: Lot, owner: str, verb: str) -> tuple[str, str]:
    if owner == "third":
        return "x", "mention"
    if verb == "share":
        return (owner, "give") if lot.amount in ("number", "all") else ("both", "split")
    return owner, verb


def _of_sentence(marks: Sequence[Mark], clause: _Clause, sentence: int) -> list[Claim]:
    found, at, since_break = list[Claim](), 0, 0
    while at < len(marks):
        kind, end = marks[at].kind, at + 1
        live = bool(found) and found[-1].verb != "mention"
        if kind == "lot":
            new, end = _of_list(marks, at, clause, found, sentence)
            found += new
        elif kind == "objection":
            found[since_break:] = [claim._replace(denied=True) for claim in found[since_break:]]
            clause.hear("not")
        elif live and (kind in ("swap", "except") or (kind == "for" and clause.last == "lot")):
            clause.owner, clause.verb, clause.last = OPPOSITE[found[-1].owner], "swap", kind
        elif not (kind == "comma" and clause.last == "lot" and clause.verb in _LASTING):
            clause.uncertain |= kind == "or" and (live or not at)
            clause.hear(kind)
        at, since_break = end, len(found) if kind in (*_BREAKS, "or") else since_break
    return found


def _of_list(
    marks: Sequence[Mark], start: int, clause: _Clause, earlier: Sequence[Claim], sentence: int
) -> tuple[list[Claim], int]:
    """The claims of the list that starts here, and where the words that bear on it end."""
    end = _list_end(marks, start)
    listed = marks[start:end]
    while marks[end].kind in _UNHEARD:
        end += 1
    after = marks[end].kind
    if after in _TAGS and clause.last in _TAGS and marks[end + 1].kind in ("lot", "colon"):
        after = ""  # `for me a hat, for you a ball`
    if clause.verb == "carried":
        _carry(clause, listed, after, earlier)
    if clause.verb in ("list", "do") and (fronted := _fronted(marks, end)):
        clause.owner, clause.verb, clause.denied, end = fronted
    elif clause.paused and clause.verb in ("list", "mention") and clause.last in _JOINS:
        clause.owner, clause.verb = clause.paused
    found = list(_listed(listed, after, clause, sentence))
    clause.last = "lot"
    if after in _TAGS:
        carries = found[-1].verb != "tag" or found[-1].lot.item
        clause.owner, clause.verb = _TAGS[after], "carried" if carries else "mention"
        clause.paused, end = None, end + 1
    elif clause.verb in ("get", "give", "want") and not found[-1].denied:
        clause.paused = clause.owner, clause.verb
    return found, end


def _fronted(marks: Sequence[Mark], start: int) -> tuple[str, str, bool, int] | None:
    """In `the hats I will keep` or `two hats me`: the owner, the verb, any denial, and the end."""
    if marks[start].kind not in ("speaker", "hearer"):
        return None
    clause = _Clause()
    for end, mark in enumerate(marks[start : start + _SHORT], start):
        if mark.kind in ("and", "stop", *_BREAKS):
            return clause.owner, clause.verb, clause.denied, end
        if mark.kind in ("lot", "word", "colon"):
            break
        clause.hear(mark.kind)
    return None


def _carry(clause: _Clause, listed: Sequence[Mark], after: str, found: Sequence[Claim]) -> None:
    """After `a hat for me`, a list with no owner is mine too, unless it starts over."""
    items = {claim.lot.item for claim in found}
    anew = after in _TAGS or any(mark.lot.item and mark.lot.item in items for mark in listed)
    clause.owner, clause.verb = ("x", "list") if anew else (clause.owner, "get")


def claims(sentences: Sequence[Sequence[Mark]]) -> Iterator[Claim]:
    """A heading such as `You get:` holds for the lines of a list beneath it."""
    heading: _Clause | None = None
    for k, marks in enumerate(sentences):
        kinds = [mark.kind for mark in marks if mark.kind not in ("stop", "aside")]
        if "lot" in kinds or kinds[-1:] == ["colon"]:
            listed = next((kind for kind in kinds if kind != "colon"), "") == "lot"
            clause = heading if heading and listed else _Clause()
            yield from _of_sentence(marks, clause, k)
            heading = clause if clause is heading or kinds[-1] == "colon" else None
        else:
            heading = None
