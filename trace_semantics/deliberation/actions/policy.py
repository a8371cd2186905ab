"""Which option sensible agents take up next. They look ahead, so as not to lose an ending."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from bilattice.terms import Term

from ...dialogue import Move
from ...syntax import InputError
from ...syntax.wording import counted
from .debate import Debate
from .rules import Rules, State

LOOK_AHEAD, AT_ONCE = 1000, 3
"""How many moves the agents look ahead, and among how many options they choose a move."""
SMALL_GROUP = 4
"""More agents than this keep to an agenda, which spares them looking ahead at every move."""
MOST_WORK = 10_000
"""The limit on agents² x options: each option takes a few moves an agent, and all weigh each."""


class Policy:
    """`_targets` are the options that could be the deal, the favourites first."""

    def __init__(self, rules: Rules) -> None:
        self.rules, setup = rules, rules.setup
        self._targets = [setup.favours[rules.proponent]] if rules.proponent else setup.options
        self._favourites = list(dict.fromkeys(setup.favours.values()))
        self._reached: dict[tuple[Hashable, Term], bool] = {}
        self._next: dict[tuple[Hashable, Term], Move | None] = {}
        self._agenda: dict[Hashable, list[Move]] = {}

    def choices(self, state: State, time: int) -> list[Move]:
        if state.deal:
            return []
        agents, options = len(self.rules.setup.knows), len(self._targets)
        if agents**2 * options > MOST_WORK:
            message = f"{agents:,} agents with {counted(options, 'option')} are too many to play"
            hint = f"agents x agents x options may be at most {MOST_WORK:,}; check has no limit"
            raise InputError(message, hint=hint)
        if agents <= SMALL_GROUP:
            return self._freely(state, time)
        if (position := state.position) not in self._agenda:
            self._plan(state, time)
        return [move._replace(time=time) for move in self._agenda.get(position, ())]

    def _live(self, state: State, time: int) -> list[Term]:
        """Options that would end it. Past the first few favourites, one is tried only in need."""
        favourites, live = self._favourites[:AT_ONCE], list[Term]()
        for option in self._targets:
            if (not live or option in favourites) and self._reaches(state, option, time):
                live.append(option)
        return live

    def _freely(self, state: State, time: int) -> list[Move]:
        """Any option may be taken up next, so long as that does not lose an ending."""
        live = self._live(state, time)

        def firsts(options: Iterable[Term]) -> Iterator[Move]:
            return filter(None, (self._move(state, option, time) for option in options))

        asides = islice(firsts(o for o in self._favourites if o not in live), AT_ONCE - len(live))
        harmless = (
            move
            for move in asides
            if not live
            or any(self._reaches(self.rules.after(state, move), o, time + 1) for o in live)
        )
        return list(dict.fromkeys([*firsts(live), *harmless]))

    def _plan(self, start: State, time: int) -> None:
        """Keep to any one live option. With none, go through the favourites, and look again."""
        for agenda in [[option] for option in self._live(start, time)] or [self._favourites]:
            state = start
            for option in agenda:
                while not state.deal and (move := self._move(state, option, time)):
                    if move not in (moves := self._agenda.setdefault(state.position, [])):
                        moves.append(move)
                    state = self.rules.after(state, move)

    def _move(self, state: State, option: Term, time: int) -> Move | None:
        if (key := (state.position, option)) not in self._next:
            self._next[key] = next(Debate(self.rules, state, option, time).moves(), None)
        move = self._next[key]
        return move and move._replace(time=time)

    def _reaches(self, state: State, option: Term, time: int) -> bool:
        """Whether keeping to this option ends the dialogue, with nobody in doubt."""
        path, reached = [], False
        for now in range(time, time + LOOK_AHEAD):
            if (key := (state.position, option)) in self._reached:
                reached = self._reached[key]
                break
            path.append(key)
            if state.deal:
                reached = not Debate(self.rules, state, state.deal, now).doubted
                break
            if (move := self._move(state, option, now)) is None:
                break
            state = self.rules.after(state, move)
        self._reached.update(dict.fromkeys(path, reached))
        return reached
