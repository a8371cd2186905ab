"""What a dialogue says of each option: the points for and against it, and who accepts it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from bilattice.terms import Term

from ...dialogue import Framework, Move, Trace
from ...syntax.wording import listing
from ..support import Support
from .clauses import OPTION, Clause, option_name, text
from .game import game
from .prover import Prover
from .setup import Setup
from .theory import Theory


class Point(NamedTuple):
    """A literal about an option, with the move that first stated it."""

    literal: Clause
    move: Move
    pro: bool


def _is_pro(setup: Setup, move: Move) -> bool:
    """By what the agents wish for; a bound agent has to *counterclaim* even a rival's merit."""
    literal = move.content.literal
    fact = Prover(Theory().plus([Clause(literal.atom)]))
    wishes = (wish for agent in setup.knows for wish in setup.wished(agent, literal.option))
    sides = {wish.negative == literal.negative for wish in wishes if fact.proves(wish.atom)}
    return sides.pop() if len(sides) == 1 else move.act == "claim"


def _stated(trace: Trace) -> list[Point]:
    """Every legal claim and counterclaim of a literal about something."""
    setup, legal = game(trace).setup, (step.move for step in trace.steps if not step.breaches)
    claims = (m for m in legal if m.act in ("claim", "counterclaim") and m.content.literal.option)
    return [Point(move.content.literal, move, _is_pro(setup, move)) for move in claims]


def points(trace: Trace, at: float) -> dict[Term, list[Point]]:
    """Each option that is favoured, accepted or spoken of, with the points that someone holds."""
    setup, state = game(trace).setup, trace.state(at)
    stated = takewhile(lambda point: point.move.time <= at, trace.derived(_stated))
    latest = {point.literal: point for point in stated}
    found: dict[Term, list[Point]] = {option: [] for option in setup.favours.values()}
    for option in dict.fromkeys(literal.option for literal in latest):
        if option and (option in setup.options or state.holding(setup.acceptable(option))):
            found.setdefault(option, [])
    for literal, point in latest.items():
        if literal.option in found and literal in state.holders and not setup.accepted(literal):
            found[literal.option].append(point)
    return found


def framework(trace: Trace) -> Framework:
    """A point against an option defeats it, and opposite points defeat each other."""
    arguments: dict[int, dict[str, Any]] = {}
    setup, numbers, defeats = game(trace).setup, dict[Clause, int](), list[tuple[int, int]]()
    supports = list[tuple[int, int]]()
    for option, made in points(trace, trace.transcript.end).items():
        arguments[target := len(arguments) + 1] = {"text": str(setup.acceptable(option))}
        for literal, move, pro in made:
            numbers[literal] = number = len(arguments) + 1
            side = {"option": option_name(option), "side": "pro" if pro else "con"}
            arguments[number] = {"time": move.time, "speaker": move.speaker, "text": str(literal)}
            arguments[number] |= side
            (supports if pro else defeats).append((number, target))
            if rival := numbers.get(literal.opposite):
                defeats += [(number, rival), (rival, number)]
    return Framework(arguments, sorted(defeats), supports)


def as_deals(trace: Trace) -> Iterator[Move]:
    """Committing to an option proposes or accepts it; a retraction or a point against rejects it.

    Under `general` the last acceptance strikes the deal, so it waits for this dialogue to end.
    Only one can wait, so from then on a retraction of the option that wins is talk.
    """
    setup, deal, waiting = game(trace).setup, trace.state().deal, False
    support, everyone = Support[Term](), set(setup.knows)
    for move, before, after, _ in trace.steps:
        agent, act, option = str(move.speaker), "say", None
        if after is not before and after.deal:
            option, act = after.deal, "accept" if after.deal in support else "propose"
            agent = min(everyone - support.get(option, set()))
        elif after is not before and (option := move.content.literal.option):
            goal = setup.acceptable(option)
            was, now = agent in before.holding(goal), agent in after.holding(goal)
            if now and not was and not support.unanimous(option, everyone, agent):
                act, _ = support.vote(agent, "accept" if option in support else "propose", option)
            elif waiting and option == deal:
                pass
            elif option in support and not now and (was or _counts_against(setup, move)):
                act, _ = support.vote(agent, "reject", option)
            waiting |= deal in after.unanimous
        content = option_name(option) if option and act != "say" else None
        derived = move.derived or agent != move.speaker
        yield move._replace(speaker=agent, act=act, content=content, listener=None, derived=derived)


def _counts_against(setup: Setup, move: Move) -> bool:
    return move.act == "counterclaim" and not _is_pro(setup, move)


def standing(trace: Trace) -> Iterator[str]:
    """The agreed rule, and why an option that everyone accepts is not yet the deal."""
    if game(trace).persuades:
        return
    rules, state = game(trace).rules, trace.state()
    body = ", ".join(map(str, state.conditions))
    rule = f"{rules.setup.acceptable(OPTION)} <- {body}"
    yield f"The agreed rule: {rule}." if body else "The agreed rule is empty, and proves nothing."
    for option in state.unanimous if body and not state.deal else ():
        lacking = listing(each.about(option) for each in rules.unmet(state, option))
        yield f"Everyone accepts {text(option)}, but the pooled stores do not prove {lacking}."
