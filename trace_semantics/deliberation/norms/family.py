"""What is made of a dialogue under a protocol file: its check, stores and views."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from ...argument.attacks import derived
from ...dialogue import Check, Family, Finding, Measure, Observer, Protocol, Referee, Result, Step
from ...viewing import Drawing
from ..glossary import NORMS
from .arguments import framework, said
from .contents import changes, contents
from .deals import as_deals
from .game import NormGoverned
from .grounds import COMMITMENTS
from .language import NormLanguage
from .rules import Rules
from .state import Utterance, utterance


class Repetition(Observer):
    """The paper bans repeating a move, though none of its norms does. So this is its own check."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.rules = cast(NormGoverned, referee.protocol.game).rules
        self.said = dict[Utterance, int]()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move = step.move
        first = self.said.get(said := utterance(move))
        if keep and move.act != "say":
            self.judged.add(move.speaker)
            if step.after.last is not step.before.last and not self.rules.does(move.act, "skips"):
                self.said.setdefault(said, move.time)
        if step.before.violation or first is None:
            return ()
        message = f"{move.speaker} repeats their move of time {first}."
        where = move.speaker, move.time, move.line
        return [Finding(self.name, "fails", "repetition", *where, (first,), message)]


def _views(game: NormGoverned) -> Mapping[str, Drawing]:
    from .views import views

    return views(game.rules)


def _action(result: Result) -> str | None:
    return ", ".join(result.outcome.details.get("actions", ())) or None


_CHECKS = (Check("no-repetition", "Did every agent avoid making the same move twice?", Repetition),)
_MEASURES = (Measure("action", "the actions decided on", _action),)
_FAMILY = Family(
    "deliberation",
    contents,
    changes,
    _views,
    _CHECKS,
    _MEASURES,
    framework=derived,
    said=said,
    as_deals=as_deals,
    store_names=("proposals",),
    glossary=NORMS,
    commitments=COMMITMENTS,
)


def governed_by(rules: Rules) -> Protocol:
    norms = NormGoverned(NormLanguage(rules.name, rules=rules))
    family = replace(_FAMILY, framework=framework) if rules.replies else _FAMILY
    return Protocol(norms, family, file=rules.file, file_as_given=rules.given)
