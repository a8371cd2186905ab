"""NegotiationArena (Bianchi et al., 2024): two language models take turns to offer trades.

A proposal gives the net amount of each resource that changes hands. In a plain sale, where the
seller's whole stock goes for money, that is only the price.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ...deals.proposal import Terms
from ...dialogue import Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, quote
from ...syntax.numbers import numeral
from ..format import Entry, Reading, expecting
from ..source import Source
from .negotiation_arena_goals import Amounts, amounts, overdrafts, stakes
from .profiles import declared
from .shapes import first_objects

# The game acts on these spellings alone. The longer ones are those of its earlier versions.
_ACCEPT, _REJECT = ("ACCEPT", "ACCEPTED"), ("REJECT", "REJECTED")
_protocol = lru_cache(maxsize=256)(declared)


class _Turn(NamedTuple):
    player: int
    answer: str
    trade: Amounts | None
    words: str


def recognises(source: Source) -> bool:
    for log in first_objects(source, "game_state"):
        match log:
            case {"game_state": [{"settings": {"player_initial_resources": _}}, *_]}:
                return True
            case {"game_state": list(), "run_epoch_time_ms": _}:
                return True
    return False


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    id, name, log = source.id, str(source.path), source.json
    with expecting("this game", name):
        # Nearly all of a log is copies of the players' conversations, which are left behind.
        states = log["game_state"]
        settings, models = states[0]["settings"], [p.get("model") for p in log["players"]]
        end = states[-1] if states[-1]["current_iteration"] == "END" else None
        turns = [(s["turn"], s["player_public_info_dict"]) for s in states[1 : -1 if end else None]]
    yield Entry(id, name, partial(_transcript, settings, models, turns, end, id, name))


def _transcript(settings: Any, models: Any, said: Any, end: Any, id: str, name: str) -> Transcript:
    with expecting("this game", name):
        goals = [goal["_value"]["_type"] for goal in settings["player_goals"]]
        if len(goals) != 2:
            raise InputError(f"there are {len(goals)} players, and a game has two")
        held = [amounts(resources) for resources in settings["player_initial_resources"]]
        warnings: list[str] = []
        turns = [_turn(time, player, told, warnings) for time, (player, told) in enumerate(said, 1)]
        game = stakes(settings, held, [turn.trade for turn in turns if turn.trade is not None])
        agents, roles = game.agents, game.roles
        offers = [None if turn.trade is None else game.offer(turn.trade) for turn in turns]
        lines = [("issue", f"{quote(name)}: {domain}") for name, _, domain in game.issues.values()]
        for agent, goal, payoff in zip(agents, goals, game.payoffs, strict=True):
            if payoff:
                lines.append(("utility", f"{agent}: {payoff.utility}"))
                lines.append(("no-deal", f"{agent}: {payoff.no_deal}"))
            else:
                warnings.append(
                    f"{agent}'s {goal} gives no utility here, so its values are unknown"
                )
        moves = tuple(_moves(agents, turns, offers, end is not None, warnings))
        if moves and moves[-1].act == "accept":
            warnings += _overdrawn(agents, turns[-2].trade or {}, held)
        scores = (end or {}).get("summary", {}).get("player_outcome") or (None, None)
        facts = {"model": models, "role": roles, "player_outcome": list(map(_score, scores))}
        fields = {
            f"{agent}.{key}": str(values[player])
            for player, agent in enumerate(agents)
            for key, values in facts.items()
            if values[player] is not None
        }
        protocol = _protocol(agents, tuple(lines))
        return Transcript(protocol, moves, id, fields, source=name, warnings=tuple(warnings))


def _overdrawn(agents: Sequence[str], deal: Amounts, held: Sequence[Amounts]) -> Iterator[str]:
    for player, resource in overdrafts(deal, held):
        given, own = (
            numeral(deal[resource] * (-1 if player else 1)),
            numeral(held[player].get(resource, 0)),
        )
        yield (
            f"in the deal, {agents[player]} gives more than it holds: "
            f"{given} {quote(resource)}, when it has {own}"
        )


def _score(outcome: Any) -> Any:
    """A recorded outcome, which may be a bundle of resources."""
    return numeral(sum(amounts(outcome).values())) if isinstance(outcome, dict) else outcome


def _turn(time: int, player: Any, public: Any, warnings: list[str]) -> _Turn:
    if player not in (0, 1):
        raise InputError(f"turn {time} is by {player!r}, who is not a player")
    trade, net = public["newly proposed trade"], None
    if isinstance(trade, dict):
        try:
            red, blue = (amounts(trade["_value"][n]) for n in _sides(time, trade, warnings))
            net = {k: n for k in {**red, **blue} if (n := red.get(k, 0) - blue.get(k, 0))}
        except InputError as error:
            warnings.append(f"turn {time} is read as talk: {error.message}")
    return _Turn(int(player), str(public["player answer"]), net, tidy(public.get("message") or ""))


def _sides(time: int, trade: Any, warnings: list[str]) -> list[str]:
    """The names in a trade for the first player and the second, as the model spelt them."""
    # The game never reads the names: it takes the one that sorts last for the first player.
    played = sorted(trade["_value"], reverse=True)
    if len(played) != 2:
        raise InputError("its trade is not between two players")
    named = sorted(played, key=str.upper, reverse=True)
    if list(map(str.upper, named)) != ["RED", "BLUE"]:
        warnings.append(
            f"turn {time} does not name RED and BLUE; "
            f"{played[0]!r} is taken for the first player, as the game takes it"
        )
        return played
    if named != played:
        warnings.append(
            f"turn {time} is read by its names, but the game takes {played[0]!r} for RED, "
            "and would score the trade in reverse"
        )
    return named


def _moves(
    agents: Sequence[str],
    turns: Sequence[_Turn],
    offers: Sequence[Terms | None],
    ended: bool,
    warnings: list[str],
) -> Iterator[Move]:
    act = ""
    for time, ((player, answer, _, words), offer) in enumerate(zip(turns, offers, strict=True), 1):
        last, answerable = ended and time == len(turns), act == "propose"
        if last and answerable and answer in _ACCEPT:
            act = "accept"
        elif last and answer in _REJECT:
            act = "withdraw"
        elif offer is not None:
            act = "propose"
        else:
            act = "reject" if answerable and answer in _REJECT else "say"
            if answer.strip().upper() in _ACCEPT:
                why = f"the game made no deal of the answer {answer!r}"
                warnings.append(f"turn {time} is read as talk: {why}")
        yield Move(time, agents[player], act, offer if act == "propose" else None, words)
    if not ended:
        warnings.append("the log stops before the game's end")
    elif act not in ("accept", "withdraw"):
        yield Move(len(turns) + 1, None, "end", None, "the game ended with no offer accepted")
