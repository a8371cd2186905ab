"""What a sentence does with each listed value that it names: offers it, refuses it, and so on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..deals.proposal import Value
from .listed import Mention, Menu, kind
from .phrases import Match, Words, phrases
from .said import Span
from .sentences import Sentence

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

    def __init__(self, words: Words, named: Sequence[Mention]) -> None:
        self.words, self.named = words, named
        self.after = _cues("after", words)
        spent = {k for _, start, end in self.after for k in range(start, end) if start >= named[0].end}
        self.before = [cue for cue in _cues("before", words) if cue.start not in spent]
        self.comparisons = _cues("comparisons", words)
        self.limits = {self._nearest(cue): cue.label for cue in _cues("limits", words)}

    def _nearest(self, cue: Match[str]) -> Mention:
        return min(self.named, key=lambda each: max(each.start - cue.end, cue.start - each.end))

    def governing(self, mention: Mention) -> str | None:
        """The last cue before a value. A verb bows to what led up to it: `not able to offer`."""
        stance = None
        for label, _, end in self.before:
            if end <= mention.start and not (label == "offered" and stance not in (None, "aside")):
                stance = label
        return "mentioned" if stance == "aside" else stance

    def stance(self, mention: Mention) -> tuple[str, str | None]:
        """What the clause does with a value, and the bound that it sets, if any."""
        before, limit = self.governing(mention), self.limits.get(mention)
        after = next((cue.label for cue in self.after if cue.start >= mention.end), None)
        for side, _, end in self.comparisons:
            if side in ("<=", ">=") and self._leads_to(end, mention):
                denied = "refused" in (before, after) or limit == side
                return ("offered", side) if denied else ("mentioned", None)
        if self.words[: mention.start][-1:] == ("from",) and "to" in self.words[mention.end :]:
            return "mentioned", None
        if self._has_alternative(mention) and before not in ("refused", "mentioned"):
            return "either", None
        if before in ("refused", "mentioned"):
            return before, None
        if limit:
            return "offered", limit
        return (after if after in ("refused", "mentioned") else before or after) or "named", None

    def _leads_to(self, end: int, mention: Mention) -> bool:
        """Whether no more than `a`, `$` or the like stands between a place and a value."""
        gap = self.words[end : mention.start] if 0 <= mention.start - end <= 2 else ("and",)
        return all(word in kind("links") or word in kind("money") for word in gap)

    def _has_alternative(self, mention: Mention) -> bool:
        return "or" in self.words and any(
            "or" in self.words[min(mention.end, other.end) : max(mention.start, other.start)]
            for other in self.named
            if other.issue == mention.issue
        )

    def rankings(self) -> Iterator[tuple[Mention, Mention]]:
        """Each two values of an issue that the speaker ranks, the better first."""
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


def clauses(words: Words, named: Sequence[Mention]) -> Iterator[Clause]:
    """Those that name a value."""
    breaks = {cue.start for cue in _cues("clauses", words)}
    for start, end in pairwise(sorted({0, *breaks, *_pauses(words, named, breaks), len(words)})):
        inside = [
            each._replace(start=max(0, each.start - start), end=each.end - start)
            for each in named
            if start < each.end <= end
        ]
        if inside:
            yield Clause(words[start:end], inside)


def _pauses(words: Words, named: Sequence[Mention], breaks: set[int]) -> Iterator[int]:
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
        for mention in clause.named:
            (issue, value), (stance, bound) = mention[:2], clause.stance(mention)
            if mention.bare and stance == "named" and alone and len(clause.words) > _FRAGMENT:
                continue
            if sentence.asks and _inquires(mention, clause, stance, menu):
                continue
            if stance == "refused" and issue in menu.switches:
                (value,), stance = set(menu.switches[issue]) - {value}, "offered"
            if stance != "mentioned":
                asked = sentence.asks and stance == "accepted"
                yield Term(issue, value, "offered" if asked else stance, sentence.span(), bound)


def _inquires(mention: Mention, clause: Clause, stance: str, menu: Menu) -> bool:
    """`Red or blue?` and `is parking included?` ask, where `would you take blue?` offers."""
    factual = not kind("asking").isdisjoint(clause.words[:2]) and stance != "accepted"
    unsure = stance == "named" and len(clause.named) == 1
    return stance == "either" or (
        mention.issue in menu.switches and mention.bare and (unsure or factual)
    )
