"""The protocol `agree-to-disagree`, with its check, stores and views."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..dialogue import Check, Family, Protocol, Trace
from .awareness import Awareness, disagreements
from .constructs import changes, mental_state
from .game import AgreeToDisagree
from .glossary import GLOSSARY
from .language import BeliefLanguage

if TYPE_CHECKING:
    from ..viewing import Drawing


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    return {"agents": {agent: mental_state(trace, agent, at) for agent in agents}}


def _views(game: AgreeToDisagree) -> Mapping[str, "Drawing"]:
    from .views import VIEWS

    return VIEWS


def _details(trace: Trace) -> dict[str, Any]:
    return {"disagreements": [found.to_json() for found in disagreements(trace)]}


def _remarks(trace: Trace) -> Iterable[str]:
    return map(str, disagreements(trace))


AWARENESS = Check(
    "awareness", "Was every disagreement that an agent believed in a real one?", Awareness
)
BELIEFS = Family(
    "beliefs", _stores, changes, _views, (AWARENESS,), (), _details, _remarks, glossary=GLOSSARY
)
PROTOCOLS = [Protocol(AgreeToDisagree(BeliefLanguage("agree-to-disagree")), BELIEFS)]
