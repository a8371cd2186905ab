"""The norm store of a state, and Definition 3: whether a move complies with it.

A move is judged without building the store, which grows with the live proposals.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...dialogue import Breach, Move
from ...syntax.wording import listing
from .rules import Condition, Norm, Rules
from .state import State
from .subjects import Binding, Literal, Subject

STORES = {"P": "permissions", "O": "obligations", "F": "prohibitions"}


class Active(NamedTuple):
    """A norm in the store: whom it addresses, and about what, if not just anything."""

    norm: Norm
    agents: tuple[str, ...]
    subject: Subject | None

    @property
    def moves(self) -> list[str]:
        return [f"{act} {self.subject or ''}".rstrip() for act in self.norm.acts or ("speak",)]


def _facts(
    condition: Condition, state: State, binding: Binding
) -> Iterator[tuple[str, Subject | None]]:
    if condition.kind == "done":
        if state.last and (not condition.acts or state.last.act in condition.acts):
            yield str(state.last.speaker), state.last.content
        return
    head = condition.subject.head
    known = head and head.value(binding)
    for agent, own in state.live.items():
        if head is None:
            yield agent, None
        else:
            actions = own if known is None else [known.name] if known.name in own else ()
            yield from ((agent, Subject(Literal(action))) for action in actions)


def _solutions(
    conditions: Sequence[Condition], state: State, binding: Binding
) -> Iterator[Binding]:
    if not conditions:
        yield binding
        return
    first = conditions[0]
    for agent, subject in _facts(first, state, binding):
        bound = first.agent.match(Literal(agent), binding) if first.agent else binding
        for each in () if bound is None else first.subject.matches(subject, bound):
            yield from _solutions(conditions[1:], state, each)
            if each is binding:  # a mere test: another witness would add nothing
                return


def _addresses(norm: Norm, state: State, binding: Binding, agent: str) -> bool:
    bound = norm.who.match(Literal(agent), binding) if norm.who else binding
    if bound is None or (norm.but and norm.but.value(bound) == Literal(agent)):
        return False
    return not any(True for c in norm.unless for _ in _solutions((c,), state, bound))


def _matches(norm: Norm, state: State, move: Move) -> bool:
    return norm.covers(move.act) and any(
        _addresses(norm, state, binding, str(move.speaker))
        for about in norm.subject.matches(move.content, {})
        for binding in _solutions(norm.when, state, about)
    )


def _neglects(norm: Norm, state: State, move: Move, agents: Sequence[str]) -> bool:
    for binding in _solutions(norm.when, state, {}):
        fits = norm.covers(move.act) and list(norm.subject.matches(move.content, binding))
        if fits and _addresses(norm, state, binding, str(move.speaker)):
            continue
        if any(_addresses(norm, state, binding, agent) for agent in agents):
            return True
    return False


def failed(rules: Rules, state: State, move: Move, agents: Sequence[str]) -> Iterator[Norm | None]:
    """Each prohibition matched and obligation unmet; then `None`, if nothing permits the move."""
    permitted = False
    for norm in rules.norms:
        if norm.modality == "P":
            permitted = permitted or _matches(norm, state, move)
        elif norm.modality == "O":
            if _neglects(norm, state, move, agents):
                yield norm
        elif _matches(norm, state, move):
            yield norm
    if not permitted:
        yield None


def active(
    norm: Norm, state: State, agents: Sequence[str], among: Sequence[str] = ()
) -> list[Active]:
    """The norm's instances in a state's store. Each instance of an obligation is a duty.

    With `among`, a norm about each live proposal is listed only for those actions.
    """
    found, starts = set[tuple[Subject | None, tuple[str, ...]]](), list[Binding]([{}])
    if among and (head := norm.subject.head) and head.variable:
        about = (c.subject.head for c in norm.when if c.kind == "live")
        if any(term and term.name == head.name for term in about):
            starts = [{head.name: Literal(action)} for action in among]
    for binding in (each for start in starts for each in _solutions(norm.when, state, start)):
        if addressed := tuple(a for a in agents if _addresses(norm, state, binding, a)):
            found.add((norm.subject.filled(binding), addressed))
    return [Active(norm, who, subject) for subject, who in sorted(found)]


def store(
    rules: Rules,
    state: State,
    agents: Sequence[str],
    modalities: str = "POF",
    among: Sequence[str] = (),
) -> list[Active]:
    """The active norms. A closed dialogue has none."""
    norms = () if state.closed(agents) else (n for n in rules.norms if n.modality in modalities)
    return [each for norm in norms for each in active(norm, state, agents, among)]


def breach(norm: Norm | None, state: State, move: Move, agents: Sequence[str]) -> Breach:
    """A clause that `failed`, in words."""
    said = f"{move.act} {move.content or ''}".rstrip()
    if norm is None:
        return Breach("unpermitted", f"No active norm permits {move.speaker} to {said}.")
    last = state.last if any(c.kind == "done" for c in (*norm.when, *norm.unless)) else None
    since = f"After {last.speaker}'s {last.act}" if last else "At this point"
    evidence = (last.time,) if last else ()
    if norm.modality == "F":
        what = said if norm.acts or norm.subject.head else "speak"
        return Breach(norm.id, f"{since}, {move.speaker} must not {what}.", evidence)
    duties = [
        f"{listing(duty.agents, 'or')} must {listing(duty.moves, 'or')}"
        for duty in active(norm, state, agents)[:3]
    ]
    return Breach(norm.id, f"{since}, {', and '.join(duties)}.", evidence)
