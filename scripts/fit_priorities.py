"""Rebuild vocabulary/priority_weights.toml from chats whose speakers' true priorities are known.

    python scripts/fit_priorities.py FOLDER

The folder has `setup.dlg`, `chats.jsonl`, and `answers.jsonl` with a line for each chat:
`{"id": …, "priorities": {SPEAKER: [ITEM, …]}}`, from the highest down. The weights are those of a
logistic regression on pairs of items. They belong to kinds of claims, and never to an item.
"""

import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import trace_semantics as ts
from trace_semantics.deals.language.moves import DealLanguage
from trace_semantics.prose import priorities, vocabulary
from trace_semantics.prose.said import Talk, Topic, Turn
from trace_semantics.prose.sentences import sentences

TARGET = Path(vocabulary.__file__).parent / "priority_weights.toml"
HEADING = """\
# How far each kind of hint moves an item up or down, in log odds. Written by
# scripts/fit_priorities.py from part of the CaSiNo corpus (Chawla et al. 2021, CC BY 4.0).

"""
SHRINKAGE, SWEEPS, FEWEST = 3, 60, 12

Row = Mapping[str, float]
"""How much more of each kind of hint an item has had than one that truly matters less."""


def rows(folder: Path) -> Iterator[Row]:
    """One for each speaker and pair of items."""
    lines = (folder / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    orders = {answer["id"]: answer["priorities"] for answer in map(json.loads, lines)}
    for chat in ts.load_all(folder / "chats.jsonl", setup=folder / "setup.dlg"):
        language = chat.protocol.language
        assert isinstance(language, DealLanguage)
        talk = Talk(Topic.of(chat.agents, language.setup))
        totals = defaultdict[tuple[str, str], dict[str, float]](dict)
        for turn in (Turn(move.speaker, move.words) for move in chat.moves if move.speaker):
            _, hints = priorities.evidence(turn, sentences(turn.text), talk)
            talk.add(turn, [])
            for kind, item, strength, _ in hints:
                total = totals[turn.speaker, item]
                total[kind] = total.get(kind, 0) + strength
        for speaker, order in orders[chat.id].items():
            for pair in combinations(order, 2):
                high, low = (totals[speaker, item] for item in pair)
                yield {kind: high.get(kind, 0) - low.get(kind, 0) for kind in high | low}


def fitted(every: Sequence[Row]) -> dict[str, float]:
    """By Newton's method on one weight at a time. A kind that is too rare gets none."""
    counts = Counter(kind for row in every for kind in row)
    columns = {
        kind: [(k, row[kind]) for k, row in enumerate(every) if kind in row]
        for kind in sorted(counts)
        if counts[kind] >= FEWEST
    }
    weights, scores = dict.fromkeys(columns, 0.0), [0.0] * len(every)
    for _ in range(SWEEPS):
        for kind, column in columns.items():
            doubts = [(x, 1 / (1 + math.exp(scores[k]))) for k, x in column]
            slope = sum(x * doubt for x, doubt in doubts) - SHRINKAGE * weights[kind]
            step = slope / (sum(x * x * doubt * (1 - doubt) for x, doubt in doubts) + SHRINKAGE)
            weights[kind] += step
            for k, x in column:
                scores[k] += step * x
    return weights


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = fitted(list(rows(Path(sys.argv[1]))))
    listed = "".join(f"{kind} = {weight:.2f}\n" for kind, weight in found.items())
    TARGET.write_text(HEADING + listed, encoding="utf-8")
