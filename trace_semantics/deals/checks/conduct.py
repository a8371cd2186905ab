"""Blunders in bargaining: `no-overbid`, `no-backtrack` and `no-regret`.

The paper's serious agent only has to beat no deal. These checks are ours, and ask more of it.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from ...dialogue import Finding, Judgement, Move, Observer, Referee, Step, Trace
from ...dialogue.legend import NOT_KNOWN
from ..games.auctions import English
from ..games.bids import Bids
from ..proposal import ND, Terms, show
from ..utility.private import Missing, describe
from ..utility.serious import first
from .pareto import Conclusion, conclusion
from .taking import Taking


class Blunder(NamedTuple):
    """What an agent did, to follow its name; the earlier moves that show it; and the figures."""

    words: str
    evidence: tuple[int, ...]
    details: Mapping[str, Any]


class OfConduct(Observer):
    """Judges each legal, uttered move by its speaker's values. A missing fact is reported once."""

    whether: ClassVar[str]
    """What an `unknown` leaves open about the agent."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.taking = referee.shared(Taking)
        self.game, self.values = self.taking.game, self.taking.values
        self._missing: set[str] = set()

    def could_fail(self, step: Step) -> bool:
        return True

    def blunder(self, step: Step, agent: str) -> Blunder | None:
        raise NotImplementedError

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move, agent = step.move, str(step.move.speaker)
        if step.breaches or move.derived or not self.could_fail(step):
            return ()
        if keep:
            self.judged.add(agent)
        try:
            found = self.blunder(step, agent)
        except Missing as fact:
            doubt = self.unknown(agent, move.time, move.line, fact)
            if doubt.message in self._missing:
                return ()
            if keep:
                self._missing.add(doubt.message)
            return [doubt]
        return [self.fails(agent, move.time, move.line, found)] if found else ()

    def fails(self, agent: str, time: int, line: int | None, found: Blunder) -> Finding:
        evidence, message = tuple(sorted({*found.evidence, time})), f"{agent} {found.words}."
        return Finding(
            self.name, "fails", None, agent, time, line, evidence, message, found.details
        )

    def unknown(self, agent: str, time: int, line: int | None, fact: Missing) -> Finding:
        """It names the agent who is being judged, whoever's value is missing."""
        message = f"Whether {agent} {self.whether}{NOT_KNOWN}{fact}."
        return Finding(self.name, "unknown", None, agent, time, line, (), message)


class _OfOffersHeard(OfConduct):
    """A check that another agent's unread message can overturn, as it may have been an offer."""

    hears_plain_talk = False

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.unread: dict[str | None, int] = {}
        """When each agent's first unread message came."""

    def note(self, step: Step) -> None:
        if step.move.unread and not (step.breaches or step.before.ending):
            self.unread.setdefault(step.move.speaker, step.move.time)

    def unheard(self, agent: str) -> Missing | None:
        for other, time in self.unread.items():
            if other != agent:
                return Missing(f"{other}'s message at time {time} is unread, and may be an offer")
        return None


class NoOverbid(_OfOffersHeard):
    acts, whether = ("propose", "say"), "passed over a better offer"
    _unclear: Move | None = None
    """Talk since the last proposal that may have replaced it, with terms unread or incomplete."""

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move = step.move
        if move.act == "say":
            if (move.unread or move.named) and keep and not step.breaches:
                self.note(step)
                table = step.before.latest
                same = table and isinstance(table.proposal, Terms) and not move.unread
                if self.taking.one_at_a_time and not (same and move.named <= table.proposal):
                    self._unclear = move
            return ()
        findings = super().hear(step, keep=keep)
        if keep and not step.breaches:
            self._unclear = None
            if self.taking.one_at_a_time and not move.derived:  # it replaces whatever was offered
                self.unread.clear()
        return findings

    def could_fail(self, step: Step) -> bool:
        return bool(self.taking.passed_over or self.unheard(str(step.move.speaker)))

    def blunder(self, step: Step, agent: str) -> Blunder | None:
        values, own, now = self.values[agent], step.move.content, step.move.time
        if (offer := values.best(self.taking.passed_over, own, now)) is None:
            if doubt := self.unheard(agent):
                raise doubt
            return None
        if self._unclear:
            raise Missing(f"the message at time {self._unclear.time} may have replaced the offer")
        rejected, better = self.taking.just_rejected, offer.proposal
        rejects = [rejected[offer]] if offer in rejected else []
        words = (
            f"proposes {show(own)}, though it {'has just rejected' if rejects else 'could accept'} "
            f"{offer.agent}'s {show(better)}, which is better for "
            f"it{values.margin(better, own, now)}"
        )
        figures = values.figures(now, proposal=own, better=better)
        details = {**figures, "gave_up": values.amount(better, own, now)}
        return Blunder(words, (offer.time, *rejects), details)


class NoBacktrack(OfConduct):
    acts: Container[str] = ("propose",)
    whether = "went back on an offer"

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self._previous: dict[str | None, Move] = {}
        if isinstance(self.game, English | Bids):  # where prices have to rise
            self.acts = ()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        findings, move = super().hear(step, keep=keep), step.move
        if keep and not (step.breaches or move.derived):
            self._previous[move.speaker] = move
        return findings

    def close(self, trace: Trace) -> Judgement | None:
        return super().close(trace) if self.acts else None

    def could_fail(self, step: Step) -> bool:
        return step.move.speaker in self._previous and len(step.before.present) > 1

    def blunder(self, step: Step, agent: str) -> Blunder | None:
        previous, values, now = self._previous[agent], self.values[agent], step.move.time
        old, new = previous.content, step.move.content
        others = (other for other in step.before.present if other != agent)
        try:
            if not values.prefers(new, old, now):
                return None
        except Missing:
            with suppress(Missing):  # if it costs nobody anything, the gain does not matter
                if not any(self.values[other].prefers(old, new, now) for other in others):
                    return None
            raise
        # A loss that can be shown comes before one that is only assumed.
        assumed: list[str] = []

        def loses(other: str) -> bool:
            if self._opposed(other, now):
                assumed.append(other)
                return False
            return self.values[other].prefers(old, new, now)

        try:
            loser = first(others, loses) or next(iter(assumed), None)
        except Missing:
            if not assumed:
                raise
            loser = assumed[0]
        if loser is None:
            return None
        theirs = self.values[loser]
        loss = (
            f"so presumably worse for {loser}, whose values are not declared"
            if loser in assumed
            else f"worse for {loser}{theirs.margin(new, old, now)}"
        )
        words = (
            f"goes back on its offer of {show(old)}: {show(new)} is better for "
            f"it{values.margin(new, old, now)}, and {loss}"
        )
        details = {
            **values.figures(now, proposal=new, previous=old),
            "gain": values.amount(new, old, now),
            "loser": loser,
            "loss": theirs.amount(old, new, now),
        }
        return Blunder(words, (previous.time,), details)

    def _opposed(self, agent: str, now: int) -> bool:
        """Over a single issue, one whose values are not declared is taken to lose by a gain."""
        private = self.values[agent].private
        return len(self.game.setup.issues) == 1 and not (private.utility or private.order(now))


class NoRegret(_OfOffersHeard):
    acts, judges_endings, whether = ("say",), True, "let a better offer go"

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        if keep and step.move.unread:
            self.note(step)
        return ()

    def close(self, trace: Trace) -> Judgement | None:
        if (result := trace.derived(conclusion)) is None:
            return None
        last = trace.step_at(result.ending.time)
        if last and last.move.speaker is None:  # nobody chose to `end`
            return Judgement(self.name, (), ())
        agents = [
            agent for agent, offers in self.taking.ever.items() if offers or self.unheard(agent)
        ]
        return Judgement(self.name, tuple(self._regrets(agents, result)), agents)

    def _regrets(self, agents: Sequence[str], result: Conclusion) -> Iterator[Finding]:
        ending, now = result.ending, result.ending.time
        for agent in agents:
            values = self.values[agent]
            got = ending.deal if ending.deal is not None and agent in ending.parties else ND
            try:
                offer = values.best(self.taking.ever[agent].values(), got, now)
            except Missing as fact:
                yield self.unknown(agent, now, result.line, fact)
                continue
            if offer is None:
                if doubt := self.unheard(agent):
                    yield self.unknown(agent, now, result.line, doubt)
                continue
            better = offer.proposal
            words = (
                f"ends with {describe(ND if got is ND else result.outcome)}, though it could have "
                f"accepted {offer.agent}'s {show(better)} (time {offer.time}), which in hindsight "
                f"is better for it{values.margin(better, got, now)}"
            )
            figures = values.figures(now, ending=got, better=better)
            details = {**figures, "gave_up": values.amount(better, got, now)}
            evidence = offer.time, *ending.evidence
            yield self.fails(agent, now, result.line, Blunder(words, evidence, details))
