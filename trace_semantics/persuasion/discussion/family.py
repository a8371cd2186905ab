"""The protocol `discussion`, with its stores and views."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from bilattice import Belnap

from ...argument.attacks import derived
from ...dialogue import Change, Family, Protocol, Step, Trace
from ...dialogue.commitments import Commitment, Commitments, always
from ...syntax.formulas import Formula
from ...theories.drawings import THEORIES
from ...theories.stance import by_name
from ...viewing import Drawing, Focus, Frame, Graph
from ...viewing.commitments import COMMITMENTS, folded
from .game import Discussion, DiscussionLanguage, State, committed, outcome
from .measures import MEASURES
from .said import said


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    stores, private = folded(trace, at, agents), trace.state(at).private
    for agent in agents if private else ():
        stores["agents"][agent]["beliefs"] = by_name(private.get(agent, {}))
    return stores


def _changes(trace: Trace) -> Iterator[Change]:
    for move, before, after, _ in trace.steps:
        for agent, change, formula in after.public.changed(before.public, committed(move)):
            yield Change(move.time, agent, "commitments", change, str(formula), move.act)


def argument_map(trace: Trace, focus: Focus) -> Graph:
    """The sentences, who holds or denies each, and what supports or attacks what."""
    from .views import picture

    return picture(trace, focus)


def _frames(trace: Trace) -> Iterable[Frame]:
    from .views import frames

    return frames(trace)


def _views(game: Discussion) -> Mapping[str, Drawing]:
    arguments = Drawing(argument_map, ("agent", "term"), _frames)
    return {"arguments": arguments, "theories": THEORIES, "commitments": COMMITMENTS}


def _made(game: Discussion, step: Step) -> list[Commitment]:
    return [] if step.breaches else committed(step.move)


def _beliefs(game: Discussion, state: State) -> Mapping[str, Mapping[Formula, Belnap]] | None:
    return state.private or None


def _may_lie(game: Discussion) -> bool:
    return bool(game.language.beliefs)


_COMMITMENTS = Commitments(
    _made,
    formulas=always,
    beliefs=_beliefs,
    may_lie=_may_lie,
    outcome=outcome,
    kept=attrgetter("public"),
)
_FAMILY = Family(
    "persuasion",
    _stores,
    _changes,
    _views,
    measures=MEASURES,
    framework=derived,
    said=said,
    commitments=_COMMITMENTS,
)
PROTOCOLS = [Protocol(Discussion(DiscussionLanguage("discussion")), _FAMILY)]
