"""What each check finds in the public theories."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, Any

from bilattice import Belnap, disagree

from ..dialogue import Finding, Judgement, Move, Trace
from ..dialogue.commitments import Commitment
from ..syntax.formulas import Formula, complement
from ..syntax.wording import listing
from .history import deciding
from .public import Public
from .stance import named, parts, sign, spoken, term_of

if TYPE_CHECKING:
    from ..dialogue.commitments import Beliefs


def judgement(check: str, trace: Trace, public: Public | None) -> Judgement | None:
    judge = {"undisputed": _undisputed, "coherent": _coherent, "noticed": _noticed}[check]
    return judge(trace, public or Public())


def _finding(
    check: str, trace: Trace, agent: str | None, times: Iterable[int], message: str, **details: Any
) -> Finding:
    """It points at the last of the moves that show it."""
    evidence = tuple(sorted(set(times)))
    step = trace.step_at(evidence[-1]) if evidence else None
    time, line = (step.move.time, step.move.line) if step else (None, None)
    return Finding(check, "fails", None, agent, time, line, evidence, message, details)


def _undisputed(trace: Trace, public: Public) -> Judgement | None:
    decision = trace.protocol.family.commitments.decision(trace)
    if decision is None or not decision.grounds:
        return None
    findings, what = [], "deal" if deciding(trace).outcome.status == "deal" else "decision"
    for (ground, time), party in product(decision.grounds.items(), decision.parties):
        stance = public.stance(party)
        if denial := stance.denial(ground):
            both = f" as well as {spoken(complement(denial))}" * stance.gives(complement(denial))
            message = (
                f"The {what} on {decision.name} rests on {spoken(ground)}, "
                f"but {party} is committed to {spoken(denial)}{both}."
            )
            times = time, *stance.evidence(denial)
            details = {"ground": str(ground), "term": named(term_of(denial))}
            findings.append(_finding("undisputed", trace, party, times, message, **details))
    return Judgement("undisputed", tuple(findings), decision.parties)


def _coherent(trace: Trace, public: Public) -> Judgement:
    findings = []
    torn = (
        (held.since, agent, term)
        for term, holders in public.values.items()
        for agent, held in holders.items()
        if held.value is Belnap.I
    )
    for _, agent, term in sorted(torn):
        evidence = public.stance(agent).evidence
        times = *evidence(term), *evidence(complement(term))
        message = f"{agent} is committed to both {spoken(term)} and {spoken(complement(term))}."
        findings.append(_finding("coherent", trace, agent, times, message, term=named(term)))
    return Judgement("coherent", tuple(findings), set(public.stances))


def _noticed(trace: Trace, public: Public) -> Judgement:
    beliefs = trace.protocol.family.commitments.beliefs(trace.protocol.game, trace.state()) or {}
    holders = defaultdict[tuple[Formula, Belnap], list[str]](list)
    for agent in trace.protocol.agents:
        for term, value in beliefs.get(agent, {}).items():
            holders[term, value].append(agent)
    findings, judged = [], set[str]()
    yet = " yet" * (trace.outcome.status == "open")
    for term in sorted(term for term, value in holders if value is Belnap.T):
        for x, y in product(holders[term, Belnap.T], holders.get((term, Belnap.F), ())):
            judged |= {x, y}
            heard = (x, Belnap.T, public.value(y, term)), (y, Belnap.F, public.value(x, term))
            if unaware := [agent for agent, own, told in heard if not disagree(own, told)]:
                who = "neither can" if unaware[1:] else f"{listing(unaware)} cannot"
                message = (
                    f"{x} privately believes {spoken(term)} "
                    f"and {y} believes {spoken(complement(term))}, "
                    f"but {who}{yet} tell so from what the other has said."
                )
                pair = sorted((x, y), key=trace.protocol.agents.index)
                details = {"term": named(term), "agents": pair, "unaware": unaware}
                # What is missing is a move, so it points at where the talk stopped.
                found = _finding("noticed", trace, None, (), message, **details)
                for last in trace.transcript.moves[-1:]:
                    found = found._replace(time=last.time, line=last.line)
                findings.append(found)
    return Judgement("noticed", tuple(findings), judged)


def lies(move: Move, claims: Iterable[Commitment], beliefs: Beliefs) -> Iterator[Finding]:
    """The literals of these claims whose complements their speakers believe."""
    for agent, literal in dict.fromkeys((c.agent, p) for c in claims for p in parts(c.formula)):
        term = term_of(literal)
        if beliefs.get(agent, {}).get(term) in (sign(complement(literal)), Belnap.I):
            said, held = spoken(literal), spoken(complement(literal))
            message = f"{agent} commits to {said}, but privately believes {held}."
            where = agent, move.time, move.line, (move.time,)
            yield Finding("truthful", "fails", None, *where, message, {"term": named(term)})
