"""A slow, literal model of the deal semantics, and random dialogues to feed it.

It shares no code with the product. Every statement is listed, and networkx closes the arrows.
An object is `(proposal, time)`, "ND" or "FP". A truth value of `None` is unknown.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import ceil
from typing import NamedTuple

import networkx as nx


def closed(arrows):
    graph = nx.DiGraph(list(arrows))
    return {(a, b) for a in graph for b in nx.descendants(graph, a)}


def every(truths):
    truths = list(truths)
    return False if False in truths else None if None in truths else True


def some(truths):
    return negated(every(map(negated, truths)))


def negated(truth):
    return None if truth is None else not truth


def verdict(truths):
    return {True: "holds", False: "fails", None: "unknown"}[every(truths)]


class Move(NamedTuple):
    time: int
    agent: str | None
    act: str
    content: object = None

    def __str__(self):
        if self.act == "end":
            return "end"
        if self.act == "prefer":
            return f"{self.agent}: prefer {self.content[1]} over {self.content[0]}"
        return f"{self.agent}: {self.act} {self.content or ''}".rstrip()


class Statement(NamedTuple):
    time: int
    less: str
    more: str
    uttered: bool


CLOCKS = {
    "{}": lambda u, t: u,
    "{} * 0.9^t": lambda u, t: u * Fraction(9, 10) ** t,
    "{} - t / 4": lambda u, t: u - Fraction(t, 4),
    "{} * (6 - t)": lambda u, t: u * (6 - t),
    "({} - t / 2)^2": lambda u, t: (u - Fraction(t, 2)) ** 2,
    "max({}, t / 3)": lambda u, t: max(u, Fraction(t, 3)),
}


@dataclass
class Mind:
    """Orders by starting time, each a list of `(key, "<" or "=", key)`; or else a utility."""

    orders: dict = field(default_factory=dict)
    worth: dict | None = None
    clock: str = "{}"
    no_deal: int | None = None
    expects: list = field(default_factory=list)

    def order(self, now):
        begun = [since for since in self.orders if since <= now]
        return self.orders[max(begun)] if begun else None

    def keys(self, now):
        return {key for a, _, b in self.order(now) or () for key in (a, b)}

    def future(self, now):
        stamped = {key for key in self.keys(ceil(now)) if isinstance(key, tuple)}
        return {deal for deal in stamped | set(self.expects) if deal[1] > now}

    def value(self, item, now):
        if item == "ND":
            return self.no_deal
        return CLOCKS[self.clock](self.worth[item[0]], max(item[1], now))

    def comparer(self, now):
        """A function to -1, 0 or 1, as its first argument is worse, as good or better; or None."""
        order, keys = self.order(now), self.keys(now)
        ties = [(b, a) for a, sign, b in order or () if sign == "="]
        no_better = closed([(a, b) for a, _, b in order or ()] + ties)

        def compare(a, b):
            if self.worth:
                x, y = self.value(a, now), self.value(b, now)
                return None if x is None or y is None else (x > y) - (x < y)
            if order is None:
                return None
            x, y = (item if item == "ND" or item in keys else item[0] for item in (a, b))
            below, above = (x, y) in no_better, (y, x) in no_better
            return above - below if below or above or x == y else None

        return compare

    def lines(self, agent):
        def show(key):
            return "no-deal" if key == "ND" else key if key[0] == key else "{}^{}".format(*key)

        for since, order in self.orders.items():
            start = f" from {since}" if since else ""
            for a, sign, b in order:
                yield f"private {agent}{start}: {show(a)} {sign} {show(b)}"
        if self.worth:
            table = ", ".join(f"{name}: {worth}" for name, worth in self.worth.items())
            yield f"utility {agent}: " + self.clock.format(f"dish{{{table}}}")
        if self.no_deal is not None:
            yield f"no-deal {agent}: {self.no_deal}"
        for name, time in self.expects:
            yield f"expects {agent} at {time}: {name}"


class Dialogue:
    """`general` or `latest-offer` under unanimity, with or without TS7."""

    def __init__(self, minds, names, latest_offer, ts7):
        self.minds, self.names, self.latest_offer, self.ts7 = minds, names, latest_offer, ts7
        self.moves, self.legal, self.illegal = [], [], []
        self.ending = None
        self._standing = {}

    def __repr__(self):
        protocol = "latest-offer" if self.latest_offer else "general"
        lines = [f"protocol: {protocol}", f"agents: {', '.join(self.minds)}"]
        lines += ["monotonic: yes"] * self.ts7
        if any(mind.worth for mind in self.minds.values()):
            lines.append(f"issue dish: {', '.join(self.names)}")
        lines += [line for agent, mind in self.minds.items() for line in mind.lines(agent)]
        return "\n".join([*lines, *map(str, self.moves)])

    # The protocol

    def offers(self, now):
        return [m for m in self.legal if m.act == "propose" and m.time <= now]

    def present(self):
        return set(self.minds) - {m.agent for m in self.legal if m.act == "withdraw"}

    def acceptable(self, agent, now):
        """The offers by others that the agent could accept just after `now`."""
        offers = self.offers(now)
        if self.latest_offer:
            rejected = [m.time for m in self.legal if m.act == "reject" and m.time <= now]
            offers = [m for m in offers[-1:] if m.time > max(rejected, default=0)]
        return [m for m in offers if m.agent != agent]

    def allows(self, move):
        made = {m.content for m in self.offers(move.time)}
        if move.agent and move.agent not in self.present():
            return False
        if self.ending:
            return move.act == "say"
        if move.act == "prefer":
            return made.issuperset(move.content)
        if move.act not in ("accept", "reject"):
            return True
        if self.latest_offer:
            made = {m.content for m in self.acceptable(move.agent, move.time)}
        return move.content in made

    def _ending(self, move):
        present = self.present()
        if move.act == "end" or (
            move.act == "withdraw" and (self.latest_offer or len(present) < 2)
        ):
            return move.time, None
        since = (
            max(m.time for m in self.legal if m.act == "propose") if self.offers(move.time) else 0
        )
        votes = {}
        for m in self.legal:
            if m.act in ("propose", "accept", "reject") and m.time >= since * self.latest_offer:
                votes[m.content, m.agent] = m.time * (m.act != "reject")
        passed = [
            (max(votes[name, agent] for agent in present), name)
            for name in self.names
            if all(votes.get((name, agent)) for agent in present)
        ]
        return (move.time, max(passed)[1]) if passed else None

    def play(self, agent, act, content=None, *, may_end=True):
        move = meant = Move(len(self.moves) + 1, agent, act, content)
        if act in ("accept", "reject") and content is None:
            others = [m.content for m in self.offers(move.time) if m.agent != agent]
            meant = move._replace(content=others[-1] if others else None)
        if not self.allows(meant):
            self.illegal.append(move.time)
        else:
            self.legal.append(meant)
            ending = self.ending or self._ending(meant)
            if ending and not (may_end or self.ending):
                self.legal.pop()
                return
            self.ending = ending
        self.moves.append(move)

    # Public stores

    def spoken(self, agent, now):
        return [m for m in self.legal if m.agent == agent and m.time <= now]

    def states(self, move):
        if move.act == "prefer" and move.content[0] != move.content[1]:
            return [Statement(move.time, *move.content, True)]
        if move.act == "propose" and self.ts7:
            earlier = {m.content for m in self.offers(move.time) if m.agent == move.agent}
            others = sorted(earlier - {move.content})
            return [Statement(move.time, move.content, other, False) for other in others]
        return []

    def standing(self, agent, now):
        """TS8: from newest to oldest, keep each unless those already kept imply its reverse."""
        spoken = self.spoken(agent, now)
        if not spoken:
            return []
        move = spoken[-1]
        if move.time not in self._standing:
            kept, graph = [], nx.DiGraph()
            graph.add_nodes_from(self.names)
            for statement in self.states(move) + self.standing(agent, move.time - 1):
                if not nx.has_path(graph, statement.more, statement.less):
                    kept.append(statement)
                    graph.add_edge(statement.less, statement.more)
            self._standing[move.time] = kept
        return self._standing[move.time]

    def dropped(self, agent, time):
        return set(self.standing(agent, time - 1)) - set(self.standing(agent, time))

    def public_objects(self, agent, now):
        objects = set()
        for move in self.spoken(agent, now):
            if move.act in ("propose", "accept"):
                objects.add((move.content, move.time))
            elif move.act == "prefer":
                objects |= {(name, move.time) for name in move.content}
        return objects

    def public(self, agent, now):
        standing = self.standing(agent, now)
        uttered = [s for s in standing if s.uttered]
        arrows = [((s.less, s.time), (s.more, s.time)) for s in uttered]  # TS5
        arrows += [  # TS6
            ((s.less, s.time), (k.more, k.time))
            for s, k in product(uttered, uttered)
            if s.time < k.time and s.more == k.less
        ]
        arrows += [  # TS7
            ((k.less, k.time), (m.content, m.time))
            for k, m in product(standing, self.offers(now))
            if not k.uttered and m.agent == agent and m.content == k.more and m.time < k.time
        ]
        return self.public_objects(agent, now), closed(arrows)

    def preferences(self, agent, now):
        objects = {name for name, _ in self.public_objects(agent, now)}
        return objects, closed((s.less, s.more) for s in self.standing(agent, now))

    # Private stores

    def private(self, agent, now):
        """The objects, the arrows, and the tied pairs."""
        mind, tick = self.minds[agent], ceil(now)
        objects = self.public_objects(agent, tick) | mind.future(now)
        objects |= {(m.content, m.time) for m in self.offers(now)}
        objects |= {"ND"} if now else set()
        compare, ties = mind.comparer(tick), set()
        if mind.worth or mind.order(tick):
            arrows = {(a, b) for a, b in product(objects, objects) if compare(a, b) == -1}
            ties = {frozenset(pair) for pair in combinations(objects, 2) if compare(*pair) == 0}
        else:
            arrows = self.public(agent, tick)[1]
        if now:
            objects.add("FP")
            arrows |= {(deal, "FP") for deal in mind.future(now)}
        return objects, closed(arrows), ties

    # Checks

    def _no_worse(self, agent, now):
        compare = self.minds[agent].comparer(now)

        def arrow(less, more, strict=False):
            sign = compare(less, more)
            return None if sign is None else sign < 0 if strict else sign <= 0

        return arrow

    def consistent(self, move):
        return not self.dropped(move.agent, move.time)

    def sincere(self, move):
        arrow, now = self._no_worse(move.agent, move.time), move.time
        last = {m.content: m.time for m in self.offers(now) if m.agent == move.agent}
        return every(
            arrow((s.less, now), (s.more, now if s.uttered else last[s.more]))
            for s in self.states(move)
        )

    def serious(self, move, printed):
        arrow, now = self._no_worse(move.agent, move.time), move.time
        future, offer = self.minds[move.agent].future(now), (move.content, now)
        if move.act == "withdraw":
            offers = self.offers(now) if printed else self.acceptable(move.agent, now)
            latest = {m.content: m.time for m in offers}
            return every(arrow(deal, "ND", printed) for deal in [*latest.items(), *future])
        if move.act == "propose":
            hopes = [every([arrow(offer, d, True), arrow("ND", d, True)]) for d in future]
            return some([arrow("ND", offer, printed), *hopes])
        if move.act == "accept":
            pairs = [("ND", offer), *((deal, offer) for deal in future)]
            pairs += [(deal, "ND") for deal in future if printed]
            return every(arrow(*pair, printed) for pair in pairs)
        return True

    def by_move(self, printed):
        moves = [m for m in self.legal if m.agent]
        return {
            "consistent": {m.time: self.consistent(m) for m in moves},
            "sincere": {m.time: self.sincere(m) for m in moves},
            "serious": {m.time: self.serious(m, printed) for m in moves},
        }

    def on_ending(self):
        if not self.ending:
            return {}
        now, deal = self.ending
        parties, outcome = (self.present(), (deal, now)) if deal else (self.minds, "ND")
        arrows = [self._no_worse(agent, now) for agent in parties]

        def unbeaten(offer):
            as_good = every(arrow(outcome, offer) for arrow in arrows)
            better = some(arrow(outcome, offer, True) for arrow in arrows)
            return negated(every([as_good, better]))

        made = {m.content: m.time for m in self.offers(now) if m.content != deal}
        checks = {"pareto-private": verdict(map(unbeaten, made.items()))}
        if deal:
            said = [self.preferences(agent, now)[1] for agent in parties]
            checks["rational"] = verdict(arrow("ND", outcome) for arrow in arrows)
            checks["pareto-public"] = verdict(
                not all((deal, other) in held for held in said) for other in self.names
            )
        return checks


def random_mind(rng, kind, names, length):
    mind = Mind()
    for _ in range(rng.choice([0, 0, 1, 2])):
        mind.expects.append((rng.choice(names), rng.randint(1, length + 5)))
    if kind == "utility":
        mind.worth = {name: rng.randint(-1, 5) for name in names}
        mind.clock, mind.no_deal = rng.choice(list(CLOCKS)), rng.choice([None, -9, 0, 1, 2])
    elif kind == "order":
        for since in rng.choice([[0], [0], [0, rng.randint(2, length + 2)], [3]]):
            keys = {"ND", *names}
            for _ in range(rng.choice([0, 0, 1, 2])):
                keys.add((rng.choice(names), rng.randint(1, length + 5)))
            rank = {key: rng.randint(0, len(keys)) for key in sorted(keys, key=str)}
            line = sorted(rank, key=rank.get)
            pairs = list(pairwise(line))
            if rng.random() < 0.5:
                pairs = rng.sample(list(combinations(line, 2)), rng.randint(1, len(pairs)))
            mind.orders[since] = [(a, "<" if rank[a] < rank[b] else "=", b) for a, b in pairs]
    return mind


def random_dialogue(rng, longest, *, private=True):
    """Few proposals and no early ending, so that repeats and changes of mind are common."""
    length, names = rng.randint(1, longest), "abcdefgh"[: rng.randint(2, min(8, longest // 3))]
    agents = ["ann", "bob", "cat"][: rng.randint(2, 3)]
    kinds = rng.choice([["order"], ["utility"], ["order", "utility", None]]) if private else [None]
    minds = {agent: random_mind(rng, rng.choice(kinds), names, length) for agent in agents}
    dialogue = Dialogue(minds, names, rng.random() < 0.5, rng.random() < 0.6)
    acts = ["propose", "prefer", "accept", "reject", "say", "withdraw"]
    weights = [rng.choice([4, 12]), rng.choice([0, 4, 16]), 2, 1, 0.3, 0.3]
    talk = [rng.choice([1, 1, 6]) for _ in agents]

    def play(act, may_end):
        contents = {
            "propose": rng.choice(names),
            "prefer": (rng.choice(names), rng.choice(names)),
            "accept": rng.choice([None, None, rng.choice(names)]),
            "reject": rng.choice([None, rng.choice(names)]),
            "say": "hello",
        }
        agent = None if act == "end" else rng.choices(agents, talk)[0]
        dialogue.play(agent, act, contents.get(act), may_end=may_end)

    for _ in range(length):
        play(rng.choices(acts, weights)[0], may_end=False)
    talk = None
    for _ in range(rng.randint(0, 5)):
        play(rng.choices(["accept", "withdraw", "end", "propose"], [12, 2, 1, 1])[0], may_end=True)
    return dialogue
