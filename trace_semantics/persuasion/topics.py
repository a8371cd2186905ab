"""Topics, the roles towards them, and the outcome of pure persuasion (Definitions 4 and 5)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..dialogue import Outcome
from ..syntax.formulas import Formula
from ..syntax.wording import listing

Committed = Callable[[str, Formula], bool]
MOST_TOLD = 6


class Topic(NamedTuple):
    """Whoever is on neither side is neutral. Nobody wins a topic before it is `asserted`."""

    formula: Formula
    proponents: tuple[str, ...] = ()
    opponents: tuple[str, ...] = ()
    asserted: bool = False

    def winners(self, committed: Committed) -> tuple[str, ...]:
        """The proponents if every adversary is committed to it, the opponents if none is."""
        held = {committed(agent, self.formula) for agent in (*self.proponents, *self.opponents)}
        if not self.asserted or len(held) != 1:
            return ()
        return self.proponents if True in held else self.opponents


def outcome(
    topics: Sequence[Topic], committed: Committed, time: int | None, *, over: bool = False
) -> Outcome:
    """`won` if the same agents win every topic, and `split` if each has winners but they differ."""
    winners = [topic.winners(committed) for topic in topics]
    table = {
        str(topic.formula): {
            "proponents": list(topic.proponents),
            "opponents": list(topic.opponents),
            "winners": list(won),
        }
        for topic, won in zip(topics, winners, strict=True)
    }
    told = [
        f"{listing(won)} {'win' if won[1:] else 'wins'} on {topic.formula}"
        for topic, won in zip(topics[:MOST_TOLD], winners, strict=False)
    ]
    summary = ", ".join([*told, "…"] if topics[MOST_TOLD:] else told) or "no topic"
    details = {"winner": None, "topics": table}
    if not winners or not all(winners):
        if over:
            return Outcome("undecided", time, f"undecided: {summary}", details)
        return Outcome("open", None, f"still open: {summary}", details)
    if len(set(map(frozenset, winners))) > 1:
        return Outcome("split", time, summary, details)
    sole = winners[0][0] if len(winners[0]) == 1 else None
    return Outcome("won", time, summary, {**details, "winner": sole})
