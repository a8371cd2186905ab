"""What to offer a player where a game cannot list its moves: answers, and forms to fill in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..beliefs.observed import Observed
from ..deals.language.moves import DealLanguage
from ..deals.proposal import Range
from ..dialogue import Move, Step, Trace
from ..dialogue.envelope import show_move
from ..syntax import quote
from ..syntax.formulas import Formula, complement
from .choices import examples
from .lines import FREE

RECENT = 12
"""Answers are offered to so many of the latest moves."""
_NEW = "something_new"
_FILLERS = [
    form.format(_NEW) for form in ("{}", "fact {}", "action {}", '"{}"', "{0} => other_{0}", "{}:t")
]
_TO_STATEMENTS = ("why {0}", "concede {0}", "claim {1}", "{1} since …")
_TO_QUESTIONS = ("{0} since …", "claim {0}", "claim {1}", "concede {0}", "retract {0}")
_TO_OWN = ("retract {0}", "retract assertion {0}")


class Suggestion(NamedTuple):
    """A line to show if one of the examples is legal, unless another that covers it is shown."""

    shown: str
    examples: Sequence[str]
    unless: str = ""


def suggestions(trace: Trace, agent: str, *, listed: bool) -> Iterator[Suggestion]:
    language = trace.protocol.language
    if isinstance(language, DealLanguage):
        yield from _bargaining(trace, language, agent, listed=listed)
        return
    if "since" in language.acts:
        yield from _answers(trace, agent)
    if isinstance(game := trace.protocol.game, Observed):
        lines = (show_move(move, language) for move in game.answers(trace.state(), 0, agent))
        yield from (Suggestion(line, [line]) for line in lines)
    name = language.quoted(agent)
    others = [language.quoted(other) for other in language.agents if other != agent][:RECENT]
    heads = [f"{name} -> {other}" for other in others if "listener" in language.envelope]
    recent = reversed(trace.steps[-RECENT:]) if "target" in language.envelope else ()
    heads += [f"{name} [{step.move.time}]" for step in recent]
    for act in (act for act in language.acts if act not in ("say", "end")):
        if not listed:
            yield _filled(name, act)
        form = f"{FREE} since {FREE}" if act == "since" else f"{act} {FREE}"
        yield (bare := _filled(name, form))
        yield from (_filled(head, form)._replace(unless=bare.shown) for head in heads)


def echoes(trace: Trace, agent: str) -> Iterator[str]:
    """Each act about what was lately said. These find what no form does."""
    language, steps = trace.protocol.language, trace.steps[-RECENT:]
    for about in dict.fromkeys(["", *(language.show(s.move).partition(" ")[2] for s in steps)]):
        yield from (f"{language.quoted(agent)}: {act} {about}" for act in language.acts)


def _filled(head: str, form: str) -> Suggestion:
    start, free, end = form.rpartition(FREE)
    if not free or end:
        return Suggestion(f"{head}: {form}", [f"{head}: {form}"])
    start = start.replace(f"{FREE} since", f"other_{_NEW} since")
    return Suggestion(f"{head}: {form}", [f"{head}: {start}{filler}" for filler in _FILLERS])


def _answers(trace: Trace, agent: str) -> Iterator[Suggestion]:
    """The usual replies about each formula that is at hand, the latest first."""
    protocol, name = trace.protocol, trace.protocol.language.quoted(agent)
    about = list[tuple[str, Sequence[str], Formula]]()
    forms: Sequence[str]
    for step in reversed(trace.steps[-RECENT:]):
        move = step.move
        head = f"{name} [{move.time}]" if "target" in protocol.language.envelope else name
        replies = _TO_QUESTIONS if move.act in ("why", "question") else _TO_STATEMENTS
        if move.act not in ("concede", "retract") and not step.breaches:
            who, forms = (name, _TO_OWN) if move.speaker == agent else (head, replies)
            about += [(who, forms, formula) for formula in _formulas(trace, step)]
    for holder, formula, *_ in protocol.family.commitments.initial(protocol.game):
        about.append((name, _TO_OWN if holder == agent else _TO_STATEMENTS, formula))
    for head, forms, formula in about:
        if isinstance(formula, Formula):
            yield from (_filled(head, form.format(formula, complement(formula))) for form in forms)


def _formulas(trace: Trace, step: Step) -> list[Formula]:
    made = trace.protocol.family.commitments.made(trace.protocol.game, step)
    return [step.move.content, *(commitment.formula for commitment in made)]


def _bargaining(
    trace: Trace, language: DealLanguage, agent: str, *, listed: bool
) -> Iterator[Suggestion]:
    name, issues = language.quoted(agent), language.setup.issues
    tried = examples(language, trace.state())

    def lines(act: str) -> list[str]:
        return [show_move(Move(0, agent, act, content), language) for content in tried[act]]

    if not listed or not (issues or language.setup.proposals):
        terms = ", ".join(f"{quote(issue)}: {FREE}" for issue in issues)
        yield Suggestion(f"{name}: propose {f'{{{terms}}}' if issues else FREE}", lines("propose"))
    for issue in (issue for issue, domain in issues.items() if isinstance(domain, Range)):
        for sign in ("<=", ">=") if issue not in language.setup.items else ():
            yield Suggestion(f"{name}: limit {quote(issue)} {sign} {FREE}", lines("limit"))
