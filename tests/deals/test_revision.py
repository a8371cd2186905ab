"""Long runs of changes of mind, against TS8 read literally."""

from random import Random

import networkx
import pytest

from trace_semantics.deals.stores.statements import Statements


def sifted(statements):
    """Keep each, newest first, unless those already kept imply its reverse."""
    graph, kept = networkx.DiGraph(), set()
    for time, less, more in sorted(statements, reverse=True):
        graph.add_nodes_from((less, more))
        if not networkx.has_path(graph, more, less):
            graph.add_edge(less, more)
            kept.add((time, less, more))
    return kept


@pytest.mark.parametrize("offering", [0, 0.1, 0.5])
@pytest.mark.parametrize("seed", range(8))
def test_what_stands_after_each_move_and_each_try(seed, offering):
    rng, record, standing, offered = Random(seed), Statements(), set(), set()
    names = "abcdefghijklmn"[: rng.randint(4, 14)]
    for time in range(1, 120):
        less, more = rng.sample(names, 2)
        keep, offer = rng.random() < 0.7, rng.random() < offering
        if offer:
            new = {(time, less, earlier) for earlier in offered - {less}}
            reversal = record.propose(time, less, keep=keep)
        else:
            new = {(time, less, more)}
            reversal = record.prefer(time, less, more, keep=keep)
        dropped = standing - (kept := sifted(standing | new))
        assert (reversal and reversal.dropped.time) == (max(dropped)[0] if dropped else None)
        if keep:
            standing, offered = kept, offered | {less} if offer else offered
        assert {(s.time, s.less, s.more) for s in record} == standing
