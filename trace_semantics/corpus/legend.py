"""An audit for a person: its tables, and what the words in them mean."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import nlargest

from ..deals.measures import LOSSES
from ..dialogue import Family, Measure, Protocol
from ..dialogue.check import LEGAL
from ..dialogue.legend import NOTHING, VERDICTS
from ..formats.embedding import admitting
from ..formats.protocols import PROTOCOLS, protocol_named
from .audit import Audit
from .groups import Figures, Table, table
from .layouts import Section, fitted, notes, verdict
from .records import SUMMED, Record, badness
from .summary import LISTED, entry
from .wording import sections, worst

_PAGE = 200
"""The room for the table of groups, in characters, where it can be scrolled."""
_HEADINGS = {
    "holds": "of those that the check could decide, how many passed",
    "unknown": VERDICTS["unknown"],
    NOTHING: VERDICTS[NOTHING],
    "95% interval": "the range that chance leaves open for the true figure, given this many",
}


def explained(audit: Audit, *, with_worst: bool = True, room: int | None = None) -> list[Section]:
    """The summary's tables, and then their legend.

    In a terminal, which has only so much `room`, the table of groups stands in for the others.
    """
    summary, (rules, asks) = audit.summary, _meanings(audit)
    measures = {measure.name: measure for measure in (*SUMMED, *audit._job.measures)}
    tables = sections(summary, audit._job.measures, rules)
    bad = [worst(_worst(audit), one_side="agent" in summary)] if with_worst else []
    headings = {heading for section in bad if section.rows for heading in section.headings}
    losses = {short: measures[name].meaning for name, short in LOSSES.items() if short in headings}
    legend = list(_legend(summary, asks, measures, losses))
    if "by" not in summary:
        return [section for section in (*tables, *bad, *legend) if section.rows]
    groups = table(summary, audit._job.measures)
    shown, omitted = fitted(groups, room or _PAGE)
    words = _table_legend(groups, rules, asks) | omitted
    if "intervals" in omitted or "not shown" in omitted:
        del words["[a, b]"]
    if room:
        tables, legend = [], []
        words |= losses
    said = Section(("do they differ?",), [(verdict(groups),)])
    key = Section(("legend of groups" if legend else "legend", ""), list(words.items()), (0, 1))
    return [section for section in (*shown, said, *tables, *bad, key, *legend) if section.rows]


def measure_legend(audit: Audit) -> dict[str, str]:
    """What each measure that is set against a baseline means."""
    _, asks = _meanings(audit)
    known = {"deal": "the dialogue ended in a deal", "moves": "how many moves were made"}
    known |= {name: _yes_to(question) for name, question in asks.items()}
    known |= {m.name: m.meaning or m.title for m in (*SUMMED, *audit._job.measures)}
    return {name: known.get(name, _yes_to("")) for name in audit.summary["baseline"]}


def _yes_to(question: str) -> str:
    return f"yes to: {question}" if question else "the check holds"


def table_legend(audit: Audit, groups: Table) -> dict[str, str]:
    return _table_legend(groups, *_meanings(audit))


def _table_legend(
    groups: Table, rules: Mapping[str, str], asks: Mapping[str, str]
) -> dict[str, str]:
    words = dict(notes(groups))
    if groups.per == "agent" and any(column.key[0] == "checks" for column in groups.columns):
        words["checks"] = "each is asked of the agent's own side alone"
    for (section, name), heading, meaning in groups.columns:
        if section == "checks":
            meaning = _yes_to(asks.get(name, ""))
        elif section == "rules" and name in rules:
            meaning = f"broke the rule: {rules[name]}"
        words[heading] = meaning
    return words


def _worst(audit: Audit) -> list[Figures]:
    """Walking away can lose more than any deal does, so half of the places are kept for deals."""

    def is_deal(record: Record) -> bool:
        return record.dialogue.head.get("outcome") == "deal"

    kept: dict[bool, list[tuple[int, Record]]] = {True: [], False: []}
    for place, record in enumerate(audit._records()):
        if badness(record):
            (some := kept[is_deal(record)]).append((place, record))
            if len(some) > 10 * LISTED:
                some[:] = nlargest(LISTED, some, key=_rank)
    deals = nlargest(LISTED, kept[True], key=_rank)
    reserved, others = deals[: LISTED // 2], deals[LISTED // 2 :] + kept[False]
    chosen = reserved + nlargest(LISTED - len(reserved), others, key=_rank)
    return [
        entry(record) | {"outcome": record.dialogue.head["outcome"]}
        for _, record in sorted(chosen, key=_rank, reverse=True)
    ]


def _rank(placed: tuple[int, Record]) -> tuple[tuple[float, ...], int]:
    return badness(placed[1]), -placed[0]


def _meanings(audit: Audit) -> tuple[dict[str, str], dict[str, str]]:
    """What each rule that was broken says, and what each check asks."""
    broken = audit._broken
    families = {name: _family(audit, name) for name in broken}
    # Two families may use one code for different rules.
    meanings = defaultdict[str, dict[str, None]](dict)
    for name, codes in broken.items():
        glossary = families[name].glossary
        spelt = {code.replace(" ", "-"): code for code in glossary.rules}
        for code, meaning in glossary.meanings(spelt.get(c, c) for c in codes).items():
            meanings[code.replace(" ", "-")][meaning] = None
    rules = {code: "; or ".join(texts) for code, texts in meanings.items()}
    checks = (LEGAL, *(c for each in families.values() for c in each.checks), *audit._job.checks)
    return rules, {c.name: c.question for c in checks}


def _family(audit: Audit, name: str) -> Family:
    """A protocol that is neither asked for nor registered came from a protocol file."""
    name, *inner = name.split(", ")
    if not isinstance(protocol := audit._job.options.get("protocol"), Protocol):
        protocol = protocol_named(name if name in PROTOCOLS or " + " in name else "bop")
    return admitting(protocol, inner, ready=False).family


def _legend(
    summary: Figures,
    asks: Mapping[str, str],
    measures: Mapping[str, Measure],
    losses: Mapping[str, str],
) -> Iterator[Section]:
    checks = summary["per_dialogue"]["checks"]
    if questions := [(name, asks[name]) for name in checks if asks.get(name)]:
        yield Section(("check", "asks"), questions, (0, 1))
        tallies = (summary["per_dialogue"], summary.get("per_agent", {}))
        means = (measures[name] for each in tallies for name in each.get("means", ()))
        values = {LOSSES.get(m.name, m.title): m.meaning for m in means if m.meaning}
        words = {**_HEADINGS, **values, **losses}
        yield Section(("legend", ""), list(words.items()), (0, 1))
