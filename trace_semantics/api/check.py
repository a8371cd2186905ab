"""Checking a dialogue."""

from collections.abc import Iterable

from ..dialogue import Check, Result, Trace, Transcript, traced
from ..dialogue.result import CHECKS, checks_under, judge


def check(
    dialogue: Transcript | Trace, *, every_step: bool = False, checks: Check | Iterable[Check] = ()
) -> Result:
    """Run every check that applies, and any `checks` of your own.

    `every_step` tests the category laws after each move.
    """
    trace = traced(dialogue)
    return judge(
        trace, checks_under(trace.protocol, CHECKS.plugged_in(checks)), every_step=every_step
    )
