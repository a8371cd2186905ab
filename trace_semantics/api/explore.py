"""Going on from the end of a transcript: every way, or one way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ..dialogue import Outcome, Trace, Transcript
from ..dialogue.protocol import searchable
from ..dialogue.result import JSON_FORMAT
from ..searching.explore import Space, onward, playout, state_space
from ..syntax.numbers import plain

MAX_PLAYED = 1000


class Ending(NamedTuple):
    """A state with no move, and how many dialogues reach it; `None` for infinitely many."""

    outcome: Outcome
    dialogues: int | None


def _written(count: int | None) -> Any:
    return count and plain(count)


def _total(counts: list[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))


@dataclass(frozen=True)
class Exploration:
    """What can still happen. A count of dialogues is `None` if there are infinitely many."""

    trace: Trace = field(repr=False)
    space: Space = field(repr=False)

    @property
    def states(self) -> int:
        return len(self.space.numbers)

    @property
    def moves(self) -> int:
        return len(self.space.targets)

    @property
    def always_ends(self) -> bool | None:
        """`None` if the answer lies beyond the depth."""
        return self.space.always_ends

    @property
    def cut_short(self) -> int:
        """The dialogues that reach the depth and could go on."""
        return self.space.dialogues[1]

    @property
    def dialogues(self) -> int | None:
        if self.space.depth is None and not self.always_ends:
            return None
        return _total([self.cut_short, *(ending.dialogues for ending in self.endings)])

    @cached_property
    def endings(self) -> tuple[Ending, ...]:
        close, counts = self.trace.protocol.game.close, self.space.dialogues[0]
        return tuple(Ending(close(*at)[0], counts[n]) for n, at in self.space.endings.items())

    @property
    def unmet(self) -> Mapping[str, int | None]:
        """Each desire that some ending leaves unmet, and in how many dialogues."""
        counts: dict[str, list[int | None]] = {}
        for outcome, dialogues in self.endings:
            for desire in outcome.details.get("unmet", ()):
                counts.setdefault(desire, []).append(dialogues)
        return {desire: _total(each) for desire, each in counts.items()}

    def __repr__(self) -> str:
        return f"<Exploration: {self.states} states, {len(self.space.endings)} endings>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem explore --json` prints."""
        return {
            "format": JSON_FORMAT,
            "id": self.trace.transcript.id,
            "protocol": self.trace.protocol.name,
            "depth": self.space.depth,
            "states": self.states,
            "moves": self.moves,
            "dialogues": _written(self.dialogues),
            "cut_short": _written(self.cut_short),
            "endings": len(self.endings),
            "always_ends": self.always_ends,
            "outcomes": [
                {"status": o.status, "summary": o.summary, **o.details, "dialogues": _written(n)}
                for o, n in self.endings
            ],
            "unmet": {desire: _written(count) for desire, count in self.unmet.items()},
        }


def _transcript(dialogue: Transcript | Trace) -> Transcript:
    return dialogue.transcript if isinstance(dialogue, Trace) else dialogue


def explore(
    dialogue: Transcript | Trace,
    *,
    depth: int | None = None,
    limit: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Exploration:
    """Every way to go on, for at most `depth` moves. Past `limit` states it is an error.

    The default limit is the game's own `most_states`.
    """
    trace = onward(_transcript(dialogue))
    start = searchable(trace.protocol), trace.state(), trace.transcript.end
    return Exploration(trace, state_space(*start, depth=depth, limit=limit, progress=progress))


def play(dialogue: Transcript | Trace, *, seed: int = 0, depth: int = MAX_PLAYED) -> Transcript:
    """The transcript, finished by the agents with seeded choices in at most `depth` moves."""
    trace = onward(transcript := _transcript(dialogue))
    more = playout(searchable(trace.protocol), trace.state(), transcript.end, Random(seed))
    moves = (*transcript.moves, *islice(more, max(0, depth)))
    return replace(transcript, protocol=transcript.protocol.finite(transcript.moves), moves=moves)
