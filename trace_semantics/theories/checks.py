"""The checks on public theories. Each is absent where the dialogue gives it no subject."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..dialogue import Check, Finding, Judgement, Observer, Referee, Step, Trace
from ..dialogue.commitments import Commitment
from .history import advanced, ended_with

if TYPE_CHECKING:
    from .public import Public


class Theories(Observer):
    """Keeps the public theories. `latest` is with the last step heard, even if only tried."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        game, commitments = referee.protocol.game, referee.protocol.family.commitments
        self._made, self.made = partial(commitments.made, game), tuple[Commitment, ...]()
        self._within, self.hears_plain_talk = commitments.kept, commitments.of_plain_talk
        self.kept = self.latest = advanced(None, commitments.initial(game), 0)

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        self.made = made = tuple(self._made(step))
        if made and self._within:
            self.latest = self._within(step.after)
        else:
            self.latest = advanced(self.kept, made, step.move.time) if made else self.kept
        if keep:
            self.kept = self.latest
        return ()


class _AtEnd(Observer):
    """A check on the theories as they stand, by the function of its name in `judgements`."""

    acts, judges_endings = (), True

    def __init__(self, applies: _Applies, name: str, referee: Referee) -> None:
        self.name, self.applies, self.theories = name, applies, referee.shared(Theories)

    def close(self, trace: Trace) -> Judgement | None:
        ended_with(trace, public := self.theories.latest)
        if not self.applies(trace, public):
            return None
        from .judgements import judgement

        return judgement(self.name, trace, public)


_Applies = Callable[[Trace, "Public | None"], bool]


def _spoken(trace: Trace, public: Public | None) -> bool:
    return public is not None


def _formulas(trace: Trace, public: Public | None) -> bool:
    return public is not None or trace.protocol.family.commitments.formulas(trace.protocol.game)


def _beliefs(trace: Trace, public: Public | None) -> bool:
    return trace.protocol.family.commitments.beliefs(trace.protocol.game, trace.state()) is not None


class Truthful(Observer):
    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        game, commitments = referee.protocol.game, referee.protocol.family.commitments
        self.theories, self.beliefs = referee.shared(Theories), partial(commitments.beliefs, game)
        self.acts = None if commitments.may_lie(game) else ()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        claims = [each for each in self.theories.made if each.how == "claim"]
        if not claims:
            return ()
        from .judgements import lies

        beliefs = self.beliefs(step.before) or {}
        if keep:
            self.judged.update(each.agent for each in claims if beliefs.get(each.agent))
        return list(lies(step.move, claims, beliefs))

    def close(self, trace: Trace) -> Judgement | None:
        return super().close(trace) if self.acts is None else None


CHECKS = (
    Check(
        "undisputed",
        "Does the deal or decision rest only on grounds that no party to it denies?",
        partial(_AtEnd, _spoken),
        collective=True,
    ),
    Check(
        "coherent",
        "Did everyone end without being committed to both a thing and its opposite?",
        partial(_AtEnd, _formulas),
    ),
    Check("truthful", "Did nobody claim the opposite of what they privately believed?", Truthful),
    Check(
        "noticed",
        "Did both sides find out about each thing on which their private beliefs differ?",
        partial(_AtEnd, _beliefs),
        collective=True,
    ),
)
