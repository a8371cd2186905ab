"""NegotiationArena (Bianchi et al., 2024): two language models take turns to offer trades.

A proposal gives the net amount of each resource that changes hands. In a plain sale, where the
seller's whole stock goes for money, that is only the price.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ...deals.proposal import Range, Terms
from ...dialogue import Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError
from ...syntax.numbers import Number, exact, numeral
from ..source import Entry, Reading, Source, expecting
from .profiles import declared

Amounts = Mapping[str, Number]

_SALE = {"seller_goal": "seller", "buyer_goal": "buyer"}
# The game acts on these spellings alone. The longer ones are those of its earlier versions.
_ACCEPT, _REJECT = ("ACCEPT", "ACCEPTED"), ("REJECT", "REJECTED")
_protocol = lru_cache(maxsize=256)(declared)


class _Turn(NamedTuple):
    player: int
    answer: str
    trade: Amounts | None
    """What passes from the first player to the second, less what passes back."""
    words: str


class _Issue(NamedTuple):
    name: str
    resource: str
    taker: int


def recognises(source: Source) -> bool:
    marks = ('"run_epoch_time_ms"', '"player_initial_resources"')
    return source.is_json and any(mark in source.head for mark in marks)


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
        held = [_amounts(resources) for resources in settings["player_initial_resources"]]
        turns = [_turn(time, *turn) for time, turn in enumerate(said, 1)]
        warnings: list[str] = []
        if set(goals) == _SALE.keys():
            agents = roles = tuple(_SALE[goal] for goal in goals)
            turns, issues, utilities = _sale(settings, agents, held, turns, warnings)
        else:
            agents, roles = ("red", "blue"), tuple(map(_role, goals, held))
            issues, utilities = _exchange(goals, agents, held, turns)
        offers = [None if turn.trade is None else _terms(turn.trade, issues) for turn in turns]
        lines = [("issue", f"{issue.name}: {_range(issue, held, offers)}") for issue in issues]
        for agent, goal, utility in zip(agents, goals, utilities, strict=True):
            if utility:
                lines += [("utility", f"{agent}: {utility}"), ("no-deal", f"{agent}: 0")]
            else:
                warnings.append(
                    f"{agent}'s {goal} gives no utility here, so its values are unknown"
                )
        moves = tuple(_moves(agents, turns, offers, end is not None, warnings))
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


def _amounts(wrapped: Any) -> Amounts:
    return {resource: _number(amount) for resource, amount in wrapped["_value"].items()}


def _number(amount: Any) -> Number:
    if type(amount) is int:
        return amount
    try:
        return exact(str(amount))
    except ValueError:
        raise InputError(f"{amount!r:.60} is not an amount") from None


def _score(outcome: Any) -> Any:
    """A recorded outcome, which outside a sale is a bundle of resources."""
    return numeral(sum(_amounts(outcome).values())) if isinstance(outcome, dict) else outcome


def _turn(time: int, player: Any, public: Any) -> _Turn:
    if player not in (0, 1):
        raise InputError(f"turn {time} is by {player!r}, who is not a player")
    trade, net = public["newly proposed trade"], None
    if isinstance(trade, dict):
        red, blue = _amounts(trade["_value"]["RED"]), _amounts(trade["_value"]["BLUE"])
        net = {k: amount for k in {**red, **blue} if (amount := red.get(k, 0) - blue.get(k, 0))}
    return _Turn(int(player), str(public["player answer"]), net, tidy(public.get("message") or ""))


def _sale(
    settings: Any,
    agents: Sequence[str],
    held: Sequence[Amounts],
    turns: Sequence[_Turn],
    warnings: list[str],
) -> tuple[list[_Turn], list[_Issue], list[str | None]]:
    """The turns without the trades that the game cannot score, the issues, and the utilities."""
    seller, buyer = agents.index("seller"), agents.index("buyer")
    given = settings.get("player_valuation") or [
        g["_value"]["_value"] for g in settings["player_goals"]
    ]
    worths = [_amounts(worth) if isinstance(worth, dict) else None for worth in given]
    stock = {good: amount for good, amount in held[seller].items() if good != "ZUP"}
    kept = []
    for time, turn in enumerate(turns, 1):
        if strange := sorted((turn.trade or {}).keys() - {"ZUP", *held[0], *held[1]}):
            warnings.append(f"turn {time} is read as talk: nobody holds {strange[0]!r}")
        kept.append(turn._replace(trade=None) if strange else turn)
    trades, sign = [t.trade for t in kept if t.trade is not None], 1 if buyer else -1
    issues, sold = [_Issue("price", "ZUP", seller)], {}
    for good in {**held[seller], **held[buyer]}:
        if good == "ZUP":
            continue
        sold[good] = numeral(stock.get(good, 0))
        if any(sign * trade.get(good, 0) != stock.get(good, 0) for trade in trades):
            issues.append(_issue(good, buyer, agents))
            sold[good] = issues[-1].name
    utilities: list[str | None] = [None, None]
    for player, worth in enumerate(worths):
        if worth is not None and worth.keys() >= sold.keys():
            goods = " + ".join(f"{numeral(worth[good])} * {n}" for good, n in sold.items()) or "0"
            utilities[player] = f"price - ({goods})" if player == seller else f"{goods} - price"
    return kept, issues, utilities


def _exchange(
    goals: Sequence[str], agents: Sequence[str], held: Sequence[Amounts], turns: Sequence[_Turn]
) -> tuple[list[_Issue], list[str | None]]:
    """The issues and utilities of an ultimatum or a trade in resources."""
    resources = dict.fromkeys(
        r for bundle in (*held, *(t.trade or {} for t in turns)) for r in bundle
    )
    issues = [_issue(resource, 1, agents) for resource in resources]
    total = " + ".join(issue.name for issue in issues) or "0"
    utilities: list[str | None] = [None, None]
    for player, sign in enumerate("-+"):
        if goals[player] == "maximisation_goal":
            utilities[player] = f"0 {sign} ({total})"
        elif goals[player] == "ultimatum_goal" and len(issues) == 1:
            utilities[player] = f"{numeral(sum(held[player].values()))} {sign} {total}"
    return issues, utilities


def _role(goal: str, held: Amounts) -> str:
    if goal != "ultimatum_goal":
        return "trader"
    return "proposer" if any(held.values()) else "responder"


def _issue(resource: str, taker: int, agents: Sequence[str]) -> _Issue:
    return _Issue(re.sub(r"\W", "_", resource) + f"_to_{agents[taker]}", resource, taker)


def _terms(trade: Amounts, issues: Sequence[_Issue]) -> Terms:
    return Terms({i.name: trade.get(i.resource, 0) * (1 if i.taker else -1) for i in issues})


def _range(issue: _Issue, held: Sequence[Amounts], offers: Sequence[Terms | None]) -> Range:
    """What the players can pay, and whatever they offer: the game allows any amount."""
    name, resource, taker = issue
    amounts: list[Any] = [-held[taker].get(resource, 0), held[1 - taker].get(resource, 0)]
    amounts += [offer[name] for offer in offers if offer]
    return Range(min(amounts), max(amounts), any(type(n) is not int for n in amounts))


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
        elif offer:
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
