"""Anyone may speak, nothing is illegal, and nobody wins."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from rpds import HashTrieMap

from ...dialogue import Breach, Game, Move, Outcome
from ...dialogue.commitments import Commitment
from ...syntax import Declaration, Scanner
from ...syntax.formulas import Argument, Formula
from ...syntax.wording import listing
from ...theories.public import Minds, Public, convinced
from ...theories.stance import spoken, term_of
from ..language import Persuasion

LINKS = ("support", "attack")
"""`support q with p, r` and `attack q with p` relate sentences, and commit nobody to any of them.

Each holds an `Argument` whose conclusion is q. An attack may have no premises.
"""


@dataclass(frozen=True)
class DiscussionLanguage(Persuasion):
    beliefs: Mapping[str, tuple[Formula, ...]] = field(default_factory=dict)

    acts = ("claim", "why", "since", "concede", "retract", "question", "say", *LINKS)
    keywords = personal = ("believes",)
    envelope = ("target",)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        beliefs: dict[str, tuple[Formula, ...]] = {}
        for _, scanner in declarations:
            agent = scanner.among("an agent", agents)
            scanner.expect(":")
            beliefs[agent] = (*beliefs.get(agent, ()), *self.formulas(scanner))
        return replace(self, agents=agents, beliefs=beliefs)

    def declarations(self) -> Iterable[str]:
        for agent, held in self.beliefs.items():
            yield f"believes {self.quoted(agent)}: {', '.join(map(str, held))}"

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        start = scanner.at
        if (act := scanner.peek().lower()) not in LINKS:
            return super().parse(scanner)
        name = self.formula(scanner)
        if scanner.keyword("since"):
            return "since", Argument(name, self.formulas(scanner))
        scanner.at = start
        scanner.keyword(act)
        target = self.formula(scanner)
        if scanner.keyword("with"):
            return act, Argument(target, self.formulas(scanner))
        if act == "support" or scanner.peek() in ("since", "because"):
            raise scanner.expected("'with'", f"write {act} {target} with PREMISES")
        return act, Argument(target, ())

    def show(self, move: Move) -> str:
        if move.act not in LINKS:
            return super().show(move)
        target, premises = move.content
        return f"{move.act} {target}{' with ' * bool(premises)}{', '.join(map(str, premises))}"

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        times = {move.time for move in moves}
        for move in moves:
            if move.target and not (move.target < move.time and move.target in times):
                yield f"the move at time {move.time} replies to {move.target}, no earlier move"


class State(NamedTuple):
    public: Public
    private: Minds


def committed(move: Move) -> list[Commitment]:
    agent, act = str(move.speaker), move.act
    if act == "since":
        return [Commitment(agent, f) for f in (move.content.conclusion, *move.content.premises)]
    if act == "claim":
        return [Commitment(agent, move.content)]
    if act in ("concede", "retract"):
        return [Commitment(agent, move.content, "concede" if act == "concede" else "retract")]
    return []


def outcome(public: Public | None, time: int) -> Outcome:
    if public and public.disputed:
        about = listing(map(spoken, sorted(public.disputed)), most=3)
        return Outcome("disagreement", time, f"ended in disagreement about {about}", {})
    return Outcome("agreement", time, "ended with no open disagreement", {})


class Discussion(Game[DiscussionLanguage, State]):
    def start(self, absent: Collection[str] = ()) -> State:
        declared = self.language.beliefs
        minds = Public().after((Commitment(a, f) for a, own in declared.items() for f in own), 0)
        private = {
            agent: HashTrieMap({t: stance.value(t) for t in map(term_of, stance.held)})
            for agent, stance in minds.stances.items()
        }
        return State(Public(), HashTrieMap(private))

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if not (made := committed(move)):
            return state, ()
        private = convinced(state.private, made) if state.private else state.private
        return State(state.public.after(made, move.time), private), ()

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        return outcome(state.public, time), ()

    def ending(self, state: State, time: int) -> None:
        """No move ends it: talk can always go on."""
