"""Replay, whole-process checks and the Pareto search."""

import random
import sys
from functools import partial

import networkx

import trace_semantics as ts
from trace_semantics.deals.checks.pareto import pareto_space
from trace_semantics.deals.stores.categories import reversals
from trace_semantics.deals.utility import space
from trace_semantics.deals.utility.shape import shape
from trace_semantics.deals.utility.survey import survey

from .measure import ROOT, TRACESEM, Figure, against, best_times, peak_megabytes, run


def our_reversals(transcript):
    trace = ts.replay(transcript)
    return sum(1 for agent in transcript.agents for _ in reversals(trace, agent))


def networkx_reversals(transcript):
    """Keep each agent's transitive closure up to date, and test each statement against it."""
    closures = {agent: networkx.DiGraph() for agent in transcript.agents}
    latest, found = {}, 0
    for move in transcript.moves:
        closure = closures[move.speaker]
        if move.act == "prefer":
            less, more = move.content
        else:
            # The arrow to the latest offer is enough: the closure supplies the rest.
            less, more = move.content, latest.get(move.speaker)
            closure.add_node(less)
            if transcript.protocol.game.monotonic:
                latest[move.speaker] = less
            if more is None:
                continue
        closure.add_nodes_from((less, more))
        if closure.has_edge(more, less):
            found += 1
        elif not closure.has_edge(less, more):
            highs = [more, *closure.succ[more]]
            lows = [less, *(low for low in closure.pred[less] if not closure.has_edge(low, more))]
            closure.add_edges_from((low, high) for low in lows for high in highs)
    return found


def mixed_moves(count, rng):
    ranks, agents = [], ("ann", "bob")
    for _ in range(count):
        agent = rng.choice(agents)
        if len(ranks) < 2 or rng.random() < 0.25:
            ranks.append({name: rng.random() for name in agents})
            yield agent, "propose", f"p{len(ranks) - 1}"
        else:
            pair = sorted(rng.sample(range(len(ranks)), 2), key=lambda p: ranks[p][agent])
            yield agent, "prefer", [f"p{p}" for p in pair]


def replay(_):
    chain = [("ann", "propose", f"p{n}") for n in range(2000)]
    for what, transcript, target in (
        ("a chain of 2,000 offers", ts.build(chain, "protocol: monotonic\nagents: ann, bob"), 100),
        ("10,000 mixed moves", ts.build(mixed_moves(10_000, random.Random(1))), 2),
    ):
        assert our_reversals(transcript) == networkx_reversals(transcript) == 0
        jobs = (partial(job, transcript) for job in (our_reversals, networkx_reversals))
        ours, theirs = best_times(*jobs)
        detail = against(ours, theirs)
        yield Figure(f"Replay of {what}: speed-up on networkx", theirs / ours, "×", detail, target)


def offers(count):
    """A seller's falling prices, one in five a repeat of a random earlier one."""
    rng, prices = random.Random(1), [100_000]
    for new in range(99_999, 100_000 - count, -1):
        prices.append(rng.choice(prices) if rng.random() < 0.2 else new)
    return "\n".join([
        "protocol: monotonic", "agents: seller, buyer", "issue price: 0..100000",
        "utility seller: price", "utility buyer: 100000 - price",
        "no-deal seller: 0", "no-deal buyer: 0",
        *(f"seller: propose {{price: {price}}}" for price in prices), "buyer: accept",
    ])  # fmt: skip


def scaling(scratch):
    commands = []
    for count in (20_000, 2000):
        (path := scratch / f"{count}.dlg").write_text(offers(count))
        commands.append((*TRACESEM, "check", path))
    long, short = best_times(*(partial(run, *command) for command in commands))
    yield Figure(
        "`check`: 20,000 offers over 2,000", long / short, "×", against(long, short), most=15
    )
    yield Figure(
        "`check`: 20,000 offers, memory", peak_megabytes(*commands[0]), " MB", "", most=300
    )


def additive(issues):
    """Random tables over issues of ten options, and a deal that is best for the two together."""
    rng = random.Random(1)
    tables = [[[rng.randrange(1000) for _ in range(10)] for _ in range(issues)] for _ in "ab"]
    lines = [f"issue i{issue}: 0..9" for issue in range(issues)]
    for agent, rows in zip("ab", tables, strict=True):
        parts = (f"i{issue}{dict(enumerate(row))}" for issue, row in enumerate(rows))
        lines.append(f"utility {agent}: {' + '.join(parts)}")
    deal = {
        f"i{issue}": max(range(10), key=lambda option, a=a, b=b: a[option] + b[option])
        for issue, (a, b) in enumerate(zip(*tables, strict=True))
    }
    trace = ts.replay(ts.build([("a", "propose", deal), ("b", "accept")], "\n".join(lines)))

    def search():
        shape.cache_clear()
        return pareto_space(trace).verdict

    return tables, tuple(deal.values()), search


def afresh(search):
    """The search with nothing remembered from an earlier one."""
    return lambda: (survey.cache_clear(), space._best.cache_clear(), search())


def pareto(_):
    import negmas

    tables, deal, search = additive(6)
    issues = [negmas.make_issue(10, f"i{issue}") for issue in range(6)]
    ufuns = [
        negmas.LinearAdditiveUtilityFunction(
            [dict(enumerate(row)) for row in rows], [1] * 6, issues=issues, reserved_value=0.0
        )
        for rows in tables
    ]
    outcomes = list(negmas.enumerate_issues(issues))
    negmas.pareto_frontier(ufuns, outcomes=outcomes[:100])  # leave out its compilation
    found = []
    [theirs] = best_times(
        lambda: found.extend(negmas.pareto_frontier(ufuns, outcomes)[1]), rounds=1
    )
    huge = additive(12)[2]
    assert search() == huge() == "holds" and deal in {outcomes[index] for index in found}
    ours, larger = best_times(*map(afresh, (search, huge)), rounds=10)
    yield Figure(
        "`pareto-space`, 10^6 outcomes: speed-up on NegMAS",
        theirs / ours,
        "×",
        against(ours, theirs),
        1000,
    )
    yield Figure(
        "`pareto-space`, 10^12 outcomes: speed-up on NegMAS at 10^6",
        theirs / larger,
        "×",
        against(larger, theirs),
        1,
    )


def linear(domain, middle):
    """50 issues and six parties, the last opposed to the rest, with a deal midway on each issue."""
    rng, issues = random.Random(1), [f"x{n}" for n in range(50)]
    slopes = [[rng.randint(-50, 50) for _ in issues] for _ in range(5)]
    slopes.append([rng.randint(-10, 10) - sum(column) for column in zip(*slopes, strict=True)])
    lines = [f"issue {issue}: {domain}" for issue in issues]
    for party, row in enumerate(slopes):
        terms = (f"({slope}) * {issue}" for slope, issue in zip(row, issues, strict=True))
        lines.append(f"utility a{party}: {' + '.join(terms)}")
    deal = ", ".join(f"{issue}: {middle}" for issue in issues)
    return "\n".join([*lines, f"a0: propose {{{deal}}}", *(f"a{n}: accept" for n in range(1, 6))])


def programs(scratch):
    for kind, domain, middle in ("continuous", "0.0..1.0", 0.5), ("integer", "0..100000", 50_000):
        (path := scratch / f"{kind}.dlg").write_text(linear(domain, middle))
        assert ts.check(ts.load(path)).checks["pareto-space"] == "fails"
        [seconds] = best_times(partial(run, *TRACESEM, "check", path), rounds=2)
        yield Figure(f"`check`: 50 {kind} issues, 6 parties", seconds, " s", "", most=5)


def startup(_):
    check = partial(run, *TRACESEM, "check", ROOT / "dialogues" / "dinner.dlg")
    ours, theirs = best_times(
        check, partial(run, sys.executable, "-c", "import networkx"), rounds=20
    )
    yield Figure(
        "`check` on a small file over `import networkx`",
        ours / theirs,
        "×",
        against(ours, theirs),
        most=0.6,
    )


BENCHMARKS = (replay, scaling, pareto, programs, startup)
