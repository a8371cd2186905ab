"""Negotiating by one's own declared values, and with no look at anyone else's.

It opens with its best offer and concedes in a few steps towards no deal. It accepts what is as good
as the offer that it would make next, and never what is worse than no deal.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cmp_to_key, partial
from itertools import product
from math import prod
from random import Random
from typing import Any, cast

from ..deals.games.auctions import English
from ..deals.games.bids import Bids
from ..deals.games.candidates import in_earnest, repertoire
from ..deals.games.general import General
from ..deals.proposal import ND, Domain, Proposal, Range, Stamped, Terms, Value, size, values
from ..deals.utility.private import Missing, Private
from ..dialogue import Move, Trace
from ..dialogue.envelope import show_move
from ..syntax import InputError
from ..syntax.numbers import simplest

CONCESSIONS, MOST_WEIGHED, _RISES, _STEPS = 6, 500, 20, 100


def has_values(game: General, agent: str) -> bool:
    private = game.setup.private(agent)
    return bool(private.orders or private.utility)


def wishes(
    trace: Trace, agent: str, time: int, allowed: Callable[[str], bool], chance: Random
) -> Iterator[str]:
    """The lines that it would like to say, the first choice first."""
    game, state = cast(General, trace.protocol.game), trace.state()
    private, offers = game.setup.private(agent), list(game.open_offers(state, agent))
    compare = partial(_compare, private, time)
    own = [step.move for step in trace.steps if step.move.speaker == agent]
    made = [move.content for move in own if move.act == "propose"]

    def line(act: str, content: Any = None) -> str:
        return show_move(Move(time, agent, act, content), game.language)

    def earnest(act: str, proposal: Proposal | None) -> bool:
        return in_earnest(Move(time, agent, act, proposal), private, offers)

    best_first = cmp_to_key(lambda a, b: compare(b, a) or 0)
    known = (p for p in _proposals(trace, game, chance) if _is_valued(private, time, p))
    good = sorted((p for p in known if (compare(p, ND) or 0) >= 0), key=best_first)
    # Its last step stops short of the very worst, where there is a choice.
    rest = good[max(min(len(made), len(good)), len(good) * len(made) // (CONCESSIONS + 1)) :]
    fresh = (p for p in (*rest, *reversed(good)) if p not in made and earnest("propose", p))
    going = len(made) <= CONCESSIONS or not allowed(line("propose", made[-1]))
    if isinstance(game, English):  # the price starts low, and rises while there are rivals
        fresh = (p for p in good[::-1][len(made) * (len(good) // _RISES + 1) :])
        going = not made or len(state.bids) > 1
    plan = next((p for p in fresh if allowed(line("propose", p))), None) if going else None
    answered = max((move.time for move in own), default=0)
    for offer in sorted(offers, key=lambda offer: best_first(offer.proposal)):
        bar = compare(offer.proposal, ND if plan is None else plan)
        if bar is None and plan is None and good:
            bar = compare(offer.proposal, good[-1])
        supported = any(voice == agent for voice, _ in state.made[offer.proposal].support)
        if bar is not None and bar >= 0 and earnest("accept", offer.proposal):
            if supported and offer.time < answered:
                return
            yield line("accept", offer.proposal)
    leads = isinstance(game, Bids) and state.table and state.table.agent == agent
    if plan is not None and not leads:
        yield line("propose", plan)
    if news := [offer for offer in offers if offer.time > answered]:
        yield line("reject", max(news, key=lambda offer: offer.time).proposal)
    if made and not leads and (news or trace.steps[-1].move.act == "reject"):
        yield line("propose", made[-1])


def _compare(private: Private, time: int, a: Any, b: Any) -> int | None:
    with suppress(Missing):
        first, second = (each if each is ND else Stamped(each, time) for each in (a, b))
        return private.compare(first, second, time)
    return None


def _is_valued(private: Private, time: int, proposal: Proposal) -> bool:
    if (order := private.order(time)) and private.utility is None:
        return order.key(Stamped(proposal, time)) in order.no_better.objects
    return _compare(private, time, proposal, proposal) is not None


def _proposals(trace: Trace, game: General, chance: Random) -> Sequence[Proposal]:
    """Those that `explore` would try; or a sample of the issues' outcomes, with its corners."""
    if game.setup.proposals:
        return game.setup.proposals[:MOST_WEIGHED]
    if not (issues := game.setup.issues):
        with suppress(InputError):
            return repertoire(game.setup, trace.transcript.moves)
        return ()
    grids = [_grid(domain) for domain in issues.values()]
    rows: list[tuple[Value, ...]]
    if prod(map(len, grids)) <= MOST_WEIGHED:
        rows = list(product(*grids))
    else:
        ends: list[Sequence[Value]] = [(grid[0], grid[-1]) for grid in grids]
        rows = [tuple(map(chance.choice, each)) for each in [ends, grids] * (MOST_WEIGHED // 2)]
    return [Terms(zip(issues, row, strict=True)) for row in dict.fromkeys(rows)]


def _grid(domain: Domain) -> Sequence[Value]:
    if not isinstance(domain, Range) or (size(domain) or MOST_WEIGHED) < MOST_WEIGHED:
        return values(domain)
    width = Fraction(domain.high - domain.low)
    steps = (width * step / _STEPS for step in range(_STEPS + 1))
    return [
        simplest(Fraction(domain.low) + (step if domain.continuous else step // 1))
        for step in steps
    ]
