"""The checks decided move by move: `consistent`, `sincere`, `serious`, `rationalisable`."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy

from ...dialogue import Check, Finding, Step
from ..games.general import General, subject
from ..games.state import Ending, State
from ..proposal import Stamped, show
from ..stores.statements import Reversal, Statement, Statements
from ..utility.private import Missing
from ..utility.serious import Outlook, s1, s2, s3
from . import pareto
from .concessions import Concessions
from .revealed import Revealed, undeclared

Fault = tuple[str, tuple[int, ...]] | None
"""What an agent did wrong, to follow its name, and the earlier moves that show it."""


def concluded(protocol: General, state: State, end: Ending, line: int | None) -> pareto.Result:
    """An ending with its parties: those who made it, or else all who took part."""
    took_part = [a for a in protocol.agents if a in state.present or a in dict(state.left)]
    return pareto.Result(end, line, [protocol.setup.private(a) for a in end.parties or took_part])


class Judge:
    """Hears the steps of one dialogue in order, at a cost that does not grow with the history."""

    def __init__(self, protocol: General) -> None:
        self.protocol = protocol
        self.statements = {agent: Statements() for agent in protocol.agents}
        self.judged: dict[str, set[str]] = {"consistent": set(), "sincere": set(), "serious": set()}
        self._concessions = {a: Concessions(protocol.setup.private(a)) for a in protocol.agents}
        self._missing: set[tuple[str, str]] = set()
        unknown = (a for a in protocol.agents if undeclared(protocol.setup.private(a)))
        self._revealed = {agent: Revealed(protocol.monotonic) for agent in unknown}
        if self._revealed:
            self.judged["rationalisable"] = set()

    def judge(self, step: Step, *, keep: bool) -> list[Finding]:
        """The findings about a step, and about the ending if the step brings one."""
        findings, (time, agent, act, content) = self.hear(step, keep=keep), step.move[:4]
        end = self.protocol.ending(step.after, time)
        if end is None or end == self.protocol.ending(step.before, time):
            return findings
        records = self.statements
        if not keep and agent and act == "propose" and self.protocol.monotonic:
            # An offer that carries a vote is also a statement, which `pareto-public` must see.
            records = {**records, agent: deepcopy(records[agent])}
            records[agent].propose(time, content)
        checks = self.closing(
            concluded(self.protocol, step.after, end, step.move.line), step.after, records
        )
        return findings + [finding for check in checks for finding in check.findings]

    def closing(
        self, result: pareto.Result, state: State, records: Mapping[str, Statements]
    ) -> Iterator[Check]:
        """The checks on an ending."""
        setup, end = self.protocol.setup, result.ending
        if end.deal is not None:
            yield pareto.rational(result)
            yield pareto.pareto_public(result, end.deal, records)
        yield pareto.pareto_private(result, state.last_made())
        if setup.issues:
            yield pareto.pareto_space(result, setup.issues)

    def hear(self, step: Step, *, keep: bool = True) -> list[Finding]:
        """The findings about a step. Each missing fact is reported once for each check."""
        move, agent = step.move, step.move.speaker
        if step.breaches or agent is None or move.act in ("say", "reject", "enter"):
            return []
        outlook = Outlook(self.protocol.setup.private(agent), move.time, self.protocol.as_printed)
        findings = []
        reversal = self.statements[agent].hear(move, self.protocol.monotonic, keep=keep)
        for check, rule, test in self._tests(step, agent, outlook, reversal):
            if move.derived and check != "consistent":  # the agent never chose to say it
                continue
            if keep:
                self.judged[check].add(agent)
            try:
                if fault := test():
                    evidence, message = (*fault[1], move.time), f"{agent} {fault[0]}."
                    findings.append(
                        Finding(
                            check, "fails", rule, agent, move.time, move.line, evidence, message
                        )
                    )
            except Missing as fact:
                if (check, str(fact)) not in self._missing:
                    if keep:
                        self._missing.add((check, str(fact)))
                    findings.append(
                        Finding(check, "unknown", rule, agent, move.time, move.line, (), f"{fact}.")
                    )
        if keep and move.act == "propose" and self.protocol.monotonic and not move.derived:
            self._concessions[agent].add(Stamped(move.content, move.time))
        if agent in self._revealed and not self._revealed[agent].refuted:
            findings += self._reveal(step, agent, reversal, keep)
        return findings

    def _reveal(
        self, step: Step, agent: str, reversal: Reversal | None, keep: bool
    ) -> list[Finding]:
        move, revealed = step.move, self._revealed[agent]
        if move.derived:
            if move.act == "prefer" or (move.act == "propose" and revealed.monotonic):
                revealed.derived()
            return []
        if move.act == "withdraw":
            if not (forgone := self._forgone(step, agent)):
                return []
            findings = revealed.withdraw(move, forgone, keep=keep)
        elif move.act == "prefer" and move.content[0] == move.content[1]:
            return []
        else:
            if move.content is None:
                move = move._replace(content=subject(step.before, move))
            findings = revealed.hear(move, reversal, keep=keep)
        if keep:
            self.judged["rationalisable"].add(agent)
        return findings

    def _tests(
        self, step: Step, agent: str, outlook: Outlook, reversal: Reversal | None
    ) -> list[tuple[str, str, Callable[[], Fault]]]:
        move, protocol = step.move, self.protocol
        if move.act == "withdraw":
            offers = self._forgone(step, agent)
            anything = offers or outlook.private.future(move.time)
            return [("serious", "S1", lambda: s1(outlook, offers))] if anything else []
        consistent = ("consistent", "TS8", lambda: reversal and _change_of_mind(reversal))
        if move.act == "prefer":
            less, more = (Stamped(proposal, move.time) for proposal in move.content)
            sincere = ("sincere", "TS15", lambda: _insincere_prefer(outlook, less, more))
            return [consistent, sincere] if less != more else []
        offer = Stamped(subject(step.before, move), move.time)
        if move.act == "accept":
            made = step.before.made[offer.proposal].proposers[-1][1]
            return [("serious", "S3", lambda: _citing(s3(outlook, offer), made))]
        serious = ("serious", "S2", lambda: _citing(s2(outlook, offer)))
        concessions = self._concessions[agent]
        if protocol.monotonic and concessions.states_anything(offer):
            sincere = ("sincere", "TS18", lambda: _insincere_offer(outlook, concessions, offer))
            return [consistent, sincere, serious]
        # A derived offer is no rival for `sincere`, yet a later one can reverse what it stated.
        return [consistent, serious] if reversal else [serious]

    def _forgone(self, step: Step, agent: str) -> list[Stamped]:
        if self.protocol.as_printed:
            made: list[Stamped] = step.before.last_made()
        else:
            offers = self.protocol.open_offers(step.before, agent)
            made = [Stamped(offer.proposal, offer.time) for offer in offers]
        return sorted(made, key=lambda offer: -offer.time)


def _citing(reason: str | None, *times: int) -> Fault:
    return (reason, times) if reason else None


def _said(statement: Statement) -> str:
    how = " by proposing" if statement.rule == "TS7" else ""
    return (
        f"{show(statement.more)} over {show(statement.less)} (stated{how} at time {statement.time})"
    )


def _change_of_mind(reversal: Reversal) -> Fault:
    dropped, chain = reversal
    times = sorted({dropped.time, *(link.time for link in chain)})
    between = [show(link.more) for link in chain[:-1]]
    if len(between) > 4:
        between[2:-1] = ["…"]
    through = f" (by way of {', '.join(between)})" if between else ""
    now = f"now prefers {show(dropped.less)} over {show(dropped.more)}{through}"
    return f"{now}, which drops {_said(dropped)}", tuple(times[:-1])


def _insincere_prefer(outlook: Outlook, less: Stamped, more: Stamped) -> Fault:
    if outlook.private.compare(less, more, outlook.now) <= 0:
        return None
    says = f"says it prefers {show(more.proposal)} to {show(less.proposal)}"
    return f"{says}, though privately {outlook.fault(less, more)}", ()


def _insincere_offer(outlook: Outlook, concessions: Concessions, offer: Stamped) -> Fault:
    earlier = concessions.outbid(offer)
    if earlier is None:
        return None
    fault = outlook.fault(offer, earlier)
    return f"offers as a concession what is none: privately {fault}", (earlier.time,)
