"""Checking a dialogue."""

from collections.abc import Iterable

from ..dialogue import Check, Result, Trace, Transcript, traced
from ..dialogue.result import CHECKS, checks_under, judge, require_agent


def check(
    dialogue: Transcript | Trace,
    *,
    every_step: bool = False,
    checks: Check | Iterable[Check] = (),
    agent: str | None = None,
) -> Result:
    """Run every check that applies, and any `checks` of your own.

    `every_step` tests the category laws after each move. With `agent`, only that side is judged.
    """
    trace = traced(dialogue)
    require_agent(trace.transcript, agent)
    every = checks_under(trace.protocol, CHECKS.plugged_in(checks), agent)
    return judge(trace, every, every_step=every_step, agent=agent)
