"""What an agent's words give away or misstate: `discreet` and `true-to-word`."""

import math
from collections.abc import Sequence
from contextlib import suppress

from ...dialogue import Finding, Judgement, Step, Trace
from ...dialogue.transcript import from_prose
from ...syntax.numbers import Number, brief, compare
from ..games.general import subject
from ..language.statements import Limit
from ..notation import observed
from ..proposal import (
    ND,
    Alongside,
    Domain,
    Range,
    Terms,
    Value,
    show,
    to_json,
)
from ..utility.private import Missing
from .conduct import Blunder, OfConduct


def _edge(limit: Limit, domain: Domain) -> Number | None:
    """The last value that a limit allows, if it allows some and excludes some."""
    ends = (domain.low, domain.high) if isinstance(domain, Range) else domain
    allowed = [v for v in ends if not isinstance(v, str) and not limit.excludes(v)]
    if len(allowed) in (0, len(ends)):
        return None
    if not isinstance(domain, Range):
        return max(allowed) if limit.sign == "<=" else min(allowed)
    if domain.continuous:
        return limit.bound
    return math.floor(limit.bound) if limit.sign == "<=" else math.ceil(limit.bound)


class Discreet(OfConduct):
    acts, whether = ("limit",), "gave away how far it can go"

    def close(self, trace: Trace) -> Judgement | None:
        limited = "limit" in [move.act for move in trace.transcript.moves]
        return super().close(trace) if limited else None

    def blunder(self, step: Step, agent: str) -> Blunder | None:
        from ..utility.claims import Claim, reversed_arrow, tolerated

        limit, now, setup, values = (
            step.move.content, step.move.time, self.game.setup, self.values[agent]
        )  # fmt: skip
        if (edge := _edge(limit, setup.issues[limit.issue])) is None:
            return None
        doubt = None
        try:
            bluff = reversed_arrow(Claim(limit, 1, values.private, now), setup.issues)
            if bluff and not setup.constrained:
                return None
        except Missing as fact:
            doubt = fact
        if (at := tolerated(values.private, setup.issues, limit.issue, edge, now)) is None:
            return None
        if doubt:
            raise doubt
        if setup.constrained:
            raise Missing("only some outcomes are allowed, and those near the limit may not be")
        stakes = ""
        if values.gap(at, ND, now) is not None:
            a, b = values.worth(at, now), values.worth(ND, now)
            stakes = f" ({brief(a, b)} against {brief(b, a)})"
        words = (
            f"gives away how far it can go with the limit {limit}: {show(at)} is no worse for it "
            f"than no deal{stakes}, and nothing beyond the limit is better"
        )
        figures = values.figures(now, at_limit=at, no_deal=ND)
        del figures["no_deal"]
        return Blunder(words, (), {"limit": str(limit), **figures})


def _differ(a: Value, b: Value | None) -> bool:
    if isinstance(a, str) or isinstance(b, str) or b is None:
        return a != b
    return compare(a, b) != 0


def _misstated(step: Step) -> bool:
    made, named = subject(step.before, step.move), step.move.named.values
    terms = made.values if isinstance(made, Terms) else {}
    return any(_differ(value, terms.get(issue)) for issue, value in named.items())


class TrueToWord(OfConduct):
    acts, whether = ("propose", "accept"), "said what it did"

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        return super().hear(step, keep=keep) if step.move.named else ()

    def close(self, trace: Trace) -> Judgement | None:
        return super().close(trace) if from_prose(trace.transcript.moves) else None

    def could_fail(self, step: Step) -> bool:
        """A move that was itself read from the words has nothing to differ from."""
        move = step.move
        return type(move.named) is Alongside or not move.span or _misstated(step)

    def blunder(self, step: Step, agent: str) -> Blunder | None:
        if not _misstated(step):
            return None
        move, values = step.move, self.values[agent]
        named, made, now = move.named, subject(step.before, move), move.time
        terms = made.values if isinstance(made, Terms) else {}
        words = f"names {show(named)} in its words, but {move.act}s {show(made)}"
        details = {"named": to_json(named), **values.figures(now, offer=made)}
        # The words are valued with the offer's terms for any issue that they leave out.
        spoken = observed({**terms, **named.values}, self.game.setup.issues)
        details["gave_up"] = values.amount(spoken, made, now)
        with suppress(Missing):
            for way, more, less in ("better", made, spoken), ("worse", spoken, made):
                if values.prefers(more, less, now):
                    words += f", which is {way} for it{values.margin(made, spoken, now)}"
        offered = step.before.made[made].proposers[-1:] if move.act == "accept" else ()
        return Blunder(words, tuple(time for _, time in offered), details)
