"""Statements about issues, read literally: every outcome and every arrow is listed."""

import random
from itertools import product

import networkx as nx

from trace_semantics.deals.proposal import Terms

AGENTS = ("ann", "bob", "cy")
SPACES = (
    ({"a": 1, "b": 2, "c": 1}, {}),
    ({"a": 2, "b": 2}, {"p": (0, 1, 2)}),
    ({"a": 1, "b": 1, "c": 1, "d": 1}, {}),
    ({"a": 1, "b": 1}, {"p": (0, 1), "q": (0, 1)}),
    ({}, {"p": (0, 1, 2), "q": (0, 1, 2)}),
)


class World:
    """A random setup. Statements are `(time, derived, kind, …)`."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.items, self.others = rng.choice(SPACES)
        self.agents = AGENTS[: 2 if self.items else rng.choice((2, 3))]
        self.domains = {**{k: range(n + 1) for k, n in self.items.items()}, **self.others}
        self.outcomes = [
            Terms(zip(self.domains, values, strict=True))
            for values in product(*self.domains.values())
        ]
        self.monotonic = rng.random() < 0.4
        self.tables = {
            agent: {k: {v: rng.randint(0, 3) for v in d} for k, d in self.domains.items()}
            for agent in self.agents
        }
        self.twist = rng.choice((0, 0, 1))  # whether the utilities have a cross term

    def worth(self, agent, outcome):
        first, second, *_ = outcome.values.values()
        return sum(self.tables[agent][k][v] for k, v in outcome) - self.twist * first * second

    def declarations(self):
        lines = ["protocol: latest-offer", f"agents: {', '.join(self.agents)}"]
        lines += ["monotonic: yes"] * self.monotonic
        lines += [f"item {k}: {n}" for k, n in self.items.items()]
        lines += [f"issue {k}: 0..{d[-1]}" for k, d in self.others.items()]
        cross = " - {} * {}".format(*self.domains) * self.twist
        for agent, tables in self.tables.items():
            formula = " + ".join(f"{k}{table}" for k, table in tables.items())
            lines += [f"utility {agent}: {formula}{cross}", f"no-deal {agent}: 6"]
        return "\n".join(lines) + "\n"

    def moves(self):
        """Legal `(agent, derived, act, text, statement or proposal)`, ending in a deal."""
        rng, made = self.random, []
        total = rng.randint(1, 2)
        peers = [o for o in self.outcomes if not self.items or self._units(o) == total]
        for _ in range(rng.randint(3, 22)):
            agent, derived = rng.choice(self.agents), rng.random() < 0.25
            kind = rng.choice(("offer", "offer", "whole", "item", "item", "value", "limit"))
            if kind == "whole" and made:
                less, more = rng.choice(made), rng.choice(made)
                yield agent, False, "prefer", f"{more} over {less}", (kind, less, more)
            elif kind == "item" and self.items:
                less, more = rng.sample(list(self.items), 2)
                yield agent, derived, "prefer", f"{more} over {less}", (kind, less, more)
            elif kind in ("item", "value") and self.others:
                issue = rng.choice(list(self.others))
                less, more = rng.sample(self.others[issue], 2)
                text = f"{{{issue}: {more}}} over {{{issue}: {less}}}"
                yield agent, derived, "prefer", text, ("value", issue, less, more)
            elif kind == "limit":
                limit = rng.choice(list(self.domains)), rng.choice(("<=", ">=")), rng.randint(0, 2)
                yield agent, derived, "limit", "{} {} {}".format(*limit), (kind, *limit)
            else:
                made.append(rng.choice(peers if rng.random() < 0.8 else self.outcomes))
                yield agent, False, "propose", str(made[-1]), made[-1]
        deal, (proposer, *rest) = rng.choice(peers), rng.sample(self.agents, len(self.agents))
        yield proposer, False, "propose", str(deal), deal
        yield from ((agent, False, "accept", str(deal), deal) for agent in rest)

    def _units(self, outcome):
        return sum(outcome[item] for item in self.items)

    def arrows(self, agent, kind, *parts):
        if kind == "whole":
            return [parts] if parts[0] != parts[1] else []
        if kind == "value":
            issue, less, more = parts
            return [
                (o, Terms({**o.values, issue: more})) for o in self.outcomes if o[issue] == less
            ]
        (less, more), step = parts, 1 if agent == self.agents[0] else -1
        moved = (
            (o, Terms({**o.values, less: o[less] - step, more: o[more] + step}))
            for o in self.outcomes
        )
        return [arrow for arrow in moved if arrow[1] in self.outcomes]

    def graph(self, agent, statements):
        graph = nx.DiGraph(a for s in statements for a in self.arrows(agent, *s[2:]))
        graph.add_nodes_from(self.outcomes)
        return graph


def beyond(outcome, issue, sign, bound):
    return outcome[issue] > bound if sign == "<=" else outcome[issue] < bound


class Speaker:
    def __init__(self, world, agent):
        self.world, self.agent = world, agent
        self.standing, self.limits, self.offers = [], {}, set()

    def hear(self, time, derived, act, content):
        """Whether the move is inconsistent, and whether it is insincere."""
        world, agent = self.world, self.agent
        if act == "limit":
            _, issue, sign, bound = content
            old, lenient = self.limits.get((issue, sign), (bound, True))
            self.limits[issue, sign] = bound, derived
            looser = beyond({issue: bound}, issue, sign, old) and not lenient
            past = (o for o in world.outcomes if beyond(o, issue, sign, bound))
            bluff = any(world.worth(agent, o) > 6 for o in past)
            return looser and not derived, bluff and not derived
        new, crossed = [(time, derived, *content)] if act == "prefer" else [], False
        if act != "prefer":
            for side, (bound, lenient) in list(self.limits.items()):
                if beyond(content, *side, bound):
                    del self.limits[side]
                    crossed |= not lenient
        if act == "propose" and world.monotonic:
            new = [(time, False, "whole", content, earlier) for earlier in self.offers]
            self.offers.add(content)
        arrows = [arrow for each in new for arrow in world.arrows(agent, *each[2:])]
        false = any(world.worth(agent, a) > world.worth(agent, b) for a, b in arrows)
        dropped = self._revise([each for each in new if world.arrows(agent, *each[2:])])
        return crossed or dropped, false and not derived

    def _revise(self, new):
        every, self.standing = [*self.standing, *new], []
        if nx.is_directed_acyclic_graph(self.world.graph(self.agent, every)):
            self.standing = every
            return False
        for each in sorted(every, key=lambda each: (each[1], -each[0])):
            if nx.is_directed_acyclic_graph(self.world.graph(self.agent, [*self.standing, each])):
                self.standing.append(each)
        return any(not each[1] and each not in self.standing for each in every)

    def above(self, outcome, times=None):
        """Going by all that stands, or only by what was said at these times."""
        used = [each for each in self.standing if times is None or each[0] in times]
        return nx.descendants(self.world.graph(self.agent, used), outcome)
