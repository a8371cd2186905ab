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

from .measure import ROOT, TRACESEM, Figure, against, best_times, run


def reversals_in(trace):
    return sum(1 for agent in trace.transcript.agents for _ in reversals(trace, agent))


def our_reversals(transcript):
    return reversals_in(ts.replay(transcript))


def networkx_reversals(transcript):
    """Keep each agent's statements as edges, and ask `has_path` before adding one."""
    graphs = {agent: networkx.DiGraph() for agent in transcript.agents}
    monotonic, latest, found = transcript.protocol.game.monotonic, {}, 0
    for move in transcript.moves:
        graph = graphs[move.speaker]
        if move.act == "prefer":
            less, more = move.content
        else:
            # The arrow to the latest offer is enough: paths supply the rest.
            less, more = move.content, latest.get(move.speaker)
            if monotonic:
                latest[move.speaker] = less
            if more is None:
                continue
        if less in graph and more in graph and networkx.has_path(graph, more, less):
            found += 1
        else:
            graph.add_edge(less, more)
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
        ours, theirs, alone = best_times(*jobs, partial(reversals_in, ts.replay(transcript)))
        detail = f"{against(ours, theirs)}; the reversals alone, {theirs / alone:.2f}×"
        yield Figure(
            f"Replay of {what}: speed-up on `has_path`", theirs / ours, "×", detail, target
        )


def additive(issues, parties=2, opposed=False):
    """Random tables over issues of ten options, and a deal that is best for all together.

    If `opposed`, the second party loses nearly what the first gains, so few outcomes are beaten.
    """
    rng, agents = random.Random(1), "abcd"[:parties]
    tables = [[[rng.randrange(1000) for _ in range(10)] for _ in range(issues)] for _ in agents]
    if opposed:
        tables[1] = [[1000 - worth + rng.randrange(50) for worth in row] for row in tables[0]]
    lines = [f"issue i{issue}: 0..9" for issue in range(issues)]
    for agent, rows in zip(agents, tables, strict=True):
        parts = (f"i{issue}{dict(enumerate(row))}" for issue, row in enumerate(rows))
        lines.append(f"utility {agent}: {' + '.join(parts)}")
    totals = (list(map(sum, zip(*rows, strict=True))) for rows in zip(*tables, strict=True))
    deal = {f"i{issue}": total.index(max(total)) for issue, total in enumerate(totals)}
    moves = [("a", "propose", deal), *((agent, "accept") for agent in agents[1:])]
    trace = ts.replay(ts.build(moves, "\n".join(lines)))

    def search():
        shape.cache_clear()
        return pareto_space(trace).verdict

    return tables, tuple(deal.values()), search


def afresh(search):
    """The search with nothing remembered from an earlier one."""
    return lambda: (survey.cache_clear(), space._best.cache_clear(), search())


def pareto(_):
    import negmas

    tables, deal, _ = additive(6)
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
    assert deal in {outcomes[index] for index in found}
    # NegMAS is timed on the easy case alone. The others have far longer frontiers for it to find.
    for case, *how in ("two parties", 2), ("two opposed", 2, True), ("four parties", 4):
        for issues, target in (6, 1000), (12, 1):
            search = additive(issues, *how)[2]
            assert search() == "holds"
            [ours] = best_times(afresh(search), rounds=5)
            what = f"`pareto-space`, {case}, 10^{issues} outcomes: speed-up on NegMAS at 10^6"
            yield Figure(what, theirs / ours, "×", against(ours, theirs), target)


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


BENCHMARKS = (replay, pareto, programs, startup)
