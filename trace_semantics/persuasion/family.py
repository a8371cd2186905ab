"""What is made of a dialogue under any persuasion system; and the protocol `persuasion`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ..argument.attacks import derived
from ..argument.picture import SAID_LEGEND, said_panel
from ..dialogue import Change, Family, Measure, Protocol, Result, Step, Trace
from ..dialogue.commitments import Commitment, Commitments, always
from ..dialogue.said import Said
from ..viewing import Drawing, Focus, Graph
from ..viewing.commitments import COMMITMENTS, folded
from .general import General
from .glossary import GLOSSARY
from .replies import System, reply_tree, system
from .roles import GeneralLanguage
from .structure import PROPERTIES, Refutation, structure


def _changes(trace: Trace) -> Iterable[Change]:
    return system(trace).changes(trace)


def _made(game: System[Any, Any], step: Step) -> Iterable[Commitment]:
    return game.made(step)


def _initial(game: System[Any, Any]) -> Iterable[Commitment]:
    return game.initial()


def _said(trace: Trace) -> list[Said]:
    return list(system(trace).said(trace))


def replies(trace: Trace, focus: Focus) -> Graph:
    """Which move attacks or supports which, and whether each is in or out."""
    tree, _ = reply_tree(trace, focus.at)
    panel = said_panel(tree, trace.derived(_said)[: len(tree)])
    return Graph(f"Replies at time {focus.time}", (panel,), SAID_LEGEND, columns=1)


def _views(game: object) -> Mapping[str, Drawing]:
    return {"replies": Drawing(replies, ()), "commitments": COMMITMENTS}


def _structure(trace: Trace) -> dict[str, Refutation | None]:
    return structure(list(system(trace).replies(trace)))


def _winner(result: Result) -> Any:
    return result.outcome.details["winner"]


def _has_winners(result: Result) -> bool:
    return "winner" in result.outcome.details


def _unrefuted(name: str, result: Result) -> bool:
    return not result.trace.derived(_structure)[name]


def details(trace: Trace) -> dict[str, Any]:
    return {
        "structure": {
            name: {"holds": not found, "refuted_by": list(found.times if found else ())}
            for name, found in trace.derived(_structure).items()
        }
    }


_HABITS = {
    "unique-move": ("Nobody moved twice in a row", "Somebody moved twice in a row"),
    "unique-reply": ("No move got more than one reply", "A move got more than one reply"),
    "immediate-response": (
        "The turn passed just when its speaker got ahead",
        "The turn did not always pass just when its speaker got ahead",
    ),
}


def remarks(trace: Trace) -> Iterable[str]:
    lines = (
        f"{_HABITS[name][1]}: {found.reason} (not {name})."
        if found
        else f"{_HABITS[name][0]} ({name})."
        for name, found in trace.derived(_structure).items()
    )
    return ["\n".join(lines)] if trace.steps else []


MEASURES = (
    Measure("winner", "the winner", _winner, applies=_has_winners),
    *(Measure(name, f"no move refutes {name}", partial(_unrefuted, name)) for name in PROPERTIES),
)
PERSUASION = Family(
    "persuasion",
    folded,
    _changes,
    _views,
    (),
    MEASURES,
    details,
    remarks,
    derived,
    said=_said,
    glossary=GLOSSARY,
    commitments=Commitments(_made, _initial, always),
)
PROTOCOLS = [Protocol(General(GeneralLanguage("persuasion")), PERSUASION)]
