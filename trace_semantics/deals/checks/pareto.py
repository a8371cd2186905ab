"""The checks on how a dialogue ended: `rational` and the three Pareto checks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ...dialogue import Finding, Judgement, Observer, Referee, Trace
from ...syntax import quote
from ...syntax.numbers import Number, brief, compare, plain, rounded
from ...syntax.wording import listing
from ..games.state import Ending
from ..proposal import ND, Issues, Object, Proposal, Stamped, Value, show, show_issue, to_json
from ..stores.categories import rules
from ..stores.order import Above, StatedOrder
from ..utility.private import Missing, Private, describe
from ..utility.serious import Outlook
from .bargaining import Stated

if TYPE_CHECKING:
    from ..utility.space import Found


class Conclusion(NamedTuple):
    """An ending, and those it is judged for: a deal's parties, or everyone if there is none."""

    ending: Ending
    line: int | None
    parties: Sequence[Private]
    names: list[str]
    outcome: Object
    one_sided: bool = False
    """Whether the other side is no agent, so that nothing can be called better all round."""

    def unknown(self, check: str, fact: Missing, agent: str | None = None) -> Finding:
        return Finding(check, "unknown", None, agent, self.ending.time, self.line, (), f"{fact}.")


def conclusion(trace: Trace) -> Conclusion | None:
    """How the dialogue ended, if it did."""
    game, state = rules(trace), trace.state()
    end = game.ending(state, trace.transcript.end)
    if end is None or (step := trace.step_at(end.time)) is None:
        return None
    took_part = (a for a in game.agents if a in state.present or a in dict(state.left))
    parties = list(map(game.setup.private, names := list(end.parties or took_part)))
    outcome = ND if end.deal is None else Stamped(end.deal, end.time)
    return Conclusion(end, step.move.line, parties, names, outcome, game.one_sided(end))


class Improvement(NamedTuple):
    """A proposal as good for all and better for some. `gains` is for those with utilities."""

    offer: Stamped
    winners: list[str]
    gains: dict[str, Number]


def rational(trace: Trace) -> Judgement | None:
    """No party finds the deal worse than no deal."""
    if not (result := trace.derived(conclusion)) or result.ending.deal is None:
        return None
    findings, time, deal = [], result.ending.time, result.outcome
    for party in result.parties:
        try:
            if party.compare(deal, ND, time) < 0:
                fault = Outlook(party, time, as_printed=False).fault(ND, deal)
                message = f"The deal leaves {party.agent} worse off: {fault}."
                where = party.agent, time, result.line, result.ending.evidence
                findings.append(Finding("rational", "fails", None, *where, message))
        except Missing as fact:
            findings.append(result.unknown("rational", fact, party.agent))
    return Judgement("rational", tuple(findings), result.names)


class ParetoPublic(Observer):
    acts, judges_endings = (), True

    def __init__(self, name: str, referee: Referee) -> None:
        self.stated = referee.shared(Stated)

    def close(self, trace: Trace) -> Judgement | None:
        if not (result := trace.derived(conclusion)) or (deal := result.ending.deal) is None:
            return None
        if result.one_sided:
            return None
        orders = self.stated.including(trace.steps[-1].move)
        ranked = any(order.issues.above for order in orders.values())
        made = [offer.proposal for offer in trace.state().last_made()] if ranked else ()
        return outranked_in_public(result, deal, orders, made)


def common(parties: Sequence[Above]) -> Proposal | None:
    """A proposal that is above the deal for all."""
    shared = set(parties[0].proposals).intersection(*(party.proposals for party in parties[1:]))
    return next((proposal for proposal in parties[0].proposals if proposal in shared), None)


def outranked_in_public(
    result: Conclusion,
    deal: Proposal,
    statements: Mapping[str, StatedOrder],
    made: Sequence[Proposal] = (),
) -> Judgement:
    """Definition 5: there is no proposal that every party has said it prefers to the deal."""
    records = [statements[name] for name in result.names]
    stated = any(r.prefers or len(r.last) > 1 or r.issues.above for r in records)
    if not stated:
        return Judgement("pareto-public", (), [])
    judged, parties = result.names, [Above(r, deal, made) for r in records]
    if (better := common(parties)) is None:
        return Judgement("pareto-public", (), judged)
    evidence = tuple(sorted({link.time for party in parties for link in party.chain(better)}))
    message = f"Everyone has said that they prefer {show(better)} to the deal, {show(deal)}."
    where, details = (None, result.ending.time, result.line), {"better": to_json(better)}
    finding = Finding("pareto-public", "fails", "Definition 5", *where, evidence, message, details)
    return Judgement("pareto-public", (finding,), judged)


def pareto_private(trace: Trace) -> Judgement | None:
    """No proposal that was made is privately as good for all parties and better for one."""
    if not (result := trace.derived(conclusion)) or result.one_sided:
        return None
    others = [offer for offer in trace.state().last_made() if offer.proposal != result.ending.deal]
    findings = _beaten("pareto-private", result, others)
    return Judgement("pareto-private", findings, result.names if others else [])


def pareto_space(trace: Trace) -> Judgement | None:
    """Nor is any outcome that the issues allow."""
    if not (issues := rules(trace).setup.issues) or not (result := trace.derived(conclusion)):
        return None
    if result.one_sided:
        return None
    most: list[Number] = []

    def offers() -> Iterator[Stamped]:
        for found in rivals(issues, result.parties, result.outcome, result.ending.time):
            most[:] = [] if found.most is None else [found.most]
            yield Stamped(found.outcome, result.ending.time)

    findings = _beaten("pareto-space", result, offers())
    if most and findings and (details := findings[0].details):
        findings = (findings[0]._replace(details={**details, "most": plain(most[0])}),)
    if rules(trace).setup.constrained and any(f.verdict == "fails" for f in findings):
        doubt = Missing("only some outcomes are allowed, and the better ones may not be")
        findings = (result.unknown("pareto-space", doubt),)
    return Judgement("pareto-space", findings, result.names)


def rivals(
    issues: Issues, parties: Sequence[Private], to: Object, now: int, *, strict: bool = True
) -> Iterator["Found"]:
    """Outcomes among which is the best of those that no party finds worse, if there are any.

    If `strict`, one that merely ties for everyone may be left out.
    """
    from ..utility.space import Found, best_improvement, is_additive, listed

    for party in parties:
        party.require_declared(now)
    if to is ND and not (parties := [party for party in parties if not party.needs_deal]):
        yield Found(next(listed(issues)))
        return
    if not is_additive(issues, parties):
        yield from map(Found, listed(issues))
        return
    floors = tuple([party.value(to, now) for party in parties])
    if best := best_improvement(issues, parties, floors, now, strict=strict):
        yield best


def _improvement(
    result: Conclusion, offer: Stamped, floors: dict[str, Number]
) -> Improvement | None:
    found, now, missing = Improvement(offer, [], {}), result.ending.time, None
    for party in result.parties:
        try:
            if party.utility is None or (party.needs_deal and result.outcome is ND):
                sign = party.compare(offer, result.outcome, now)
            else:
                if party.agent not in floors:
                    floors[party.agent] = party.value(result.outcome, now)
                value = party.value(offer, now)
                sign = compare(value, floors[party.agent])
                found.gains[party.agent] = value - floors[party.agent] if sign > 0 else 0
        except Missing as fact:
            missing = missing or fact
            continue
        if sign < 0:
            return None
        if sign:
            found.winners.append(party.agent)
    if missing:
        raise missing
    return found if found.winners else None


def _distinct(parties: Sequence[Private]) -> Sequence[Private]:
    """Of those who declare nothing, the first shows what is missing as well as all would."""
    blank = [p.agent for p in parties if not (p.utility or p.orders or p.needs_deal)]
    spared = set(blank[1:])
    return [party for party in parties if party.agent not in spared] if spared else parties


def _beaten(check: str, result: Conclusion, offers: Iterable[Stamped]) -> tuple[Finding, ...]:
    """The improvement of greatest total gain, else a fact that is missing, else nothing."""
    best, missing = None, None
    floors: dict[str, Number] = {}
    parties = _distinct(result.parties)
    judges = result if parties is result.parties else result._replace(parties=parties)
    try:
        for offer in offers:
            try:
                found = offer.proposal != result.ending.deal and _improvement(judges, offer, floors)
            except Missing as fact:
                missing = missing or fact
                continue
            if found and (best is None or sum(found.gains.values()) > sum(best.gains.values())):
                best = found
    except Missing as fact:  # the supply of outcomes itself gave out
        missing = missing or fact
    except OverflowError:
        missing = missing or Missing("the utilities mix floats with numbers too large for a float")
    if best:
        return (_finding(check, result, best),)
    return (result.unknown(check, missing),) if missing else ()


def briefly(outcome: Proposal) -> str:
    """An outcome for a sentence. It may hold a fraction that no short decimal can replace."""
    from ..utility.readable import is_short

    if isinstance(outcome, str) or all(map(is_short, outcome.values.values())):
        return show(outcome)
    parts = (
        show_issue(issue, value) if is_short(value) else f"{quote(issue)}: {_inexact(value)}"
        for issue, value in outcome.values.items()
    )
    return f"{{{', '.join(parts)}}}"


def _inexact(value: Value) -> str:
    return str(value) if len(str(value)) <= 20 else f"about {rounded(Fraction(value))}"


def _finding(check: str, result: Conclusion, best: Improvement) -> Finding:
    (better, made), time = best.offer, result.ending.time
    winners = (f"{a} (+{brief(best.gains[a])})" if a in best.gains else a for a in best.winners)
    rest = [name for name in result.names if name not in best.winners]
    others = f", and as good for {listing(rest)}" if rest else ""
    was_made = check == "pareto-private"
    named = f"{show(better)}, proposed at time {made}," if was_made else briefly(better)
    message = (
        f"{named} beats "
        f"{'' if result.ending.deal is None else 'the deal, '}{describe(result.outcome)}: "
        f"it is better for {listing(winners)}{others}."
    )
    evidence = tuple(sorted({made, time})) if was_made else (time,)
    details = {"better": to_json(better), "gains": {a: plain(g) for a, g in best.gains.items()}}
    return Finding(check, "fails", None, None, time, result.line, evidence, message, details)
