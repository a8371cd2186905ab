"""What is made of a dialogue under a protocol file: its check, stores and views."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ...argument.framework import reply_framework
from ...dialogue import (
    Change,
    Check,
    Family,
    Finding,
    Framework,
    Measure,
    Move,
    Observer,
    Protocol,
    Result,
    Step,
    Trace,
)
from ...viewing import Drawing
from .arguments import boxes, map_links
from .contents import changes, contents
from .deals import as_deals
from .game import NormGoverned, game
from .language import NormLanguage
from .replies import links
from .rules import Rules
from .state import utterance


class Repetition(Observer):
    """The paper bans repeating a move, though none of its norms does. So this is its own check."""

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move = step.move
        if keep and move.act != "say":
            self.judged.add(move.speaker)
        if step.before.violation or (first := step.before.said.get(utterance(move))) is None:
            return ()
        message = f"{move.speaker} repeats their move of time {first}."
        where = move.speaker, move.time, move.line
        return [Finding(self.name, "fails", "repetition", *where, (first,), message)]


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    return contents(game(trace).rules, trace.state(at), trace.protocol.agents, agents)


def _changes(trace: Trace) -> Iterable[Change]:
    return changes(game(trace).rules, trace)


def _views(game: NormGoverned) -> Mapping[str, Drawing]:
    from .views import views

    return views(game.rules)


def _action(result: Result) -> str | None:
    return ", ".join(result.outcome.details.get("actions", ())) or None


def _framework(trace: Trace) -> Framework:
    """The reply trees where there is a reply table, and otherwise the argument map."""
    rules, state = game(trace).rules, trace.state()
    tree = links(rules, state) if rules.replies else map_links(list(boxes(rules, state)))
    return reply_framework(tree, partial(game(trace).described, state))


def _as_deals(trace: Trace) -> Iterable[Move]:
    # An illegal move is only talk there, so it is the moves before it that decide.
    outcome, _ = game(trace).close(trace.state()._replace(violation=None), trace.transcript.end)
    decided = () if outcome.status == "open" else outcome.details["actions"]
    return as_deals(game(trace).rules, trace, decided)


_CHECKS = (Check("no-repetition", "Did every agent avoid making the same move twice?", Repetition),)
_MEASURES = (Measure("action", "the actions decided on", _action),)
_FAMILY = Family(
    "deliberation",
    _stores,
    _changes,
    _views,
    _CHECKS,
    _MEASURES,
    framework=_framework,
    as_deals=_as_deals,
    store_names=("proposals",),
)


def governed_by(rules: Rules) -> Protocol:
    norms = NormGoverned(NormLanguage(rules.name, rules=rules))
    return Protocol(norms, _FAMILY, file=rules.file, file_as_given=rules.given)
