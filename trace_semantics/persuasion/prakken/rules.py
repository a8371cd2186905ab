"""The state of a dialogue under `prakken-2005`, what a move does to it, and when it may not."""

from __future__ import annotations

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from rpds import HashTrieMap, HashTrieSet, List

from ...argument.relevance import Dispute
from ...dialogue import Breach, Move
from ...syntax.formulas import Argument, Formula
from .logic import Undercuts, defeat, follows, rules


class Made(NamedTuple):
    """A legal move. `mark` is a digest of its content and of all that it replies to, timeless."""

    move: Move
    kind: str
    mark: int


@dataclass(frozen=True)
class State:
    """`marks` is the sum of the moves' marks, which stands for the tree in any order of play."""

    time: int = 0
    marks: int = 0
    made: HashTrieMap[int, Made] = field(default=HashTrieMap(), hash=False, repr=False)
    sides: tuple[str, ...] = ()
    """The current winner and loser, once there is a claim."""
    tree: Dispute = field(default=Dispute.about(0), compare=False, repr=False)
    said: HashTrieMap[int, int] = field(default=HashTrieMap(), compare=False, repr=False)
    held: HashTrieSet[tuple[str, Formula]] = field(default=HashTrieSet(), compare=False, repr=False)
    """Each agent's commitments."""
    conceded: HashTrieMap[tuple[str | None, Formula], int] = field(
        default=HashTrieMap(), compare=False, repr=False
    )
    named: HashTrieMap[str, tuple[Formula, int]] = field(
        default=HashTrieMap(), compare=False, repr=False
    )
    argued: HashTrieMap[tuple[str | None, Argument], List[int]] = field(
        default=HashTrieMap(), compare=False, repr=False
    )

    @property
    def winner(self) -> str | None:
        return self.sides[0] if self.sides else None

    @property
    def over(self) -> bool:
        """The loser can surrender to any relevant target, so play ends when there is none."""
        return bool(self.sides) and next(self.tree.targets(), None) is None


def kind_of(move: Move, target: Move) -> str | None:
    """Table 1.3: how a move replies to a target, if it is a reply to it at all."""
    act, content, about = move.act, move.content, target.content
    match target.act, act:
        case "claim", "why" if content == about:
            return "attack"
        case ("claim", "concede") | ("why", "retract") if content == about:
            return "surrender"
        case "why", "since" if content.conclusion == about:
            return "attack"
        case "since", "since":
            return "attack"
        case "since", "why" if content in about.premises:
            return "attack"
        case "since", "concede" if content == about.conclusion:
            return "surrender"
        case "since", "concede" if content in about.premises:
            return "concession"
    return None


def _mark(state: State, move: Move) -> int:
    above = state.made[move.target].mark if move.target else 0
    content = move.content
    parts = [content.conclusion, *sorted(content.premises)] if move.act == "since" else [content]
    text = f"{above} {move.act} {parts}".encode(errors="surrogatepass")  # JSON can halve an emoji
    return int.from_bytes(blake2b(text, digest_size=16).digest())


def defeat_by(state: State, move: Move, declared: Undercuts) -> str | None:
    """How a counterargument defeats its target, if it does."""
    target = state.made[move.target or 0].move
    above = state.made[target.target or 0].move
    defended = above.content if above.act == "since" else None
    return defeat(move.content, target.content, defended, declared)


def misplaced(state: State, move: Move) -> Breach | None:
    """Why this speaker may not now reply to this target, leaving relevance aside."""
    speaker, target = move.speaker, move.target
    if not state.sides:
        opens = move.act == "claim" and target is None
        return None if opens else Breach("opening", "A dialogue opens with a claim, to no target.")
    if state.over:
        return Breach("ended", f"The dialogue is over, and {state.winner} has won.", (state.time,))
    if speaker == state.winner:
        message = f"{speaker} is the current winner, so it is {state.sides[1]}'s turn."
        return Breach("turn", message, (state.time,))
    if target is None:
        return Breach("target", "Every move after the opening claim names the move it replies to.")
    if target not in state.made:
        return Breach("target", f"There is no earlier legal move at time {target} to reply to.")
    if (replied := state.made[target].move).speaker == speaker:
        return Breach("target", f"Move {target} is {speaker}'s own.", (target,))
    if kind_of(move, replied) is None:
        return Breach("reply", f"This move neither attacks nor surrenders to {target}.", (target,))
    return None


def irrelevant(state: State, move: Move, obstacle: int) -> Breach:
    why = "has been surrendered to" if state.tree.nodes[obstacle].surrendered else "is already out"
    message = f"Making move {move.target} out would not make {move.speaker} the winner"
    evidence = tuple(sorted({obstacle, move.target or obstacle}))
    return Breach("relevance", f"{message}, since move {obstacle} {why}.", evidence)


def unsound(state: State, move: Move, declared: Undercuts) -> Breach | None:
    """What is wrong with the content of a relevant reply."""
    target, content = move.target or 0, move.content
    if earlier := state.said.get(_mark(state, move)):
        return Breach("repetition", f"Move {target} has had this reply already.", (earlier,))
    if move.act == "why" and (earlier := state.conceded.get((move.speaker, content))):
        message = f"{move.speaker} has conceded {content}, and cannot challenge it."
        return Breach("conceded", message, (earlier,))
    if move.act != "since":
        return None
    if not follows(content):
        return Breach("argument", f"These rules and premises do not give {content.conclusion}.")
    own: dict[str, tuple[Formula, int]] = {}
    for rule in (rule for rule in rules(content) if rule.name):
        other, time = state.named.get(rule.name) or own.setdefault(rule.name, (rule, move.time))
        if other != rule:
            return Breach("rule-name", f"{rule.name} already names the rule {other}.", (time,))
    if state.made[target].move.act == "since" and not defeat_by(state, move, declared):
        message = f"This argument does not rebut, undercut or outrank that of move {target}."
        return Breach("defeat", message, (target,))
    return None


def subjects(move: Move) -> tuple[Formula, ...]:
    """What a legal move commits its speaker to, or retracts."""
    if move.act == "since":
        return (*move.content.premises, move.content.conclusion)
    return () if move.act == "why" else (move.content,)


def after(state: State, move: Move, listener: str) -> State:
    """The state after a legal move."""
    time, speaker, content, tree = move.time, str(move.speaker), move.content, state.tree
    kind = "attack"
    if move.target is None:
        tree = Dispute.about(time)
    elif (kind := str(kind_of(move, state.made[move.target].move))) == "attack":
        tree = tree.attacked(move.target, time)
    elif kind == "surrender":
        tree = tree.surrendered(move.target)
    conceded, named, argued = state.conceded, state.named, state.argued
    if move.act == "concede":
        conceded = conceded.insert((speaker, content), time)
    elif move.act == "retract":
        conceded = conceded.discard((speaker, content))
    elif move.act == "since":
        times = argued.get((speaker, content), List())
        argued = argued.insert((speaker, content), times.push_front(time))
        for rule in rules(content):
            if rule.name and rule.name not in named:
                named = named.insert(rule.name, (rule, time))
    entries = [(speaker, formula) for formula in subjects(move)]
    held = state.held.discard(*entries) if move.act == "retract" else state.held.update(entries)
    mark = _mark(state, move)
    return State(
        time=time,
        marks=state.marks + mark,
        made=state.made.insert(time, Made(move, kind, mark)),
        sides=(speaker, listener) if kind == "attack" else state.sides,
        tree=tree,
        said=state.said.insert(mark, time),
        held=held,
        conceded=conceded,
        named=named,
        argued=argued,
    )
