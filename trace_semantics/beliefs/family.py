"""The protocol `agree-to-disagree`, with its check, stores and views."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..dialogue import Change, Check, Family, Observer, Protocol, Referee, Trace
from ..dialogue.check import AtEnding
from .awareness import Awareness, Disagreement, disagreements
from .commitments import COMMITMENTS
from .constructs import changes, mental_state
from .game import AgreeToDisagree
from .glossary import GLOSSARY
from .language import BeliefLanguage
from .observed import Observed

if TYPE_CHECKING:
    from ..viewing import Drawing


def _observed(trace: Trace) -> bool:
    """An onlooker sees no mental state, and has only the public theories."""
    return isinstance(trace.protocol.game, Observed)


def _changes(trace: Trace) -> Iterable[Change]:
    return () if _observed(trace) else changes(trace)


def _disagreements(trace: Trace) -> list[Disagreement]:
    return [] if _observed(trace) else disagreements(trace)


def _awareness(name: str, referee: Referee) -> Observer:
    if isinstance(referee.protocol.game, Observed):
        return AtEnding(lambda trace: None, name, referee)
    return Awareness(name, referee)


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    if _observed(trace):
        return {"agents": {agent: {} for agent in agents}}
    return {"agents": {agent: mental_state(trace, agent, at) for agent in agents}}


def _views(game: AgreeToDisagree | Observed) -> Mapping[str, "Drawing"]:
    from .views import VIEWS

    return {} if isinstance(game, Observed) else VIEWS


def _details(trace: Trace) -> dict[str, Any]:
    return {"disagreements": [found.to_json() for found in _disagreements(trace)]}


def _remarks(trace: Trace) -> Iterable[str]:
    return map(str, _disagreements(trace))


AWARENESS = Check(
    "awareness", "Was every disagreement that an agent believed in a real one?", _awareness
)
BELIEFS = Family(
    "beliefs",
    _stores,
    _changes,
    _views,
    (AWARENESS,),
    (),
    _details,
    _remarks,
    glossary=GLOSSARY,
    commitments=COMMITMENTS,
)
PROTOCOLS = [Protocol(AgreeToDisagree(BeliefLanguage("agree-to-disagree")), BELIEFS)]
