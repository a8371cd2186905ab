"""PPD as a protocol: its declarations, its turns and its outcome."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Self

from rpds import List

from ...dialogue import Breach, Change, Move, Outcome, Trace, offering
from ...dialogue.envelope import show_move
from ...syntax import Declaration, InputError, Scanner
from ...syntax.declarations import named, once, require_two
from ...syntax.wording import counted
from ..formulas import Argument, Formula
from ..language import Persuasion, Reply
from ..topics import Topic, outcome, refuse_to_go_on
from .logic import DEFAULT_RULES, RULES, Theory
from .rules import Option, move_breaches, options, turn_breaches
from .state import Assertion, Player, State, effect, handed_over, opened, stated, subject

STORES = ("assertions", "concessions")


@dataclass(frozen=True)
class PPD(Persuasion[State]):
    """A move that breaks a rule has its usual effect, unless it comes after the last turn."""

    initial: Mapping[tuple[str, str], tuple[Formula, ...]] = field(default_factory=dict)
    """By store and player."""
    white: str = ""
    turns: int | None = None
    inference: tuple[str, ...] = DEFAULT_RULES

    name = "ppd"
    acts = ("why", "since", "concede", "retract", "question", "resolve", "claim", "say")
    keywords = (*STORES, "white", "turns", "inference")
    store_names = STORES

    @property
    def black(self) -> str:
        return next(agent for agent in self.agents if agent != self.white)

    # Syntax

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        require_two(self.name, agents)
        initial: dict[tuple[str, str], tuple[Formula, ...]] = {}
        settings, seen = dict[str, Any](), dict[str, Scanner]()
        for keyword, scanner in declarations:
            if keyword in STORES:
                key = keyword, scanner.among("an agent", agents)
                scanner.expect(":")
                initial[key] = tuple(dict.fromkeys(initial.get(key, ()) + self.formulas(scanner)))
            else:
                once(seen, keyword, scanner)
                scanner.expect(":")
                settings[keyword] = _setting(keyword, scanner, agents)
        game = replace(self, agents=agents, initial=initial, **{"white": agents[0], **settings})
        if ("assertions", game.black) not in initial:
            hint = f"declare `assertions {self.quoted(game.black)}: FORMULA`, or `white: AGENT`"
            raise InputError(f"{game.black} moves second, so needs an assertion", hint=hint)
        return game

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, STORES)

    def declarations(self) -> Iterator[str]:
        if self.white != self.agents[0]:
            yield f"white: {self.quoted(self.white)}"
        if self.turns:
            yield f"turns: {self.turns}"
        if self.inference != DEFAULT_RULES:
            yield f"inference: {', '.join(self.inference) or 'none'}"
        for (store, agent), formulas in self.initial.items():
            yield f"{store} {self.quoted(agent)}: {', '.join(map(str, formulas))}"

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        ahead = copy(scanner)
        kind = ahead.keyword("retract") and ahead.keyword("assertion", "concession")
        if not kind or not _starts_formula(copy(ahead)):
            return super().parse(scanner)
        scanner.move_to(ahead.at)
        formula = self.formula(scanner)
        return "retract", Assertion(formula) if kind == "assertion" else formula

    # The game

    def _declared(self, store: str, agent: str) -> tuple[Formula, ...]:
        return self.initial.get((store, agent), ())

    def _player(self, agent: str, other: str) -> Player:
        player = Player(agent, Theory(self.inference))
        for formula in self._declared("assertions", agent):
            player = player.asserting(formula, 0)
        for formula in self._declared("concessions", agent):
            player = player.conceding(formula, 0)
        for formula in self._declared("assertions", other):
            player = player.owing("statement", formula, 0)
        return player

    def start(self, moves: Sequence[Move]) -> State:
        white, black = self._player(self.white, self.black), self._player(self.black, self.white)
        return State(white, black, opened(1, white), List([*chain(*self.initial.values())]))

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        breaches: tuple[Breach, ...] = ()
        if state.stopped or move.speaker != state.speaker.name:
            if not state.turn.last:
                breach = Breach("first-move", f"{self.white} is White, and moves first.")
                breaches = offering([breach], self._open(state))
            elif state.turn.number == self.turns:
                message = f"The dialogue is over after {counted(state.turn.number, 'turn')}."
                breach = Breach("turn-limit", message, (state.turn.last.time,))
                return state._replace(stopped=True, reply=None), offering([breach], ())
            else:
                breaches = self._unmet(state)
            state = handed_over(state)
        breaches += offering(move_breaches(state, move), self._open(state))
        return effect(state, move), breaches

    def _unmet(self, state: State) -> tuple[Breach, ...]:
        """That a turn has ended shows only later, so each of these names the move to blame."""
        return tuple(
            offered._replace(blames=state.turn.last)
            for breach, mends in (turn_breaches(state) if state.turn.last else ())
            for offered in offering([breach], self._lines(state, mends))
        )

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        held = {(agent, f) for (_, agent), formulas in self.initial.items() for f in formulas}
        topics = [
            Topic(formula, (agent,), (other,), asserted=True)
            for agent, other in (self.agents, self.agents[::-1])
            for formula in self._declared("assertions", agent)
            if (other, formula) not in held
        ]
        last = state.turn.last
        over = bool(last) and state.turn.number == self.turns
        found = outcome(topics, state.committed, last.time if last else None, over=over)
        return found, self._unmet(state)

    def _lines(self, state: State, candidates: Iterable[Option]) -> Iterator[str]:
        for move in _legal(state, candidates, 0):
            yield show_move(move, self, f"{subject(move)} since …" if move.act == "since" else "")

    def _open(self, state: State) -> Iterator[str]:
        yield from self._lines(state, options(state))
        yield f"{self.quoted(state.speaker.name)}: question …"

    def moves(self, state: State, time: int) -> Iterator[Move]:
        """Those that need no new formula. The other player may move once the turn is complete."""
        states = [] if state.stopped else [state]
        if state.turn.last and state.turn.number != self.turns and not any(turn_breaches(state)):
            states.append(handed_over(state))
        return (m for s in states for m in _legal(s, options(s), time) if m.act != "since")

    def finite(self, moves: Sequence[Move]) -> Self:
        refuse_to_go_on(self.name)

    def replies(self, trace: Trace) -> Iterator[Reply]:
        return (s.after.reply for s in trace.steps if s.move.act != "say" and s.after.reply)

    def changes(self, trace: Trace) -> Iterator[Change]:
        for (store, agent), formulas in self.initial.items():
            yield from (Change(0, agent, store, "added", str(f), "declared") for f in formulas)
        for move, before, after, _ in trace.steps:
            rules = {subject(move): "complex argument" if move.act == "since" else move.act}
            if move.act == "since":
                *premises, hidden = stated(move)
                rules |= {**dict.fromkeys(premises, "premise"), hidden: "hidden premise"}
            for store in STORES:
                old, new = (getattr(s.player(move.speaker), store) for s in (before, after))
                for formula, rule in rules.items():
                    if (formula in old) != (formula in new):
                        change = "added" if formula in new else "dropped"
                        yield Change(move.time, move.speaker, store, change, str(formula), rule)


def _legal(state: State, candidates: Iterable[Option], time: int) -> Iterator[Move]:
    seen = set[Option]()
    for act, about in candidates:
        content = Argument(about, ()) if act == "since" and isinstance(about, Formula) else about
        move = Move(time, state.speaker.name, act, content)
        if (act, about) not in seen and not any(move_breaches(state, move)):
            seen.add((act, about))
            yield move


def _starts_formula(scanner: Scanner) -> bool:
    """If not, the word before was itself an atom."""
    if scanner.done or scanner.peek() in ("and", "or"):
        return False
    return bool(scanner.peek()) or scanner.at_quote() or scanner.take("~") or scanner.take("(")


def _setting(keyword: str, scanner: Scanner, agents: Sequence[str]) -> Any:
    if keyword == "white":
        return scanner.among("an agent", agents)
    if keyword == "inference":
        if scanner.keyword("none"):
            return ()
        chosen = scanner.listed(lambda: scanner.choice("a rule of inference", RULES))
        return tuple(name for name in RULES if name in chosen)
    start, turns = scanner.at, scanner.number("a number of turns")
    if not isinstance(turns, int) or turns < 1:
        raise scanner.error("the number of turns is a whole number from 1 up", start)
    return turns
