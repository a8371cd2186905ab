"""The running figures of some rows, which arrive a dialogue at a time."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ..dialogue import Measure
from .intervals import Mean, Rate
from .records import Part

Group = tuple[str, ...]
Key = tuple[str, str]
"""Where a figure is in a tally's JSON: its section, or "" for none, and its name."""
OF_ALL_ROWS = ("outcomes", "rules")
"""The sections in which a row that does not name a thing counts as a no."""
_DECIDED = {"holds": True, "fails": False}


class Tally:
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.least = {m.name: m.least for m in measures if m.summary == "mean"}
        self.asked = [m.name for m in measures if m.summary == "rate"]
        self.rows = self.dialogues = self.pairs = 0
        self.verdicts = Counter[tuple[tuple[tuple[str, Any], ...], str]]()
        self.means = defaultdict[str, Mean](Mean)
        self.answers = Counter[tuple[Key, tuple[int, int]]]()
        """How many dialogues had so many yeses, of so many answers."""

    def _answers(self, part: Part) -> dict[Key, bool]:
        """A check answers only where it was decided, and had something to judge."""
        head, verdicts, values, _, _ = part
        vacuous = values["vacuous"].split()
        found = {
            ("checks", name): _DECIDED[verdict]
            for name, verdict in verdicts.items()
            if verdict in _DECIDED and name not in vacuous
        }
        found["outcomes", head["outcome"]] = True
        found |= {("rules", rule): True for rule in values["rules"].split()}
        found |= {("", n): bool(values[n]) for n in self.asked if values.get(n) in (True, False)}
        if values.get("outvoted") is not None and verdicts.get("rational") in _DECIDED:
            bad = verdicts["rational"] == "fails"
            found["bad_deals", "chosen"] = bad and not values["outvoted"]
            found["bad_deals", "outvoted"] = bad and bool(values["outvoted"])
        return found

    def _numbers(self, part: Part) -> dict[str, float]:
        values = part.values
        return {n: values[n] for n in self.least if isinstance(values.get(n), (int, float))}

    def observed(self, part: Part) -> dict[Key, float]:
        """All that a row adds to the figures. Read it with `value`."""
        numbers = {("means", name): number for name, number in self._numbers(part).items()}
        return {**self._answers(part), **numbers}

    @staticmethod
    def value(observed: Mapping[Key, float], key: Key) -> float | None:
        return observed.get(key, 0 if key[0] in OF_ALL_ROWS else None)

    def add(self, *parts: Part) -> None:
        """The rows of one dialogue."""
        self.rows += len(parts)
        self.dialogues += 1
        if len(parts) == 1:
            self._add_alone(*parts)
            return
        self.pairs += len(parts) * (len(parts) - 1)
        said: dict[Key, tuple[int, int]] = {}
        numbers: dict[str, list[float]] = {}
        for part in parts:
            for name, number in self._numbers(part).items():
                numbers.setdefault(name, []).append(number)
            self.verdicts[tuple(part.verdicts.items()), part.values["vacuous"]] += 1
            for key, answer in self._answers(part).items():
                count, of = said.get(key, (0, 0))
                said[key] = count + answer, len(parts) if key[0] in OF_ALL_ROWS else of + 1
        self.answers.update(said.items())
        for name, values in numbers.items():
            self.means[name].add(*values)

    def _add_alone(self, part: Part) -> None:
        """A dialogue's only row, which has none to be summed with."""
        self.verdicts[tuple(part.verdicts.items()), part.values["vacuous"]] += 1
        self.answers.update([(key, (int(yes), 1)) for key, yes in self._answers(part).items()])
        for name, number in self._numbers(part).items():
            self.means[name].add(number)

    def rate(self, key: Key) -> Rate:
        found = Rate.among({said: n for (each, said), n in self.answers.items() if each == key})
        if key[0] in OF_ALL_ROWS:
            return found._replace(of=self.rows, dialogues=self.dialogues, pairs=self.pairs)
        return found

    def sample(self, key: Key) -> Mean | Rate:
        return self.means.get(key[1], Mean()) if key[0] == "means" else self.rate(key)

    def _rates(self, section: str) -> dict[str, Any]:
        names = dict.fromkeys(name for (where, name), _ in self.answers if where == section)
        return {name: self.rate((section, name)).to_json() for name in names}

    def _commonest(self, section: str) -> dict[str, Any]:
        return dict(sorted(self._rates(section).items(), key=lambda item: -item[1]["count"]))

    def _checks(self) -> dict[str, Any]:
        counts = defaultdict[str, Counter[str]](Counter)
        for (verdicts, vacuous), count in self.verdicts.items():
            for name, verdict in verdicts:
                counts[name]["vacuous" if name in vacuous.split() else verdict] += count
        return {
            name: self.rate(("checks", name)).to_json()
            | {verdict: n[verdict] for verdict in ("fails", "unknown", "vacuous")}
            for name, n in counts.items()
            if any(n)
        }

    def to_json(self) -> dict[str, Any]:
        bad = self._rates("bad_deals")
        return {
            "rows": self.rows,
            "dialogues": self.dialogues,
            "outcomes": self._commonest("outcomes"),
            "checks": self._checks(),
            "rules": self._commonest("rules"),
            "means": {
                n: self.means[n].to_json(low) for n, low in self.least.items() if n in self.means
            },
            **self._rates(""),
            **({"bad_deals": bad} if bad else {}),
        }
