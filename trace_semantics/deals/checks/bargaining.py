"""The checks decided move by move: `consistent`, `sincere`, `serious`, `rationalisable`."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from copy import deepcopy
from typing import cast

from ...dialogue import Finding, Judgement, Move, Observer, Referee, Step, Trace
from ...syntax.wording import listing
from ..games.general import General, subject
from ..language.statements import ABOUT_ISSUES, PREFERENCES, Limit
from ..proposal import Proposal, Stamped, show
from ..stores.limits import Held, Limits
from ..stores.order import StatedOrder
from ..stores.statements import Reversal
from ..utility.private import Missing
from ..utility.serious import Outlook, s1, s2, s3
from .concessions import Concessions
from .revealed import Revealed, undeclared
from .values import Valuing

Fault = tuple[str, tuple[int, ...]] | None
"""What an agent did wrong, to follow its name, and the earlier moves that show it."""
Test = tuple[str, Callable[[], Fault]] | None
"""The rule that bears on a move, if any does, and a way to find the move's fault under it."""

_BARGAINING = ("propose", "accept", "prefer", "withdraw")


class Stated(Observer):
    """What each agent has stated that it prefers, and what the last move reversed (TS8)."""

    acts = _BARGAINING

    def __init__(self, name: str, referee: Referee) -> None:
        self.game = cast(General, referee.protocol.game)
        self.statements = {a: StatedOrder(self.game.language, a) for a in self.game.agents}
        self.stating = ("prefer", "propose") if self.game.monotonic else ("prefer",)
        """The acts that state a preference. Under TS7, an offer that follows another does."""
        self.reversal: Reversal | None = None
        self._tried: Move | None = None

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        if not step.breaches:
            record = self.statements[str(step.move.speaker)]
            self.reversal = record.hear(step.move, self.game.monotonic, keep=keep)
            self._tried = None if keep else step.move
        return ()

    def including(self, last: Move) -> Mapping[str, StatedOrder]:
        """An offer that carries a vote is also a statement, even if a monitor only tried it."""
        if last is not self._tried or last.act != "propose" or not self.game.monotonic:
            return self.statements
        record = deepcopy(self.statements[agent := str(last.speaker)])
        record.propose(last.time, last.content)
        return {**self.statements, agent: record}


class _OfLegalMoves(Observer):
    """A rule for each legal move. A fact that is missing is reported once for each agent."""

    acts: Container[str] = _BARGAINING
    judges_derived_moves = False
    """The agent never chose to make those, so they tell nothing of its private values."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.stated = referee.shared(Stated)
        self.game = self.stated.game
        self._missing: set[tuple[str, str]] = set()

    def test(self, step: Step) -> Test:
        raise NotImplementedError

    def outlook(self, move: Move) -> Outlook:
        return Outlook(self.game.setup.private(str(move.speaker)), move.time, self.game.as_printed)

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move, agent = step.move, str(step.move.speaker)
        if step.breaches or (move.derived and not self.judges_derived_moves):
            return ()
        if (test := self.test(step)) is None:
            return ()
        rule, find_fault = test
        if keep:
            self.judged.add(agent)
        try:
            if not (fault := find_fault()):
                return ()
        except Missing as fact:
            if (agent, str(fact)) in self._missing:
                return ()
            if keep:
                self._missing.add((agent, str(fact)))
            return [
                Finding(self.name, "unknown", rule, agent, move.time, move.line, (), f"{fact}.")
            ]
        evidence, message = (*fault[1], move.time), f"{agent} {fault[0]}."
        return [Finding(self.name, "fails", rule, agent, move.time, move.line, evidence, message)]


class Consistent(_OfLegalMoves):
    acts = ("propose", "accept", "prefer", "limit")
    judges_derived_moves = True

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self._offered: dict[str | None, set[Proposal]] = defaultdict(set)
        self._limits: dict[str | None, Limits] = defaultdict(Limits)

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move = step.move
        limited = move.act == "limit" or move.speaker in self._limits
        if step.breaches or not (limited or move.act in self.stated.stating):
            return ()
        findings = super().hear(step, keep=keep)
        if keep and limited:
            self._limits[move.speaker].hear(step)
        if keep and self.game.monotonic and _chose_to_offer(step):
            self._offered[move.speaker].add(move.content)
        return findings

    def test(self, step: Step) -> Test:
        move = step.move
        if move.derived and type(move.content) in ABOUT_ISSUES:
            return None
        if move.act in self.stated.stating and (reversal := self.stated.reversal):
            return "TS8", lambda: _change_of_mind(reversal)
        limits = self._limits.get(move.speaker)
        gone = (
            [held for held in limits.hear(step, keep=False) if not held.derived] if limits else []
        )
        if gone or move.act == "limit":
            return "limit", lambda: _past_limit(step, gone)
        if move.act == "prefer":
            states = move.content[-2] != move.content[-1]
        else:
            earlier = self._offered.get(move.speaker, ()) if move.act == "propose" else ()
            states = len(earlier) > (move.content in earlier)
        return ("TS8", lambda: None) if states else None


class Sincere(_OfLegalMoves):
    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.acts = (*self.stated.stating, "limit")
        conceding = referee.shared(Valuing).values if self.game.monotonic else {}
        self._concessions = {agent: Concessions(values) for agent, values in conceding.items()}

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        findings, move = super().hear(step, keep=keep), step.move
        if keep and _chose_to_offer(step):
            self._concessions[str(move.speaker)].add(Stamped(move.content, move.time))
        return findings

    def test(self, step: Step) -> Test:
        move = step.move
        if type(move.content) in ABOUT_ISSUES:
            if move.act == "prefer" and move.content.less == move.content.more:
                return None
            return "TS15", lambda: _false_of_issues(self.game, self.outlook(move), move)
        if move.act == "prefer":
            less, more = (Stamped(proposal, move.time) for proposal in move.content)
            if less == more:
                return None
            return "TS15", lambda: _false_claim(self.outlook(move), less, more)
        offer, earlier = Stamped(move.content, move.time), self._concessions[str(move.speaker)]
        if not earlier.states_anything(offer):
            return None
        return "TS18", lambda: self._false_concession(move, offer, earlier.outbid(offer))

    def _false_concession(self, move: Move, offer: Stamped, worse: Stamped | None) -> Fault:
        if worse is None:
            return None
        fault = self.outlook(move).fault(offer, worse)
        return f"offers as a concession what is none: privately {fault}", (worse.time,)


class Serious(_OfLegalMoves):
    acts = ("propose", "accept", "withdraw")

    def test(self, step: Step) -> Test:
        outlook = self.outlook(move := step.move)
        if move.act == "withdraw":
            offers = _forgone(self.game, step)
            anything = offers or outlook.private.future(move.time)
            return ("S1", lambda: s1(outlook, offers)) if anything else None
        offer = Stamped(subject(step.before, move), move.time)
        if move.act == "propose":
            return "S2", lambda: _citing(s2(outlook, offer))
        made = step.before.made[offer.proposal].proposers[-1][1]
        return "S3", lambda: _citing(s3(outlook, offer), made)


class Rationalisable(Observer):
    """For the agents about whose values nothing is declared."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.stated = referee.shared(Stated)
        game = self.stated.game
        unknown = (agent for agent in game.agents if undeclared(game.setup.private(agent)))
        self._revealed = {agent: Revealed(game.monotonic) for agent in unknown}
        self.acts = _BARGAINING if self._revealed else ()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move, revealed = step.move, self._revealed.get(str(step.move.speaker))
        if step.breaches or revealed is None or revealed.refuted:
            return ()
        if type(move.content) in PREFERENCES:
            revealed.keep_apart()
            return ()
        if move.derived:
            if move.act == "prefer" or (move.act == "propose" and revealed.monotonic):
                revealed.keep_apart()
            return ()
        if move.act == "withdraw":
            if not (forgone := _forgone(self.stated.game, step)):
                return ()
            findings = revealed.withdraw(move, forgone, keep=keep)
        elif move.act == "prefer" and move.content[0] == move.content[1]:
            return ()
        else:
            if move.content is None:
                move = move._replace(content=subject(step.before, move))
            findings = revealed.hear(move, self.stated.reversal, keep=keep)
        if keep:
            self.judged.add(move.speaker)
        return findings

    def close(self, trace: Trace) -> Judgement | None:
        return super().close(trace) if self._revealed else None


def _chose_to_offer(step: Step) -> bool:
    return step.move.act == "propose" and not (step.breaches or step.move.derived)


def _forgone(game: General, step: Step) -> list[Stamped]:
    """What a withdrawal gives up, the latest first."""
    if game.as_printed:
        made: list[Stamped] = step.before.last_made()
    else:
        offers = game.open_offers(step.before, str(step.move.speaker))
        made = [Stamped(offer.proposal, offer.time) for offer in offers]
    return sorted(made, key=lambda offer: -offer.time)


def _citing(reason: str | None, *times: int) -> Fault:
    return (reason, times) if reason else None


def _change_of_mind(reversal: Reversal) -> Fault:
    (less, more, time, rule), chain = reversal
    times = sorted({time, *(link.time for link in chain)})
    how = " by proposing" if rule == "TS7" else ""
    before = f"{show(more)} over {show(less)} (stated{how} at time {time})"
    if {link.rule in ("TS5", "TS7") for link in (reversal.dropped, *chain)} == {True, False}:
        return f"now contradicts, and so drops, {before}", tuple(times[:-1])
    between = [show(link.more) for link in chain[:-1]]
    if len(between) > 4:
        between[2:-1] = ["…"]
    through = f" (by way of {', '.join(between)})" if between else ""
    now = f"now prefers {show(less)} over {show(more)}{through}"
    return f"{now}, which drops {before}", tuple(times[:-1])


def _false_claim(outlook: Outlook, less: Stamped, more: Stamped) -> Fault:
    if outlook.private.compare(less, more, outlook.now) <= 0:
        return None
    says = f"says it prefers {show(more.proposal)} to {show(less.proposal)}"
    return f"{says}, though privately {outlook.fault(less, more)}", ()


def _past_limit(step: Step, gone: Sequence[Held]) -> Fault:
    move = step.move
    if move.act == "limit":
        gone = [held for held in gone if held.limit.excludes(move.content.bound)]
        doing = f"loosens to {move.content}"
    else:
        doing = f"{move.act}s {show(subject(step.before, move))}, beyond"
    if not gone:
        return None
    limits = listing([f"{held.limit} (stated at time {held.time})" for held in gone])
    return f"{doing} its limit {limits}", tuple(sorted(held.time for held in gone))


def _false_of_issues(game: General, outlook: Outlook, move: Move) -> Fault:
    from ..utility.claims import Claim, reversed_arrow

    sign = 1 if move.speaker == game.agents[0] else -1
    claim = Claim(move.content, sign, outlook.private, move.time)
    if (arrow := reversed_arrow(claim, game.setup.issues)) is None:
        return None
    if not isinstance(move.content, Limit):
        return f"says it prefers {move.content}, though privately {outlook.fault(*arrow)}", ()
    if game.setup.constrained:
        raise Missing("only some outcomes are allowed, and those beyond the limit may not be")
    return f"bluffs with the limit {move.content}: privately {outlook.fault(*arrow)}", ()
