"""The general framework: six locutions, their typical replies, and pure persuasion."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rpds import HashTrieMap, HashTrieSet, List

from ..argument.attacks import relations
from ..dialogue import Breach, Move, Outcome, Step, Trace, offering
from ..dialogue.commitments import Commitment
from ..syntax.formulas import Formula, complement
from ..syntax.wording import listing
from .replies import Reply, System, said_by
from .roles import GeneralLanguage
from .topics import Topic, outcome

Form = tuple[str, Formula | None]
"""A locution and what it is about. `None` stands for any formula."""
ANYTHING: Form = ("", None)


class State(NamedTuple):
    commitments: HashTrieSet[tuple[str, Formula]]
    topics: tuple[Topic, ...]
    made: HashTrieMap[int, Move]
    recent: List[Move]
    inviting: HashTrieMap[Form, tuple[Move, ...]]
    """The latest move that invites a reply, and the latest by any other speaker."""
    ended: int | None = None
    reply: Reply | None = None
    """The last move that took effect."""

    def committed(self, agent: str, formula: Formula) -> bool:
        return (agent, formula) in self.commitments


def invited(move: Move) -> list[Form]:
    """The replies of Table 1.1."""
    content = move.content
    match move.act:
        case "claim":
            return [("why", content), ("claim", complement(content)), ("concede", content)]
        case "why":
            return [("since", content), ("claim", None), ("retract", content)]
        case "since":
            each = [(act, p) for p in content.premises for act in ("why", "concede")]
            return [*each, ("since", None)]
        case "question":
            return [("claim", content), ("claim", complement(content)), ("retract", content)]
    return []


def _form(move: Move) -> Form:
    return move.act, move.content.conclusion if move.act == "since" else move.content


def _fits(move: Move, target: Move) -> bool:
    return not {_form(move), (move.act, None)}.isdisjoint(invited(target))


def _text(form: Form) -> str:
    act, about = form[0], "…" if form[1] is None else form[1]
    return f"{about} since …" if act == "since" else f"{act} {about}"


def _target(state: State, move: Move) -> Move | None:
    """As written; else the latest move that invites this very reply; else the one just heard."""
    if move.target is not None:
        return state.made.get(move.target)
    for form in (_form(move), ANYTHING):
        latest = next((m for m in state.inviting.get(form, ()) if m.speaker != move.speaker), None)
        if latest and _fits(move, latest):
            return latest
    return None


def _breaches(state: State, move: Move, target: Move | None) -> Iterator[Breach]:
    if state.ended is not None:
        yield Breach("ended", "Every topic is decided, so the dialogue is over.", (state.ended,))
    elif target is None:
        if move.target is not None:
            yield Breach("target", f"No move took effect at time {move.target} to reply to.")
        elif move.act in ("why", "concede"):
            yield Breach("target", f"Nobody else has claimed {move.content} or used it as premise.")
    elif target.speaker == move.speaker:
        yield Breach("own-move", f"{move.speaker} replies to their own move.", (target.time,))
    elif not _fits(move, target):
        replies = listing(list(map(_text, invited(target))) or ["no reply"], "or")
        yield Breach("reply", f"The move at time {target.time} takes {replies}.", (target.time,))


def _added(move: Move) -> tuple[Formula, ...]:
    if move.act == "since":
        return tuple(move.content.premises)
    return (move.content,) if move.act in ("claim", "concede") else ()


def _attacks(move: Move, target: Move) -> bool:
    """The table also lets a move answer a question, or argue for anything at all."""
    if target.act == "claim" or move.act == "why" or (move.act, target.act) == ("since", "why"):
        return True
    both = said_by(target, ""), said_by(move, "", target.time)
    return any(move.time in a and target.time in b for a, b in relations(both).attacks)


def _reply(move: Move, target: Move | None) -> Reply:
    if target is None:
        return Reply(move)
    if move.act not in ("concede", "retract"):
        return Reply(move, target.time, "attack" if _attacks(move, target) else "aside")
    return Reply(move, target.time, "concession" if target.act == "since" else "surrender")


class General(System[GeneralLanguage, State]):
    """A move that breaks a rule has no effect."""

    def _initial(self) -> list[tuple[str, Formula]]:
        return [(agent, f) for agent, held in self.language.commitments.items() for f in held]

    def start(self, absent: Collection[str] = ()) -> State:
        topics = tuple(map(self.language.topic, self.language.topics))
        state = State(HashTrieSet(self._initial()), topics, HashTrieMap(), List(), HashTrieMap())
        return _judged(state, 0)

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        speaker, target = str(move.speaker), _target(state, move)
        if breaches := offering(_breaches(state, move, target), self._open(state, speaker)):
            return state, breaches
        commitments, inviting = state.commitments, state.inviting
        for formula in _added(move):
            commitments = commitments.insert((speaker, formula))
        if move.act == "retract":
            commitments = commitments.discard((speaker, move.content))
        for form in (*invited(move), ANYTHING):
            others = [m for m in inviting.get(form, ()) if m.speaker != speaker]
            inviting = inviting.insert(form, (move, *others[:1]))
        topics = self._claimed(state.topics, move) if move.act == "claim" else state.topics
        made, recent = state.made.insert(move.time, move), state.recent.push_front(move)
        after = State(commitments, topics, made, recent, inviting, None, _reply(move, target))
        return _judged(after, move.time), ()

    def _claimed(self, topics: tuple[Topic, ...], move: Move) -> tuple[Topic, ...]:
        """The first claim sets the topic, and the first claim of a topic its proponent."""
        if all(t.proponents or t.formula != move.content for t in topics) and topics:
            return topics
        topic = self.language.topic(move.content, move.speaker)
        if not topics:
            return (topic,) if topic.proponents else ()
        return tuple(topic if t.formula == topic.formula else t for t in topics)

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        return outcome(state.topics, state.committed, state.ended), ()

    def _open(self, state: State, speaker: str) -> Iterator[str]:
        if state.ended is None:
            name = self.language.quoted(speaker)
            for target in (move for move in state.recent if move.speaker != speaker):
                yield from (f"{name} [{target.time}]: {_text(form)}" for form in invited(target))
            yield from (f"{name}: {act} …" for act in ("claim", "question", "retract"))

    def replies(self, trace: Trace) -> Iterator[Reply]:
        return (step.after.reply for step in trace.steps if step.after is not step.before)

    def subjects(self, step: Step) -> tuple[Formula, ...]:
        move, before, after, _ = step
        if after is before:
            return ()
        return (move.content,) if move.act == "retract" else _added(move)

    def holds(self, state: State, agent: str, formula: Formula) -> bool:
        return state.committed(agent, formula)

    def initial(self) -> Iterator[Commitment]:
        return (Commitment(*each) for each in self._initial())


def _judged(state: State, time: int) -> State:
    """Play stops as soon as every topic has winners."""
    topics = tuple(
        topic._replace(asserted=True)
        if not topic.asserted and any(state.committed(a, topic.formula) for a in topic.proponents)
        else topic
        for topic in state.topics
    )
    over = topics and all(topic.winners(state.committed) for topic in topics)
    return state._replace(topics=topics, ended=time if over else None)
