"""A corpus against its baseline, in figures: the keys `baseline` and `pairing` of a summary."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from heapq import heappush, heappushpop
from typing import Any

from ...dialogue import Measure
from ..records import SUMMED, Record
from ..summary import LISTED
from ..tally import Group
from .change import Change
from .pairing import Corpus, Match, matches
from .scores import Scores, contrasts, failing, is_rate, of_agents, of_dialogue, scores

MAX_LISTED = 1000
_BETTER = {"deal": 1, "surplus": 1, "loss": -1}
"""The measures that can get worse, and which way is better."""
Grouping = Callable[[Record], Mapping[str | None, Group]]
"""The group of a dialogue, under `None`, or that of each of its agents."""
Values = Mapping[str, tuple[float, float]]


class _Changes(dict[str, Change]):
    def add(self, new: Scores, old: Scores) -> Values:
        found = {}
        for name, values in contrasts(new, old):
            if name not in self:
                self[name] = Change(rate=True)
            change = self[name]
            change.rate = change.rate and is_rate(name, new) and is_rate(name, old)
            if values:
                change.add(*values)
                found[name] = values
            else:
                change.left_out += 1
        return found

    def to_json(self) -> dict[str, Any]:
        """The rates come first."""
        return {n: c.to_json() for n, c in sorted(self.items(), key=lambda item: not item[1].rate)}


def _setbacks(pair: Match, values: Values) -> dict[str, Any]:
    now, was = failing(pair.new), failing(pair.old)
    fell = {
        name: {"old": values[name][1], "new": values[name][0]}
        for name, sign in _BETTER.items()
        if name in values and sign * (values[name][0] - values[name][1]) < 0
    }
    return {"fails": [name for name in now if now[name] > was.get(name, 1)], "changes": fell}


def _unpaired(match: Match, pair: Match) -> Iterator[tuple[str, str, str]]:
    """The side, the id and the reason of each dialogue of a match that is in no pair."""
    for side, own, other, judged in (
        ("new", match.new, match.old, pair.old),
        ("old", match.old, match.new, pair.new),
    ):
        alone = "no_key" if match.key is None else "partner_not_judged" if other else "no_partner"
        yield from ((side, r.id, r.missed or alone) for r in own if r.missed or not judged)


def _grouped(
    pair: Match, measures: Mapping[str, str], groupings: Sequence[Grouping]
) -> Iterator[tuple[Group, Scores, Scores]]:
    """The groups are the new side's. Each meets the old runs of that group, or else all of them."""

    def side(runs: Sequence[tuple[Record, Collection[Any]]]) -> Scores:
        return scores(
            of_dialogue(run, measures) if None in who else of_agents(run, measures, who)
            for run, who in runs
        )

    members = defaultdict[Group, list[tuple[Record, Collection[Any]]]](list)
    for run in pair.new:
        groups = groupings[0](run)
        for group in set(groups.values()):
            members[group].append((run, [who for who in groups if groups[who] == group]))
    before = [(run, groupings[1](run)) for run in pair.old]
    for group, runs in members.items():
        who = {each for _, agents in runs for each in agents}
        like = [(run, who) for run, groups in before if all(groups.get(a) == group for a in who)]
        yield group, side(runs), side(like or [(run, who) for run in pair.old])


def comparison(
    new: Corpus,
    old: Corpus,
    fields: Sequence[str],
    own: Sequence[Measure],
    groupings: Sequence[Grouping] = (),
) -> dict[str, Any]:
    """`groupings`, if any, are the new side's and the old side's."""
    measures: dict[str, str] = {measure.name: measure.per for measure in (*SUMMED, *own)}
    whole, groups = _Changes(), defaultdict[Group, _Changes](_Changes)
    counts, worst = Counter[str](), list[tuple[tuple[float, ...], dict[str, Any]]]()
    unpaired: dict[str, list[dict[str, str]]] = {"new": [], "old": []}
    errors: list[str] = []
    for match in matches(new, old, fields):
        pair = Match(match.key, *([r for r in runs if not r.missed] for runs in match[1:]))
        for side, id, why in _unpaired(match, pair):
            counts[side] += 1
            unpaired[side] += [{"id": id, "why": why}] * (counts[side] <= MAX_LISTED)
        errors += [r.dialogue.notes["error"] for r in match.old if r.missed == "unreadable"]
        del errors[LISTED:]
        if not (pair.new and pair.old):
            continue
        counts["pairs"] += 1
        counts["averaged"] += len(pair.new) + len(pair.old) > 2
        files = [{os.path.abspath(run.source) for run in runs} for runs in pair[1:]]
        counts["same_file"] += any(map(os.path.isfile, files[0] & files[1]))
        values = whole.add(*(scores(of_dialogue(r, measures) for r in runs) for runs in pair[1:]))
        for group, *sides in _grouped(pair, measures, groupings) if groupings else ():
            groups[group].add(*sides)
        if any((found := _setbacks(pair, values)).values()):
            counts["worse"] += 1
            lost = sum(abs(c["new"] - c["old"]) for n, c in found["changes"].items() if n != "deal")
            rank = lost, sum(map(len, found.values())), -counts["pairs"]
            ids = {"new": [run.id for run in pair.new], "old": [run.id for run in pair.old]}
            keep = heappush if len(worst) < MAX_LISTED else heappushpop
            keep(worst, (rank, {"id": pair.key, **ids, **found}))
    split = [{"values": list(k), "baseline": each.to_json()} for k, each in sorted(groups.items())]
    return {
        "baseline": whole.to_json(),
        "pairing": {
            "paths": list(old.paths),
            "fields": list(fields) or ["id"],
            **{name: counts[name] for name in ("pairs", "averaged", "same_file")},
            "worse_count": counts["worse"],
            "worse": [entry for _, entry in sorted(worst, reverse=True)],
            "unpaired_count": {side: counts[side] for side in unpaired},
            "unpaired": unpaired,
            "errors": errors,
            **({"groups": split} if groupings else {}),
        },
    }
