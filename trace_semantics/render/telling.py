"""What a page, a notebook and the terminal all say of a dialogue."""

from collections.abc import Container, Iterable

from ..dialogue import Change, Language, Move, Protocol, Step, Trace, Transcript
from ..dialogue.envelope import show_move
from ..dialogue.legend import NOTHING, VERDICTS
from ..dialogue.result import CHECKS, checks_under
from ..syntax.wording import counted


def about(transcript: Transcript) -> str:
    sizes = counted(len(transcript.agents), "agent"), counted(len(transcript.moves), "move")
    return ", ".join((transcript.protocol.name, *sizes))


def with_words(move: Move, language: Language) -> str:
    """A move as a transcript has it, with its words on the same line."""
    words, joint = " ".join(move.words.split()), " " if move.act in ("say", "end") else "  -- "
    return show_move(move, language) + (words and joint + words)


def questions(protocol: Protocol) -> dict[str, str]:
    """What each check asks, those of plug-ins too."""
    return {check.name: check.question for check in checks_under(protocol, CHECKS.plugged_in())}


def undecided(verdicts: Container[str]) -> dict[str, str]:
    """The meanings of those verdicts that are neither a pass nor a failure."""
    return {verdict: VERDICTS[verdict] for verdict in ("unknown", NOTHING) if verdict in verdicts}


def broken(trace: Trace, step: Step) -> list[str]:
    """The rules that a move broke. The last also answers for the duties left unmet."""
    breaches = (*step.breaches, *trace.unmet) if step is trace.steps[-1] else step.breaches
    return [f"{breach.message} [{breach.rule}]" for breach in breaches]


def store_rules(trace: Trace, changes: Iterable[Change]) -> list[str]:
    """The codes behind some changes. One that only names an act needs no explaining."""
    known, acts = trace.protocol.family.glossary.rules, {step.move.act for step in trace.steps}
    codes = dict.fromkeys(change.rule for change in changes)
    return [code for code in codes if code in known or code not in acts]
