"""The protocol `prakken-2005`: the loser moves, relevantly. An illegal move changes nothing."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Self

from ...dialogue import Breach, Move, Outcome, Searchable, Step, Trace, offering
from ...dialogue.envelope import show_move
from ...syntax import InputError
from ...syntax.formulas import Argument, Formula
from ..replies import Reply, System
from .language import PrakkenLanguage
from .logic import follows
from .rules import State, after, defeat_by, irrelevant, kind_of, misplaced, subjects, unsound

MOST_TARGETS = 20


@dataclass(frozen=True)
class Prakken2005(System[PrakkenLanguage, State], Searchable[PrakkenLanguage, State]):
    """In `moves`, agents use the declared arguments and those `uttered`. Legality ignores both."""

    uttered: tuple[tuple[str, Argument], ...] = field(default=(), compare=False, repr=False)

    def start(self, absent: Collection[str] = ()) -> State:
        return State()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act in ("say", "end"):
            return state, ()
        if not (breach := misplaced(state, move)) and move.target:
            tree, obstacle = state.tree.reach(move.target)
            state = replace(state, tree=tree)  # an equal state, in which this search is not redone
            if obstacle is None:
                breach = unsound(state, move, self.language.undercuts)
            else:
                breach = irrelevant(state, move, obstacle)
        if breach:
            return state, offering([breach], self._open(state, move.time))
        return after(state, move, self.agents[self.agents[0] == move.speaker]), ()

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        winner = state.winner
        if state.over:
            return Outcome("won", state.time, f"{winner} won", {"winner": winner}), ()
        summary = f"still open, with {winner} the current winner" if winner else "still open"
        return Outcome("open", None, summary, {"winner": winner}), ()

    def _plain(self, state: State, time: int, target: int) -> Iterator[Move]:
        """The legal replies to a relevant target, other than arguments."""
        replied = state.made[target].move
        act, content = replied.act, replied.content
        if act == "since":
            replies = [("why", premise) for premise in content.premises]
            replies += [("concede", part) for part in (*content.premises, content.conclusion)]
        else:
            replies = [(a, content) for a in (("retract",) if act == "why" else ("why", "concede"))]
        moves = (Move(time, state.sides[1], *r, target=target) for r in dict.fromkeys(replies))
        return (move for move in moves if not unsound(state, move, self.language.undercuts))

    def _open(self, state: State, time: int) -> Iterator[str]:
        language = self.language
        if not state.sides:
            yield from (f"{language.quoted(agent)}: claim …" for agent in self.agents)
            return
        for target in state.tree.targets():
            replied = state.made[target].move
            if replied.act != "claim":
                text = f"{replied.content if replied.act == 'why' else '…'} since …"
                yield show_move(Move(time, state.sides[1], "since", target=target), language, text)
            yield from (show_move(move, language) for move in self._plain(state, time, target))

    # Exploring

    def finite(self, moves: Sequence[Move]) -> Self:
        if not self.language.arguments and not any(move.act == "claim" for move in moves):
            hint = "open with a claim, or declare `argument AGENT: CONCLUSION since PREMISES`"
            raise InputError("there is nothing to argue about", hint=hint)
        uttered = ((str(move.speaker), move.content) for move in moves if move.act == "since")
        return replace(self, uttered=tuple(uttered))

    @cached_property
    def _stock(self) -> Mapping[tuple[str, Formula | None], Sequence[Argument]]:
        """Each agent's arguments for each conclusion, and under `None` all of them."""
        stock, seen = defaultdict[tuple[str, Formula | None], list[Argument]](list), set()
        for agent, argument in (*self.language.arguments, *self.uttered):
            if (key := (agent, argument.conclusion, frozenset(argument.premises))) not in seen:
                seen.add(key)
                stock[agent, argument.conclusion].append(argument)
                stock[agent, None].append(argument)
        return stock

    def _replies_to(self, state: State, time: int, target: int) -> Iterator[Move]:
        """Nobody uses an argument twice on one line of the tree, so that every dialogue ends."""
        yield from self._plain(state, time, target)
        speaker, replied = state.sides[1], state.made[target].move
        declared = self.language.undercuts
        wanted = None if replied.act == "since" else replied.content
        for argument in () if replied.act == "claim" else self._stock.get((speaker, wanted), ()):
            move = Move(time, speaker, "since", argument, target=target)
            if wanted is None and not (follows(argument) and defeat_by(state, move, declared)):
                continue
            earlier = state.argued.get((speaker, argument), ())
            if not any(state.tree.leads_to(used, target) for used in earlier):
                yield from () if unsound(state, move, declared) else (move,)

    def moves(self, state: State, time: int) -> Iterator[Move]:
        if not state.sides:
            claims = dict.fromkeys((agent, a.conclusion) for agent, a in self.language.arguments)
            yield from (Move(time, agent, "claim", claim) for agent, claim in claims)
            return
        for target in sorted(state.tree.targets()):
            yield from self._replies_to(state, time, target)

    def position(self, state: State, time: int) -> Hashable:
        return state.marks, state.winner, frozenset(state.conceded.keys())

    def choices(self, state: State, time: int) -> Sequence[Move]:
        """An agent attacks one of the nearest targets if it can, and otherwise surrenders."""
        if not state.sides:
            return list(self.moves(state, time))
        kinds = defaultdict[str | None, list[Move]](list)
        for target in islice(state.tree.targets(), MOST_TARGETS):
            for move in self._replies_to(state, time, target):
                kinds[kind_of(move, state.made[target].move)].append(move)
        return kinds["attack"] or kinds["surrender"][:1]

    # Reading a trace

    def subjects(self, step: Step) -> tuple[Formula, ...]:
        return subjects(step.move) if step.after.time == step.move.time else ()

    def holds(self, state: State, agent: str, formula: Formula) -> bool:
        return (agent, formula) in state.held

    def replies(self, trace: Trace) -> Iterator[Reply]:
        for move, _, state, _ in trace.steps:
            if state.time == move.time:
                yield Reply(move, move.target, state.made[move.time].kind)
