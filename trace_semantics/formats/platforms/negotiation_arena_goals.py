"""What NegotiationArena's players hold and want, as issues and utilities.

The game lets a player offer anything. The issues span only what the players can really give.
"""

import math
import re
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from ...deals.notation import observed
from ...deals.proposal import Range, Terms
from ...syntax import InputError
from ...syntax.numbers import Number, exact, numeral
from .profiles import variable

Amounts = Mapping[str, Number]
"""As a trade: what passes from the first player to the second, less what passes back."""

_SALE, _MONEY = {"seller_goal": "seller", "buyer_goal": "buyer"}, "ZUP"


class Issue(NamedTuple):
    name: str
    taker: int
    domain: Range


class Payoff(NamedTuple):
    utility: str
    no_deal: int = 0


class Stakes(NamedTuple):
    agents: tuple[str, ...]
    roles: tuple[str, ...]
    issues: Mapping[str, Issue]
    """By resource."""
    payoffs: Sequence[Payoff | None]
    implied: frozenset[str] = frozenset()
    """The goods that go with every price, and so are no issue."""

    def offer(self, trade: Amounts) -> Terms:
        strange = [r for r in trade if r not in self.issues and r not in self.implied]
        # A strange name may be a misspelling, so what such a trade leaves out is not known to be 0.
        values = {
            issue.name: _received(trade, resource, issue.taker)
            for resource, issue in self.issues.items()
            if resource in trade or not strange
        }
        for resource in strange:
            values[_name(resource, self.agents[1], values)] = trade[resource]
        return observed(values, {issue.name: issue.domain for issue in self.issues.values()})


def amounts(wrapped: Any) -> Amounts:
    return {resource: _number(amount) for resource, amount in wrapped["_value"].items()}


def _number(amount: Any) -> Number:
    if type(amount) is int:
        return amount
    try:
        return exact(str(amount))
    except ValueError:
        raise InputError(f"{amount!r:.60} is not an amount") from None


def overdrafts(trade: Amounts, held: Sequence[Amounts]) -> list[tuple[int, str]]:
    """Each player and resource of which the trade takes more than the player holds."""
    return [
        (player, resource)
        for player in (0, 1)
        for resource in trade
        if _received(trade, resource, 1 - player) > max(0, held[player].get(resource, 0))
    ]


def stakes(settings: Any, held: Sequence[Amounts], trades: Sequence[Amounts]) -> Stakes:
    goals = [goal["_value"] for goal in settings["player_goals"]]
    kinds = [goal["_type"] for goal in goals]
    if set(kinds) == _SALE.keys():
        worths = settings.get("player_valuation") or [goal["_value"] for goal in goals]
        return _sale(tuple(_SALE[kind] for kind in kinds), worths, held, trades)
    if set(kinds) == {"ultimatum_goal"}:
        return _ultimatum(held, trades)
    return _trading(goals, held, trades)


def _sale(
    agents: tuple[str, ...], worths: Any, held: Sequence[Amounts], trades: Sequence[Amounts]
) -> Stakes:
    seller, buyer = agents.index("seller"), agents.index("buyer")
    possible = [trade for trade in trades if not overdrafts(trade, held)]
    issues = {_MONEY: Issue("price", seller, _span(_MONEY, seller, held, possible))}
    stock = {g: held[seller].get(g, 0) for g in {**held[seller], **held[buyer]} if g != _MONEY}
    for good, whole in stock.items():
        if any(_received(trade, good, buyer) != whole for trade in trades):
            varies = any(_received(trade, good, buyer) != whole for trade in possible)
            fixed = Range(whole, whole, type(whole) is not int)
            name = _name(good, "buyer", [issue.name for issue in issues.values()])
            issues[good] = Issue(
                name, buyer, _span(good, buyer, held, possible) if varies else fixed
            )
    sold = {g: variable(issues[g].name) if g in issues else numeral(n) for g, n in stock.items()}
    payoffs: list[Payoff | None] = [None, None]
    for player, given in enumerate(worths):
        if isinstance(given, dict) and (worth := amounts(given)).keys() >= sold.keys():
            goods = " + ".join(f"{numeral(worth[good])} * {n}" for good, n in sold.items()) or "0"
            payoffs[player] = Payoff(
                f"price - ({goods})" if player == seller else f"{goods} - price"
            )
    return Stakes(agents, agents, issues, payoffs, frozenset(stock.keys() - issues.keys()))


def _ultimatum(held: Sequence[Amounts], trades: Sequence[Amounts]) -> Stakes:
    issues = _to_blue(held, held, [trade for trade in trades if not overdrafts(trade, held)])
    roles = tuple("proposer" if any(own.values()) else "responder" for own in held)
    payoffs: list[Payoff | None] = [None, None]
    if len(issues) == 1:
        [(resource, issue)] = issues.items()
        payoffs = [Payoff(_final(resource, issue, player, held)) for player in (0, 1)]
    return Stakes(("red", "blue"), roles, issues, payoffs)


def _trading(goals: Any, held: Sequence[Amounts], trades: Sequence[Amounts]) -> Stakes:
    """The game scores even what nobody holds, so that is an issue too, whose only value is 0."""
    targets = [_target(goal) for goal in goals]
    issues = _to_blue([*held, *filter(None, targets), *trades], held, ())
    total = " + ".join(variable(issue.name) for issue in issues.values()) or "0"
    payoffs: list[Payoff | None] = [None, None]
    for player, (goal, target) in enumerate(zip(goals, targets, strict=True)):
        if goal["_type"] == "maximisation_goal":
            payoffs[player] = Payoff(f"0 {'-+'[player]} ({total})")
        elif target and not any(issues[resource].domain.continuous for resource in target):
            payoffs[player] = _reaching(target, player, issues, held, trades)
    return Stakes(("red", "blue"), ("trader", "trader"), issues, payoffs)


def _target(goal: Any) -> Amounts | None:
    wanted = goal.get("_value")
    if goal["_type"] != "resource_goal" or not isinstance(wanted, dict):
        return None
    return amounts(wanted if "_value" in wanted else goal)


def _reaching(
    target: Amounts,
    player: int,
    issues: Mapping[str, Issue],
    held: Sequence[Amounts],
    trades: Sequence[Amounts],
) -> Payoff:
    """1 if the player ends with at least its target of each resource, and otherwise 0."""
    # Formulas have no comparison. Scaled to whole numbers, any shortfall is at least 1.
    scale = math.lcm(*(n.as_integer_ratio()[1] for b in (target, *trades) for n in b.values()))
    margins = ", ".join(
        f"{_final(resource, issues[resource], player, held)} - {numeral(least)}"
        for resource, least in target.items()
    )
    reached = all(held[player].get(resource, 0) >= least for resource, least in target.items())
    return Payoff(f"max(0, 1 + {f'{scale} * ' * (scale > 1)}min(0, {margins}))", int(reached))


def _final(resource: str, issue: Issue, player: int, held: Sequence[Amounts]) -> str:
    return f"{numeral(held[player].get(resource, 0))} {'-+'[player]} {variable(issue.name)}"


def _to_blue(
    bundles: Sequence[Amounts], held: Sequence[Amounts], possible: Sequence[Amounts]
) -> dict[str, Issue]:
    issues: dict[str, Issue] = {}
    names: set[str] = set()
    for resource in dict.fromkeys(resource for bundle in bundles for resource in bundle):
        names.add(name := _name(resource, "blue", names))
        issues[resource] = Issue(name, 1, _span(resource, 1, held, possible))
    return issues


def _name(resource: str, taker: str, taken: Container[str]) -> str:
    name = re.sub(r"\W", "_", resource) + f"_to_{taker}"
    while name in taken:
        name += "_"
    return name


def _received(trade: Amounts, resource: str, player: int) -> Number:
    return trade.get(resource, 0) * (1 if player else -1)


def _span(resource: str, taker: int, held: Sequence[Amounts], possible: Sequence[Amounts]) -> Range:
    """What the players can pay: in whole units, unless they hold or trade fractions."""
    fractions = any(bundle.get(resource, 0) % 1 for bundle in (*held, *possible))
    own, other = (max(0, held[player].get(resource, 0)) for player in (taker, 1 - taker))
    return Range(-own, other, fractions)
