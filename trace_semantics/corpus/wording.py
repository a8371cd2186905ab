"""An audit's summary as tables of text, for a terminal or a page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..deals.measures import LOSSES
from ..dialogue import Measure
from ..dialogue.legend import NOTHING, whose_side
from ..syntax.wording import counted
from .intervals import rate as share
from .records import SUMMED

MAX_GROUPS = 30
Figures = Mapping[str, Any]
Words = Mapping[str, str]
_BAD_DEALS = {"chosen": "chose a bad deal", "outvoted": "outvoted into a bad deal"}
_RATE, _MEAN = ("rate", "95% interval"), ("rows", "mean", "95% interval")


class Section(NamedTuple):
    """A table. The columns that are not `textual` hold figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    textual: Sequence[int] = (0,)


def headline(summary: Figures) -> str:
    unreadable = f" ({summary['unreadable']:,} unreadable)" if summary["unreadable"] else ""
    talk = f", {summary['talk']:,} of them talk" if summary["talk"] else ""
    talk += f"; {counted(summary['unread'], 'message')} unread" if summary["unread"] else ""
    moves = counted(summary["moves"], "move")
    side = whose_side(summary.get("agent"))
    return f"{counted(summary['dialogues'], 'dialogue')}{unreadable}; {moves}{talk}{side}"


def _number(value: Any) -> str:
    if not isinstance(value, int | float):
        return value or ""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def _rate(rate: Figures | None) -> list[str]:
    if not rate or not rate["of"]:
        return ["0/0", "", ""]
    interval = f"[{100 * rate['low']:.1f}, {100 * rate['high']:.1f}]"
    return [f"{rate['count']:,}/{rate['of']:,}", f"{rate['rate']:.1%}", interval]


def _mean(mean: Figures | None) -> list[str]:
    if not mean:
        return ["0", "", ""]
    ends = "" if mean["low"] is None else f"[{_number(mean['low'])}, {_number(mean['high'])}]"
    return [f"{mean['of']:,}", _number(mean["mean"]), ends]


def _rule(code: str, rules: Words) -> str:
    return f"{rules[code]} ({code})" if code in rules else code


def _any_outvoted(tally: Figures) -> bool:
    return "bad_deals" in tally and tally["bad_deals"]["outvoted"]["count"] > 0


def _whole(tally: Figures, per: str, titles: Words, rules: Words) -> Iterator[Section]:
    whose = "" if per == "dialogue" else ", per agent"
    if per == "dialogue":
        outcomes = [[name, *_rate(rate)] for name, rate in tally["outcomes"].items()]
        yield Section(("outcome", "dialogues", *_RATE), outcomes)
    checks = [
        [name, *_rate(rate), *(f"{rate[k]:,}" if rate[k] else "" for k in ("unknown", "vacuous"))]
        for name, rate in tally["checks"].items()
    ]
    yield Section((f"check{whose}", "holds", *_RATE, "unknown", NOTHING), checks)
    if _any_outvoted(tally):
        kinds = [[title, *_rate(tally["bad_deals"][how])] for how, title in _BAD_DEALS.items()]
        yield Section(("worse off than with no deal", "parties", *_RATE), kinds)
    broken = [[_rule(name, rules), *_rate(rate)] for name, rate in tally["rules"].items()]
    yield Section((f"rule broken{whose}", f"{per}s", *_RATE), broken)
    means = [[titles[name], *_mean(mean)] for name, mean in tally["means"].items()]
    yield Section((f"value{whose}", *_MEAN), means)


def _split(split: Figures, titles: Words, rules: Words) -> Iterator[Section]:
    """A table for each measure on which the groups can differ, with a line for each group."""
    groups = sorted(split["groups"], key=lambda group: -group["rows"])[:MAX_GROUPS]
    named = [(", ".join(v or "(none)" for v in g["values"]), g) for g in groups]
    named.sort(key=lambda pair: pair[0])
    by, rows = f"by {', '.join(split['fields'])}", f"{split['per']}s"
    if hidden := len(split["groups"]) - len(groups):
        by += f" ({hidden:,} smaller groups are in --json)"

    def every(key: str) -> dict[str, None]:
        return {name: None for group in groups for name in group[key]}

    def shares(key: str, name: str) -> list[list[str]]:
        return [[label, *_rate(g[key].get(name) or share(0, g["rows"]))] for label, g in named]

    for name in every("outcomes"):
        yield Section((f"{name}, {by}", rows, *_RATE), shares("outcomes", name))
    for name, title in ((m.name, m.title) for m in SUMMED if m.summary == "rate"):
        if any(name in group for group in groups):
            lines = [[label, *_rate(group.get(name))] for label, group in named]
            yield Section((f"{title}, {by}", rows, *_RATE), lines)
    for name in every("checks"):
        if any(group["checks"].get(name, {}).get("fails") for group in groups):
            lines = [[label, *_rate(group["checks"].get(name))] for label, group in named]
            yield Section((f"{name} holds, {by}", rows, *_RATE), lines)
    for how, title in _BAD_DEALS.items() if any(map(_any_outvoted, groups)) else ():
        lines = [[label, *_rate(group.get("bad_deals", {}).get(how))] for label, group in named]
        yield Section((f"{title}, {by}", "parties", *_RATE), lines)
    for name in every("rules"):
        yield Section(
            (f"rule broken: {_rule(name, rules)}, {by}", rows, *_RATE), shares("rules", name)
        )
    for name in every("means"):
        lines = [[label, *_mean(group["means"].get(name))] for label, group in named]
        yield Section((f"{titles[name]}, {by}", rows, *_MEAN[1:]), lines)


def _worst(entries: Sequence[Figures], *, one_side: bool) -> Section:
    losses = {"loss": LOSSES["loss"]} if one_side else LOSSES
    headings = ("worst dialogues", *losses.values(), "fails")
    rows = [
        [e["id"], *(_number(e[name]) for name in losses), ", ".join(e["fails"])] for e in entries
    ]
    return Section(headings, rows, (0, len(headings) - 1))


def sections(
    summary: Figures, own: Sequence[Measure], rules: Words, *, with_worst: bool = True
) -> list[Section]:
    """`rules` has the plain meanings of codes."""
    titles = {measure.name: measure.title for measure in (*SUMMED, *own)}
    found = list(_whole(summary["per_dialogue"], "dialogue", titles, rules))
    found += _whole(summary["per_agent"], "agent", titles, rules) if "per_agent" in summary else ()
    found += [_worst(summary["worst"], one_side="agent" in summary)] if with_worst else ()
    found += _split(summary["by"], titles, rules) if "by" in summary else ()
    return [section for section in found if section.rows]


def notices(summary: Figures) -> Iterator[tuple[str, str]]:
    """Each `warning` and `error` that the summary kept, and how many more there were."""
    if count := summary.get("without_agent"):
        ids = summary["without_agent_ids"]
        which = ", ".join(ids) + ", …" * (count > len(ids))
        yield (
            "warning",
            f"not judged: {counted(count, 'dialogue')} without {summary['agent']} ({which})",
        )
    for kind, total in ("warning", summary["warned"]), ("error", summary["unreadable"]):
        shown = summary[f"{kind}s"]
        more = [f"… and {total - len(shown):,} more; see the rows"] * (total > len(shown))
        yield from ((kind, text) for text in (*shown, *more))
