"""What a page, a notebook and the terminal all say of a dialogue."""

from collections.abc import Iterable

from ..dialogue import Change, Step, Trace, Transcript
from ..syntax.wording import counted


def about(transcript: Transcript) -> str:
    sizes = counted(len(transcript.agents), "agent"), counted(len(transcript.moves), "move")
    return ", ".join((transcript.protocol.name, *sizes))


def broken(trace: Trace, step: Step) -> list[str]:
    """The rules that a move broke. The last also answers for the duties left unmet."""
    breaches = (*step.breaches, *trace.unmet) if step is trace.steps[-1] else step.breaches
    return [f"{breach.message} [{breach.rule}]" for breach in breaches]


def store_rules(trace: Trace, changes: Iterable[Change]) -> list[str]:
    """The codes behind some changes. One that only names an act needs no explaining."""
    known, acts = trace.protocol.family.glossary.rules, {step.move.act for step in trace.steps}
    codes = dict.fromkeys(change.rule for change in changes)
    return [code for code in codes if code in known or code not in acts]
