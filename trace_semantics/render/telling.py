"""What a page and a notebook both say of a dialogue."""

from ..dialogue import Step, Trace, Transcript
from ..syntax.wording import counted


def about(transcript: Transcript) -> str:
    sizes = counted(len(transcript.agents), "agent"), counted(len(transcript.moves), "move")
    return ", ".join((transcript.protocol.name, *sizes))


def broken(trace: Trace, step: Step) -> list[str]:
    """The rules that a move broke. The last also answers for the duties left unmet."""
    breaches = (*step.breaches, *trace.unmet) if step is trace.steps[-1] else step.breaches
    return [f"{breach.rule}: {breach.message}" for breach in breaches]
