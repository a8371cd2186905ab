"""An audit for a person: its tables, and what the words in them mean."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..deals.measures import LOSSES
from ..dialogue import Family, Protocol
from ..dialogue.check import LEGAL
from ..dialogue.legend import NOTHING, VERDICTS
from ..formats.embedding import admitting
from ..formats.protocols import PROTOCOLS, protocol_named
from .audit import Audit
from .wording import Figures, Section, sections

_HEADINGS = {
    "holds": "of those that the check could decide, how many passed",
    "unknown": VERDICTS["unknown"],
    NOTHING: VERDICTS[NOTHING],
    "95% interval": "the range that chance leaves open for the true figure, given this many",
}
_VALUES = {
    "left_on_table": "the value that a better outcome, worse for nobody, would have added",
    "loss": "how much worse the deal was than no deal",
    "surplus": "how much better the ending was for an agent than no deal",
}


def explained(audit: Audit, *, with_worst: bool = True) -> list[Section]:
    """The summary's tables, and then their legend."""
    summary, broken = audit.summary, _broken(audit)
    families = {name: _family(audit, name) for name in broken}
    # Two families may use one code for different rules.
    meanings = defaultdict[str, dict[str, None]](dict)
    for name, codes in broken.items():
        glossary = families[name].glossary
        spelt = {code.replace(" ", "-"): code for code in glossary.rules}
        for code, meaning in glossary.meanings(spelt.get(c, c) for c in codes).items():
            meanings[code.replace(" ", "-")][meaning] = None
    rules = {code: "; or ".join(texts) for code, texts in meanings.items()}
    tables = sections(summary, audit._job.measures, rules, with_worst=with_worst)
    checks = (LEGAL, *(c for each in families.values() for c in each.checks), *audit._job.checks)
    return [*tables, *_legend(summary, {c.name: c.question for c in checks})]


def _broken(audit: Audit) -> dict[str, set[str]]:
    """The codes of the rules broken, as rows spell them, under each protocol that occurs."""
    found = defaultdict[str, set[str]](set)
    for record in audit._stored():
        if record.protocol:
            found[record.protocol].update(record.dialogue.values["rules"].split())
    return found


def _family(audit: Audit, name: str) -> Family:
    """A protocol that is neither asked for nor registered came from a protocol file."""
    name, *inner = name.split(", ")
    if not isinstance(protocol := audit._job.options.get("protocol"), Protocol):
        protocol = protocol_named(name if name in PROTOCOLS or " + " in name else "bop")
    return admitting(protocol, inner, ready=False).family


def _legend(summary: Figures, asks: Mapping[str, str]) -> Iterator[Section]:
    checks = summary["per_dialogue"]["checks"]
    if questions := [(name, asks[name]) for name in checks if asks.get(name)]:
        yield Section(("check", "asks"), questions, (0, 1))
        tallies = (summary["per_dialogue"], summary.get("per_agent", {}))
        groups = summary.get("by", {}).get("groups", ())
        means = {name for each in (*tallies, *groups) for name in each.get("means", ())}
        words = _HEADINGS | {LOSSES.get(n, n): text for n, text in _VALUES.items() if n in means}
        yield Section(("legend", ""), list(words.items()), (0, 1))
