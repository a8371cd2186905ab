"""An audit's summary as tables of text, for a terminal or a page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..deals.measures import LOSSES
from ..dialogue import Measure
from ..dialogue.legend import NOTHING, whose_side
from ..syntax.wording import counted
from .groups import BAD_DEALS, Figures, any_outvoted
from .layouts import Section
from .records import SUMMED

Words = Mapping[str, str]
_RATE, _MEAN = ("rate", "95% interval"), ("rows", "mean", "95% interval")


def headline(summary: Figures) -> str:
    unreadable = f" ({summary['unreadable']:,} unreadable)" if summary["unreadable"] else ""
    talk = f", {summary['talk']:,} of them talk" if summary["talk"] else ""
    talk += f"; {counted(summary['unread'], 'message')} unread" if summary["unread"] else ""
    moves = counted(summary["moves"], "move")
    side = whose_side(summary.get("agent"))
    return f"{counted(summary['dialogues'], 'dialogue')}{unreadable}; {moves}{talk}{side}"


def number(value: Any) -> str:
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
    ends = "" if mean["low"] is None else f"[{number(mean['low'])}, {number(mean['high'])}]"
    return [f"{mean['of']:,}", number(mean["mean"]), ends]


def _rule(code: str, rules: Words) -> str:
    return f"{rules[code]} ({code})" if code in rules else code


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
    if any_outvoted(tally):
        kinds = [[title, *_rate(tally["bad_deals"][how])] for how, title in BAD_DEALS.items()]
        yield Section(("worse off than with no deal", "parties", *_RATE), kinds)
    broken = [[_rule(name, rules), *_rate(rate)] for name, rate in tally["rules"].items()]
    yield Section((f"rule broken{whose}", f"{per}s", *_RATE), broken)
    means = [[titles[name], *_mean(mean)] for name, mean in tally["means"].items()]
    yield Section((f"value{whose}", *_MEAN), means)


def worst(entries: Sequence[Figures], *, one_side: bool) -> Section:
    """Each one's outcome is shown where they are not all the same, and a loss where it is known."""
    names = ["loss"] if one_side else LOSSES
    losses = {name: LOSSES[name] for name in names if any(e[name] is not None for e in entries)}
    texts = ["outcome"] if len({e["outcome"] for e in entries}) > 1 else []
    headings = ("worst dialogues", *losses.values(), *texts, "fails")
    rows = [
        [e["id"], *(number(e[name]) for name in (*losses, *texts)), ", ".join(e["fails"])]
        for e in entries
    ]
    return Section(headings, rows, (0, *range(len(losses) + 1, len(headings))))


def sections(summary: Figures, own: Sequence[Measure], rules: Words) -> list[Section]:
    """Those on the whole corpus. `rules` has the plain meanings of codes."""
    titles = {measure.name: measure.title for measure in (*SUMMED, *own)}
    found = list(_whole(summary["per_dialogue"], "dialogue", titles, rules))
    found += _whole(summary["per_agent"], "agent", titles, rules) if "per_agent" in summary else ()
    return found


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
        more = [f"… and {total - len(shown):,} more; audit -o FILE has them all"] * (
            total > len(shown)
        )
        yield from ((kind, text) for text in (*_gathered(shown), *more))


def _gathered(notices: Iterable[str]) -> list[str]:
    """Dialogues of which the same is said share a line.

    >>> _gathered(["a: no offer", "b: cut short", "c: no offer"])
    ['a, c: no offer', 'b: cut short']
    """
    alike: dict[str, list[str]] = {}
    for notice in notices:
        where, colon, text = notice.partition(": ")
        alike.setdefault(colon + text, []).append(where)
    return [", ".join(places) + text for text, places in alike.items()]
