"""Where an MHP dialogue stands, and what a legal move does to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from rpds import HashTrieMap, HashTrieSet, List

from ...dialogue import Move
from .sentences import ENTER, INFORMATION, OPEN, WITHDRAW, Entry, Locution, Sentence

STAGES = ("Open", "Inform", "Propose", "Consider", "Revise", "Recommend", "Confirm", "Close")


class Motion(NamedTuple):
    """An action put to the vote. Once it is `carried`, `heard` are those who have confirmed it."""

    action: Sentence
    mover: str
    time: int
    heard: frozenset[str]
    opposed: bool = False
    carried: bool = False


class State(NamedTuple):
    said: HashTrieMap[tuple[str | None, str, Any], int] = HashTrieMap()
    """When each speaker, or under `None` anybody, last uttered each locution."""
    standing: HashTrieSet[tuple[str, str, Entry]] = HashTrieSet()
    """What can still be retracted."""
    stores: HashTrieMap[tuple[str, bool], HashTrieSet[Entry]] = HashTrieMap()
    """Each agent's commitments, with the actions apart since they are dropped together."""
    challenged: HashTrieMap[str, HashTrieMap[Sentence, int]] = HashTrieMap()
    recent: List[Sentence] = List()
    question: str | None = None
    entered: tuple[str, ...] = ()
    present: tuple[str, ...] = ()
    stages: frozenset[str] = frozenset()
    """Those that have occurred. Open counts once somebody has entered."""
    motion: Motion | None = None
    decided: tuple[Motion, int] | None = None
    closed: int | None = None
    stage: str | None = None
    effects: tuple[tuple[str, Entry], ...] = ()
    """What the last legal move added to or dropped from its speaker's store."""

    def when(self, agent: str | None, act: str, content: Any = None) -> int | None:
        return self.said.get((agent, act, content))

    def named(self, sentence: Sentence) -> bool:
        return bool(self.when(None, "propose", sentence) or self.when(None, "assert", sentence))

    def moved_by_another(self, agent: str, action: Sentence) -> bool:
        return any(self.when(other, "move", action) for other in self.entered if other != agent)

    def awaited(self, agent: str, action: Sentence) -> bool:
        """Whether the agent has yet to vote on this action, or to confirm it."""
        motion = self.motion
        return motion is not None and motion.action == action and agent not in motion.heard


def stage_of(state: State, move: Move) -> str:
    """A move's stage, after Section 4.3 of the article."""
    act, content = move.content if move.act == "retract" else (move.act, move.content)
    if act in (OPEN, ENTER):
        return state.stage or "Open"  # Open occurs once: a latecomer joins the stage under way
    if act in (WITHDRAW, "move", "reject", "prefer"):
        return {WITHDRAW: "Close", "prefer": "Consider"}.get(act, "Recommend")
    if content.type in INFORMATION:
        return "Inform"
    if content.type == "evaluation" or move.act not in ("propose", "assert"):
        return "Consider"
    if act == "assert" and state.motion and state.awaited(str(move.speaker), content):
        return "Confirm" if state.motion.carried else "Recommend"
    return "Revise" if "Consider" in state.stages and not state.named(content) else "Propose"


def after(state: State, move: Move) -> State:
    agent, stage = str(move.speaker), stage_of(state, move)
    stages = state.stages if move.act == OPEN else state.stages | {stage}
    state = _committed(state, move, agent)._replace(stage=stage, stages=stages)
    state = answered(_recorded(state, move, agent), move, agent)
    if move.act in (OPEN, ENTER):
        entered, present = (*state.entered, agent), (*state.present, agent)
        question = state.question or move.content
        state = state._replace(question=question, entered=entered, present=present)
    elif move.act == WITHDRAW:
        present = tuple(other for other in state.present if other != agent)
        if len(present) < 2:
            return state._replace(present=present, closed=move.time, motion=None)
        state = state._replace(present=present)
    return _counted(state._replace(motion=_voted(state, move, agent)), move.time)


def _committed(state: State, move: Move, agent: str) -> State:
    """The commitment rules of L4, L5 and L7 to L9."""
    act = move.act
    if act not in ("assert", "prefer", "move", "reject", "retract"):
        return state._replace(effects=())
    entry = move.content.content if act == "retract" else move.content
    is_action = isinstance(entry, Sentence) and entry.type == "action"
    held = state.stores.get(key := (agent, is_action), HashTrieSet())
    effects: list[tuple[str, Entry]] = []
    if act == "move" or (act == "assert" and is_action and state.moved_by_another(agent, entry)):
        effects += [("dropped", other) for other in sorted(held) if other != entry]
    if (entry in held) == (act in ("reject", "retract")):
        effects.append(("dropped" if entry in held else "added", entry))
    for change, item in effects:
        held = held.insert(item) if change == "added" else held.remove(item)
    return state._replace(stores=state.stores.insert(key, held), effects=tuple(effects))


def _facts(move: Move, agent: str) -> Iterator[tuple[str | None, str, Any]]:
    """What later pre-conditions look for."""
    act, content = move.act, move.content
    if act in (OPEN, ENTER, WITHDRAW):
        yield agent, WITHDRAW if act == WITHDRAW else ENTER, None
    if act == OPEN:
        yield None, OPEN, None
    if act in ("propose", "assert"):
        yield None, act, content
    if act in ("assert", "move"):
        yield agent, act, content
    if act == "assert" and content.type == "evaluation":
        yield None, "evaluated", content.name


def _recorded(state: State, move: Move, agent: str) -> State:
    said, standing, recent = state.said, state.standing, state.recent
    for fact in _facts(move, agent):
        said = said.insert(fact, move.time)
    if move.act in ("assert", "prefer", "move"):
        standing = standing.insert((agent, move.act, move.content))
    elif move.act == "retract":
        standing = standing.remove((agent, move.content.act, move.content.content))
    if move.act in ("propose", "assert") and not state.named(move.content):
        recent = recent.push_front(move.content)
    return state._replace(said=said, standing=standing, recent=recent)


def answer(move: Move) -> Any:
    """The assertion that this move defends or gives up, if it does either."""
    if move.act == "retract" and move.content.act == "assert":
        return move.content.content
    return move.content if move.act == "justify" else None


def answered(state: State, move: Move, agent: str) -> State:
    challenged = state.challenged
    if move.act == "ask_justify" and move.listener in state.present:
        asked = challenged.get(move.listener, HashTrieMap())
        challenged = challenged.insert(move.listener, asked.insert(move.content, move.time))
    elif agent in challenged:
        asked = challenged[agent].discard(answer(move))
        done = move.act == WITHDRAW or not asked
        challenged = challenged.remove(agent) if done else challenged.insert(agent, asked)
    return state._replace(challenged=challenged)


def disowns(move: Move, motion: Motion) -> bool:
    """Whether this move speaks against the motion, or takes back its speaker's support."""
    if move.act == "retract" and move.content == Locution("move", motion.action):
        return move.speaker == motion.mover
    against = move.content if move.act == "reject" else move.act == "retract" and answer(move)
    return bool(against == motion.action)


def _voted(state: State, move: Move, agent: str) -> Motion | None:
    if move.act == "move":
        return Motion(move.content, agent, move.time, frozenset({agent}))
    if (motion := state.motion) is None:
        return None
    if move.act in ("assert", "reject") and move.content == motion.action:
        motion = motion._replace(heard=motion.heard | {agent})
    if disowns(move, motion) and (motion.carried or agent in motion.heard):
        lapses = motion.carried or (move.act == "retract" and move.content.act == "move")
        return None if lapses else motion._replace(opposed=True)
    return motion


def _counted(state: State, time: int) -> State:
    """A unanimous vote leads to Confirm, and a unanimous Confirm to the decision."""
    if (motion := state.motion) is None or not motion.heard.issuperset(state.present):
        return state
    if motion.carried:
        return state._replace(motion=None, decided=(motion, time))
    carried = motion._replace(heard=frozenset(), carried=True)
    return state._replace(motion=None if motion.opposed else carried)
