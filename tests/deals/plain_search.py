"""The search with no short cuts: each profile is declared, and each dialogue replayed under it."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import trace_semantics as ts
from trace_semantics.deals.theorems import cases
from trace_semantics.deals.utility.private import Private

MANUAL = (Path(__file__).parents[2] / "docs" / "theorems.md").read_text(encoding="utf-8")


def traces(protocol, bounds):
    agents = protocol.agents or cases.AGENTS[: bounds.agents]
    proposals = cases.PROPOSALS[: bounds.proposals]
    seated = protocol.speaking(replace(protocol.language, agents=agents))
    for profile in product(cases.orders(proposals, bounds.futures), repeat=len(agents)):
        privates = {a: Private(a, (order,)) for a, order in zip(agents, profile, strict=True)}
        game = seated.game.declaring(privates=privates, proposals=proposals)
        rules = replace(protocol, game=game)
        waiting = [()]
        while waiting:
            trace = ts.replay(ts.Transcript(rules, moves := waiting.pop()))
            yield trace
            if len(moves) < bounds.moves:
                waiting += [(*moves, m) for m in game.moves(trace.state(), len(moves) + 1)]


def plain_search(protocol, bounds, claims):
    """For each claim: the cases, those that met it, those that failed, and their fewest moves."""
    count, met, lengths = 0, [0] * len(claims), [[] for _ in claims]
    for trace in traces(protocol, bounds):
        count += 1
        known = {}

        def holds(condition, trace=trace, known=known):
            if condition not in known:
                known[condition] = condition(trace)
            return known[condition]

        for index, (given, conclusion) in enumerate(claims):
            if all(map(holds, given)):
                met[index] += 1
                lengths[index] += [] if holds(conclusion) else [len(trace.steps)]
    return [(count, m, len(f), min(f, default=None)) for m, f in zip(met, lengths, strict=True)]


def counts(found):
    shortest = found.counterexample and len(found.counterexample.moves)
    return found.cases, found.met, found.failed, shortest


def documented(*, as_printed):
    """The manual's table: for each claim, its bounds, cases, cases met and fewest moves."""
    table = {}
    for name, bounds, rest in re.findall(r"^\| `(\S+)` \| (\d, .*?) \| (.*) \|$", MANUAL, re.M):
        count, *cells = (int(re.sub(r"\D", "", cell) or 0) or None for cell in rest.split("|"))
        table[name] = tuple(map(int, bounds.split(","))), count, *cells[2 * as_printed :][:2]
    return table
