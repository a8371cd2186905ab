"""A comparison with a baseline as tables of text, with their legend."""

from collections.abc import Iterator, Sequence

from ...syntax.wording import counted, listing
from ..groups import Figures, group_name
from ..layouts import MAX_GROUPS, Section, p_value
from ..summary import LISTED
from ..wording import Words, number
from .change import MCNEMAR, SIGN, T_TEST

_HEADINGS = ("pairs", "old", "new", "change", "95% interval", "p", "effect", "test")
_WHY = {
    "no_partner": "nothing on the other side matches it",
    "no_key": "it lacks a field to pair by",
    "unreadable": "it could not be read",
    "without_agent": "the agent is not in it",
    "partner_not_judged": "its partner could not be read, or lacks the agent",
}
_LEGEND = {
    "pairs": "those with a value on both sides; the agents of a dialogue count as one, averaged",
    "old, new": "the mean over those pairs; for deal or a check, how often it was reached or held",
    "change": "new less old; for a rate, in percentage points",
    "95% interval": "the range that chance leaves open for the true change",
    "p": "how often chance alone gives so large a change; not adjusted for the number of measures",
    "effect": "the change over its spread between pairs (Cohen's dz): 0.2 is small, 0.8 large",
}
_TESTS = {
    T_TEST: "weighs the mean change against how much it varies",
    MCNEMAR: "weighs the pairs that went from no to yes against those that went from yes to no",
    SIGN: "counts rises and falls; used where every pair changed by the same amount",
}


def _signed(value: float, rate: bool) -> str:
    return "+" * (value > 0) + (f"{100 * value:.1f}" if rate else number(value))


def _cells(change: Figures) -> list[str]:
    rate, p, effect = change["kind"] == "rate", change["p"], change["effect_size"]
    cells = [f"{change['pairs']:,}"]
    if change["pairs"]:
        cells += [f"{change[k]:.1%}" if rate else number(change[k]) for k in ("old", "new")]
        cells += [_signed(change["difference"], rate)]
    if p is not None:
        cells += [f"[{_signed(change['low'], rate)}, {_signed(change['high'], rate)}]"]
        cells += [p_value(p), "" if effect is None else f"{effect:.2f}"]
    untested = "none: too few pairs" if change["pairs"] < 2 else "none: values too large"
    return [*cells, *[""] * (len(_HEADINGS) - 1 - len(cells)), change["test"] or untested]


def changes(summary: Figures) -> Section:
    rows = [[name, *_cells(change)] for name, change in summary["baseline"].items()]
    return Section(("against the baseline", *_HEADINGS), rows, (0, len(_HEADINGS)))


def _moved(change: Figures) -> bool:
    return bool(change["up"] or change["down"])


def _groups(summary: Figures) -> Section:
    """Only the measures that moved in some group."""
    every = summary["pairing"].get("groups", ())
    groups = sorted(every, key=lambda g: -g["baseline"]["deal"]["pairs"])[:MAX_GROUPS]
    groups.sort(key=lambda group: group["values"])
    names = {n: None for g in groups for n, change in g["baseline"].items() if _moved(change)}
    rows = [
        [name, group_name(g["values"]), *_cells(g["baseline"][name])]
        for name in names
        for g in groups
        if name in g["baseline"]
    ]
    by = ", ".join(summary["by"]["fields"]) if every else ""
    if hidden := len(every) - len(groups):
        by += f" ({hidden:,} smaller groups are in --json)"
    return Section(("what moved", f"by {by}", *_HEADINGS), rows, (0, 1, len(_HEADINGS) + 1))


def _setback(entry: Figures) -> str:
    def fall(name: str, old: float, new: float) -> str:
        if name != "deal":
            return f"{name} {number(old)} → {number(new)}"
        return "lost its deal" if (old, new) == (1, 0) else f"deals {old:.0%} → {new:.0%}"

    verb = "now fails" if len(entry["new"]) == len(entry["old"]) == 1 else "more often fails"
    fails = [f"{verb} {listing(entry['fails'])}"] if entry["fails"] else []
    return "; ".join([*(fall(name, **values) for name, values in entry["changes"].items()), *fails])


def _listed(headings: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> Section:
    more = [(f"… and {total - LISTED:,} more", "see --json")] * (total > LISTED)
    return Section(headings, [*rows[:LISTED], *more], (0, 1))


def headline(summary: Figures) -> str:
    pairing = summary["pairing"]
    lone, several = pairing["unpaired_count"], pairing["averaged"]
    return (
        f"baseline {listing(pairing['paths'], most=3)}: {counted(pairing['pairs'], 'pair')} by "
        f"{listing(pairing['fields'])}"
        + f" ({several:,} with several runs, which are averaged)" * bool(several)
        + f"; {pairing['worse_count']:,} got worse"
        + f"; {lone['new']:,} new and {lone['old']:,} old unpaired" * any(lone.values())
    )


def legend(tables: Sequence[Section], measures: Words) -> dict[str, str]:
    used = {row[-1] for table in tables for row in table.rows}
    tests = {test: text for test, text in _TESTS.items() if test in used}
    return {**measures, **_LEGEND, **tests} if used else {}


def sections(summary: Figures, measures: Words) -> list[Section]:
    pairing = summary["pairing"]
    worse = [(entry["id"], _setback(entry)) for entry in pairing["worse"]]
    found = [changes(summary), _groups(summary)]
    found += [_listed(("got worse", "how"), worse, pairing["worse_count"])]
    for side, entries in pairing["unpaired"].items():
        rows = [(entry["id"], _WHY[entry["why"]]) for entry in entries]
        found += [_listed((f"unpaired, {side}", "why"), rows, pairing["unpaired_count"][side])]
    found += [Section(("legend", ""), list(legend(found[:2], measures).items()), (0, 1))]
    return [section for section in found if section.rows]


def notices(summary: Figures) -> Iterator[tuple[str, str]]:
    pairing = summary["pairing"]
    yield from (("error", f"in the baseline: {text}") for text in pairing["errors"])
    if not pairing["pairs"]:
        hint = "; name a field that the two sides share with --pair" * (pairing["fields"] == ["id"])
        yield "warning", f"no dialogue has a partner in the baseline, so nothing is compared{hint}"
    if count := pairing["same_file"]:
        yield "warning", f"the same file is on both sides of {counted(count, 'pair')}"
