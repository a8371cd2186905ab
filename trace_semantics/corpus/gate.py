"""What `--require` asks of some dialogues, and whether they meet it.

>>> gate = Gate(requirements(["deal >= 3/4"]))
>>> for outcome in "deal", "no-deal":
...     gate.add(outcome, {}, ())
>>> print(*gate.standings)
deal>=75% is not met: 1/2 (50%), which is 25 points or 1 dialogue short; against it: 1 with no deal
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..dialogue.result import CHECKS
from ..formats.protocols import LATER_CHECKS, check_names
from ..syntax import InputError, suggestion
from ..syntax.wording import counted

_ITEM = (
    r"(?P<name>[^\s,<>=≥≤]+)"
    r"(?:\s*(?P<sign>[<>=≥≤]+)\s*(?P<rate>[^\s,/%]*(?:\s*/\s*[^\s,%]*)?(?:\s*%)?))?|[^\s,]+"
)
_RATE = r"(?a)(\d{1,15}(?:\.\d{0,15})?|\.\d{1,15}|\d{1,15}/0*[1-9]\d{0,14})(%?)"
_FORM = "write a name, or a name and its least rate, as in 'rational>=95%,deal>=4/5'"
_AGAINST = {
    "fails": "failing",
    "unknown": "unknown",
    "unreadable": "unreadable",
    "without_agent": "without the agent",
}


def _percent(share: Fraction) -> str:
    """With enough digits that a near miss never reads as none, or as all."""
    gap = min(share, 1 - share)
    digits = max(2, 1 - math.floor(math.log10(100 * gap))) if gap else 2
    return f"{float(100 * share):.{digits}f}".rstrip("0").removesuffix(".")


class Requirement(NamedTuple):
    """A check, `deal`, `all` or `strict`, and the share of dialogues that must meet it."""

    name: str
    least: Fraction = Fraction(1)
    checks: Collection[str] | None = None
    """Those that must all hold; `None` for every one."""

    def __str__(self) -> str:
        return self.name if self.least == 1 else f"{self.name}>={_percent(self.least)}%"

    def verdict(self, outcome: str, verdicts: Mapping[str, Any], vacuous: Collection[str]) -> str:
        """On one dialogue. It is `unjudged` if each check is absent or had nothing to judge."""
        if self.name == "deal":
            return "holds" if outcome == "deal" else "fails"
        names = verdicts if self.checks is None else self.checks
        found = {verdicts.get(name) for name in names if name not in vacuous}
        return next((each for each in ("fails", "unknown", "holds") if each in found), "unjudged")


def requirements(texts: Iterable[str]) -> list[Requirement]:
    """Those in some lists, where commas or spaces separate them."""
    return list(dict.fromkeys(_read(item) for text in texts for item in re.finditer(_ITEM, text)))


def _read(item: re.Match[str]) -> Requirement:
    if not item["name"] or item["sign"] not in (None, ">=", "=>", "≥"):
        raise InputError(f"cannot read the requirement {item[0]}", hint=_FORM)
    name, ours = item["name"].lower(), check_names()
    groups = {"deal": (), "all": tuple(n for n in ours if n not in LATER_CHECKS), "strict": None}
    if name not in (known := (*groups, *ours, *CHECKS)):
        hint = _FORM if name[0] in "0123456789.%" else suggestion(name, known)
        raise InputError(f"{name} is not a check", hint=hint)
    return Requirement(name, _least(item), groups.get(name, (name,)))


def _least(item: re.Match[str]) -> Fraction:
    if not item["sign"]:
        return Fraction(1)
    if not (rate := re.fullmatch(_RATE, "".join(item["rate"].split()))):
        raise InputError(f"cannot read the rate in {item[0]}", hint=_FORM)
    if (least := Fraction(rate[1]) / (100 if rate[2] else 1)) > 1:
        meant = not rate[2] and "/" not in rate[1] and least <= 100
        hint = f"did you mean {rate[1]}%?" if meant else _FORM
        raise InputError(f"{item[0]} asks for more than 100%", hint=hint)
    return least


class Standing(NamedTuple):
    """How many dialogues had each verdict on a requirement."""

    requirement: Requirement
    counts: Counter[str]

    @property
    def of(self) -> int:
        return self.counts.total() - self.counts["unjudged"]

    @property
    def short(self) -> int:
        """How many more of these dialogues would have to meet it."""
        return max(0, math.ceil(self.requirement.least * self.of) - self.counts["holds"])

    def __str__(self) -> str:
        asked, counts = self
        if not self.of:
            return f"{asked} changes nothing, since no dialogue here gave it anything to judge"
        share = Fraction(counts["holds"], self.of)
        figures = f"{counts['holds']:,}/{self.of:,} ({_percent(share)}%)"
        rest = f"; {counts['unjudged']:,} had nothing to judge" * bool(counts["unjudged"])
        if not self.short:
            return f"{asked} is met: {figures}{rest}"
        words = _AGAINST | ({"fails": "with no deal"} if asked.name == "deal" else {})
        against = ", ".join(f"{counts[kind]:,} {words[kind]}" for kind in words if counts[kind])
        points = _percent(asked.least - share)
        gap = f"{points} point{'s' * (points != '1')} or {counted(self.short, 'dialogue')}"
        return f"{asked} is not met: {figures}, which is {gap} short; against it: {against}{rest}"

    def to_json(self) -> dict[str, Any]:
        asked, counts = self
        share = Fraction(counts["holds"], self.of) if self.of else None
        return {
            "name": asked.name,
            "least": float(asked.least),
            "met": None if share is None else not self.short,
            "count": counts["holds"],
            "of": self.of,
            "rate": None if share is None else float(share),
            "shortfall": None if share is None else float(max(share, asked.least) - share),
            "short": self.short,
            **{kind: counts[kind] for kind in (*_AGAINST, "unjudged")},
        }


class Gate:
    """Counts dialogues, one at a time, for or against some requirements."""

    def __init__(self, asked: Sequence[Requirement]) -> None:
        self.standings = [Standing(each, Counter()) for each in asked]

    def add(self, outcome: str, verdicts: Mapping[str, Any], vacuous: Collection[str]) -> None:
        for requirement, counts in self.standings:
            counts[requirement.verdict(outcome, verdicts, vacuous)] += 1

    def miss(self, why: str) -> None:
        """A dialogue that is `unreadable` or `without_agent` counts against them all."""
        for _, counts in self.standings:
            counts[why] += 1

    @property
    def met(self) -> bool:
        return not any(standing.short for standing in self.standings)
