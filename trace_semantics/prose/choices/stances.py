"""What a sentence does with each listed value that it names: offers it, refuses it, and so on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...deals.proposal import Value
from ..phrases import Match, Words, phrases
from ..said import Span
from ..sentences import Sentence
from .listed import Choice
from .menu import Menu, kind

_FRAGMENT = 4
"""So few words, with no verb known to us, can only be naming terms."""


class Term(NamedTuple):
    """A value, and what its sentence does with it.

    The stance is `offered`, `accepted`, `refused`, `either` (one of two on offer) or `named` (with
    no cue at all). The bound is `<=`, `>=` or `last`, if the value is a last word.
    """

    issue: str
    value: Value
    stance: str
    span: Span
    bound: str | None = None


def _cues(section: str, words: Words) -> list[Match[str]]:
    return [cue for cue in phrases("choices", section).find(words) if cue.label != "neutral"]


class Clause:
    """Some words of a sentence, with the values and the cues among them."""

    def __init__(self, words: Words, named: Sequence[Choice]) -> None:
        self.words, self.named = words, named
        self.after = _cues("after", words)
        spent = {
            k for _, start, end in self.after for k in range(start, end) if start >= named[0].end
        }
        self.before = [cue for cue in _cues("before", words) if cue.start not in spent]
        self.comparisons = _cues("comparisons", words)
        self.limits = {self._nearest(cue): cue.label for cue in _cues("limits", words)}

    def _nearest(self, cue: Match[str]) -> Choice:
        return min(self.named, key=lambda each: max(each.start - cue.end, cue.start - each.end))

    def governing(self, choice: Choice) -> str | None:
        """The last cue before a value. A verb bows to what led up to it: `not able to offer`.

        A refusal is spent on a comparison, so `I can't go above 90 with express` offers express.
        """
        stance = None
        for label, _, end in self.before:
            if end <= choice.start and not (label == "offered" and stance not in (None, "aside")):
                stance = label
        if stance == "refused" and any(
            word[0].isdecimal()
            for cue in self.comparisons[:1]
            for word in self.words[cue.end : choice.start]
        ):
            return "offered"
        return "mentioned" if stance == "aside" else stance

    def following(self, choice: Choice) -> str | None:
        """The first cue after a value. One that has its own `no` takes none from past another."""
        cue = next((cue for cue in self.after if cue.start >= choice.end), None)
        if cue and self.words[choice.start] in kind("lacking"):
            return (
                None
                if any(choice.end < each.end <= cue.start for each in self.named)
                else cue.label
            )
        return cue.label if cue else None

    def stance(self, choice: Choice) -> tuple[str, str | None]:
        """What the clause does with a value, and the bound that it sets, if any."""
        before, after = self.governing(choice), self.following(choice)
        limit = self.limits.get(choice)
        for side, _, end in self.comparisons:
            if self._leads_to(end, choice):
                denied = "refused" in (before, after) or limit == side
                return ("offered", side) if denied else ("mentioned", None)
        previous = self.words[choice.start - 1] if choice.start else ""
        if before == "mentioned" or (previous == "from" and "to" in self.words[choice.end :]):
            return "mentioned", None
        lacked = previous in kind("lacking") and self.words[choice.start] not in kind("lacking")
        if lacked and isinstance(choice.value, str):
            return "offered" if before == "refused" else "refused", None
        if before == "refused":
            return before, None
        if self.has_alternative(choice):
            return "either", None
        if limit:
            return "offered", limit
        return (after if after in ("refused", "mentioned") else before or after) or "named", None

    def is_about(self, choice: Choice) -> bool:
        """Whether a name is the subject of a remark, as in `express gets there by noon`."""
        rest = [word for word in self.words[choice.end :] if word[0].isalnum()]
        leads = choice.start <= 1 and isinstance(choice.value, str) and len(rest) > 1
        if not leads or len(self.named) > 1:
            return False
        plain = [word.isalpha() and word not in kind("small") for word in rest[:2]]
        return "is" in rest[:2] or (all(plain) and len(rest) > 2)

    def _leads_to(self, end: int, choice: Choice) -> bool:
        """Whether no more than `a`, `$` or the like stands between a place and a value."""
        gap = self.words[end : choice.start] if 0 <= choice.start - end <= 2 else ("and",)
        return all(word in kind("links") for word in gap)

    def has_alternative(self, choice: Choice) -> bool:
        return "or" in self.words and any(
            "or" in self.words[min(choice.end, other.end) : max(choice.start, other.start)]
            for other in self.named
            if other.issue == choice.issue
        )

    def rankings(self) -> Iterator[tuple[Choice, Choice]]:
        """Each two values of an issue that the speaker ranks, the better first."""
        if len(self.named) < 2 or self.words[0] in ("if", "unless"):
            return
        cues = _cues("ranking", self.words)
        for one, other in pairwise(self.named):
            rivals = one.issue == other.issue and one.value != other.value
            if not rivals or self.governing(one) in ("refused", "mentioned"):
                continue
            links = {label for label, start, _ in cues if one.end <= start < other.start}
            opened = any(label == "opens" and end <= one.start for label, _, end in cues)
            if "worse" in links:
                yield other, one
            elif "better" in links or (opened and "between" in links):
                yield one, other


def clauses(words: Words, named: Sequence[Choice]) -> Iterator[Clause]:
    """Those that name a value."""
    if not named:
        return
    breaks = {cue.start for cue in _cues("clauses", words)}
    for start, end in pairwise(sorted({0, *breaks, *_pauses(words, named, breaks), len(words)})):
        inside = [
            each._replace(start=max(0, each.start - start), end=each.end - start)
            for each in named
            if start < each.end <= end
        ]
        if inside:
            yield Clause(words[start:end], inside)


def _pauses(words: Words, named: Sequence[Choice], breaks: set[int]) -> Iterator[int]:
    """A comma ends a clause unless it is in a list of terms, each on a different issue."""
    issues, ahead = set[str](), list(reversed(named))
    for at, word in enumerate(words):
        while ahead and ahead[-1].end <= at:
            issues.add(ahead.pop().issue)
        rival = bool(ahead) and ahead[-1].issue in issues and "or" not in words[at:]
        if at in breaks or (word == "," and not issues) or (word in (",", "and") and rival):
            issues = set()
            yield at


def terms(sentence: Sentence, parts: Sequence[Clause], menu: Menu) -> Iterator[Term]:
    """The values that a sentence takes a stand on. To refuse a yes is to offer a no."""
    alone = sum(len(clause.named) for clause in parts) == 1
    for clause in parts:
        for choice in clause.named:
            (issue, value), (stance, bound) = choice[:2], clause.stance(choice)
            passing = alone and choice.bare and len(clause.words) > _FRAGMENT
            if stance == "named" and (passing or clause.is_about(choice)):
                continue
            if sentence.asks and _inquires(choice, clause, stance, menu):
                continue
            if (
                stance == "refused"
                and issue in menu.switches
                and clause.words[choice.start] != "with"
            ):
                (value,), stance = set(menu.switches[issue]) - {value}, "offered"
            if stance != "mentioned":
                asked = sentence.asks and stance == "accepted"
                yield Term(issue, value, "offered" if asked else stance, sentence.span(), bound)


def _inquires(choice: Choice, clause: Clause, stance: str, menu: Menu) -> bool:
    """`Red or blue?` and `is parking included?` ask, where `would you take blue?` offers."""
    factual = clause.words[0] in kind("asking") and stance != "accepted"
    unsure = stance == "named" and len(clause.named) == 1
    if clause.has_alternative(choice):
        return True
    if choice.issue in menu.switches and choice.bare:
        return unsure or factual
    return unsure and factual and not kind("things").isdisjoint(clause.words[1:2])
