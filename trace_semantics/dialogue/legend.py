"""Plain words for verdicts, rule codes and notation, for a reader who has not seen the papers."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from .finding import Finding, Judgement

NOTHING = "nothing to judge"
VERDICTS = {
    "fails": "the answer to the check's question is no",
    "unknown": "a fact that the check needs is missing, so it neither passed nor failed",
    "holds": "the answer to the check's question is yes",
    NOTHING: "nothing happened that the check could test, so it neither passed nor failed",
}
"""What a person is shown, in the order of showing."""
NOT_KNOWN = " is not known: "
"""In an `unknown` finding, between the question and the fact that it waits on."""


class Glossary(NamedTuple):
    """A family's one table of plain meanings."""

    rules: Mapping[str, str] = {}
    """What each rule says, by its code."""
    notation: Mapping[str, str] = {}
    """How to read what is in the stores."""
    other: str = ""
    """What any other code is, where users name rules themselves."""
    terms: Mapping[str, str] = {}
    """Phrases in findings that a newcomer would not know."""
    stores: Mapping[str, str] = {}
    """What each store, or part of one, holds."""

    def meanings(self, codes: Iterable[str | None]) -> dict[str, str]:
        """Of those codes that have one, each once."""
        found = {code: self.rules.get(code, self.other) for code in codes if code}
        return {code: meaning for code, meaning in found.items() if meaning}

    def key(self, names: Container[str]) -> dict[str, str]:
        """The notation, after what these stores or parts of stores are."""
        return {name: text for name, text in self.stores.items() if name in names} | {
            **self.notation
        }

    def phrases(self, findings: Iterable[Finding]) -> dict[str, str]:
        """Those of the `terms` that some findings use."""
        said = {finding.message for finding in findings}
        return {term: text for term, text in self.terms.items() if any(term in s for s in said)}


def shown(check: Judgement) -> str:
    """The verdict for a person. To a program, a check with nothing to judge holds."""
    return NOTHING if check.vacuous else check.verdict


def by_verdict(checks: Iterable[Judgement]) -> dict[str, list[Judgement]]:
    """Failures first, and only the verdicts that occur."""
    groups: dict[str, list[Judgement]] = {verdict: [] for verdict in VERDICTS}
    for check in checks:
        groups[shown(check)].append(check)
    return {verdict: group for verdict, group in groups.items() if group}


def missing_fact(finding: Finding) -> str:
    """Why a finding is `unknown`, in words that other checks share."""
    return finding.message.partition(NOT_KNOWN)[2] or finding.message


def whose_side(agent: str | None) -> str:
    """The end of a headline."""
    return "" if agent is None else f"; only {agent}'s side was judged"
