"""Who can force a win agrees with plain minimax, and the strategies that are shown do win."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from math import inf
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.api.explore import winning_strategy
from trace_semantics.dialogue import Outcome, Searchable
from trace_semantics.searching.explore import state_space
from trace_semantics.searching.winning import strategies, winners
from trace_semantics.viewing.strategy import MOST_BRANCHES, MOST_MOVES, strategy_graph

HEAD = "protocol: prakken-2005\nagents: paul, olga\n"
SAFE = HEAD + "argument paul: safe since airbag\npaul: claim safe\n"
LONG = HEAD + "".join(f"argument paul: p{n} since p{n + 1}\n" for n in range(4)) + "paul: claim p0"


@dataclass(frozen=True)
class Board(Searchable):
    """Any graph as a game: `arrows[n]` has the (speaker, target) of each move at n."""

    arrows: tuple = ()
    won: tuple = ()
    agents = ("a", "b", "c")

    def start(self, absent=()):
        return 0

    def moves(self, state, time):
        return [ts.Move(time, speaker, "go", to) for speaker, to in self.arrows[state]]

    def step(self, state, move):
        return move.content, ()

    def close(self, state, time):
        return Outcome("won", time, "over", {"winners": self.won[state]}), ()


def board(seed):
    chance = Random(seed)
    size = chance.randint(2, 8)

    def arrows(n):
        movers = chance.sample(["a", "b", "c", None], chance.choice([1, 1, 2]))
        targets = [to for to in range(size) if to > n or chance.random() < 0.15]
        count = chance.randint(0 if n else 1, 3) if targets else 0
        return tuple((chance.choice(movers), chance.choice(targets)) for _ in range(count))

    won = [chance.choice([(), ("a",), ("a",), ("b",), ("b",), ("a", "b")]) for _ in range(size)]
    return Board(None, arrows=tuple(map(arrows, range(size))), won=tuple(won))


def minimax(game, agent, state, time, ahead):
    """In how few moves the agent forces a win, over dialogues and with no positions merged."""
    moves = list(game.moves(state, time + 1))
    if not moves:
        return 0 if agent in winners(game.close(state, time)[0]) else inf
    if not ahead:
        return inf
    own, others = [], []
    for move in moves:
        value = minimax(game, agent, game.step(state, move)[0], time + 1, ahead - 1)
        (own if move.speaker == agent else others).append(value)
    return 1 + max([min(own, default=0), *others])


def longest_play(strategy, state, time):
    """Follow the strategy against every reply, requiring a move wherever it may move, and a win."""
    game, agent = strategy.game, strategy.agent
    legal, moves = list(game.moves(state, time + 1)), strategy.moves(state, time)
    if not legal:
        assert agent in winners(game.close(state, time)[0])
        return 0
    assert [m for m in moves if m.speaker != agent] == [m for m in legal if m.speaker != agent]
    assert sum(m.speaker == agent for m in moves) == any(m.speaker == agent for m in legal)
    return 1 + max(longest_play(strategy, game.step(state, m)[0], time + 1) for m in moves)


def solved(game, depth=None):
    return strategies(game, state_space(game, 0, 0, depth=depth, with_speakers=True))


def test_random_graphs_agree_with_minimax():
    seen = Counter()
    for game in map(board, range(400)):
        found = solved(game)
        for agent, strategy in found.items():
            value = minimax(game, agent, 0, 0, len(game.arrows))
            assert (strategy.wins, strategy.within.get(0, inf)) == (value < inf, value)
            assert not strategy.wins or longest_play(strategy, 0, 0) == value
        seen[found["a"].wins, found["b"].wins] += 1
        seen["endless"] += not found["a"].space.always_ends
    assert len(seen) == 5 and min(seen.values()) >= 20


def test_a_verdict_at_any_depth_is_the_true_one():
    seen = Counter()
    for game in map(board, range(400)):
        whole = solved(game)
        for depth in range(4):
            for agent, strategy in solved(game, depth).items():
                assert strategy.wins in (None, whole[agent].wins)
                assert strategy.wins or whole[agent].within.get(0, inf) > depth
                seen[strategy.wins] += strategy.space.always_ends is None
    assert min(seen[True], seen[False], seen[None]) >= 10


@pytest.mark.parametrize(
    ("first", "wins"),
    [
        ((("a", 0), ("a", 1)), True),  # it need not go round
        ((("b", 0), ("b", 1)), False),  # the other may, for ever
        ((("a", 1), ("b", 2)), False),  # the other may get in first
        ((("a", 2), ("b", 1)), False),  # and may also keep silent
        ((("a", 1), ("a", 1), ("b", 2)), False),  # two good moves do not make up for that
    ],
)
def test_cycles_and_shared_turns(first, wins):
    game = Board(None, arrows=(first, (), ()), won=((), ("a",), ()))
    assert solved(game)["a"].wins is wins


def test_a_long_game_needs_no_recursion():
    arrows = (*((("ab"[n % 2], n + 1),) for n in range(20_000)), ())
    assert solved(Board(None, arrows=arrows, won=(("a",),) * 20_001))["a"].within[0] == 20_000


def dispute(seed):
    """Some arguments, and a few random moves, so that either side may be ahead."""
    chance, text = Random(seed), HEAD + "argument paul: p since q\n"
    for agent in chance.choices(["paul", "olga"], k=chance.randint(0, 2)):
        text += (
            f"argument {agent}: {chance.choice(['~p', '~q', 'q'])} since {chance.choice('rs')}\n"
        )
    return ts.play(ts.loads(text), seed=seed, depth=chance.randint(0, 4))


def test_disputes_agree_with_minimax():
    seen = Counter()
    for transcript in map(dispute, range(40)):
        found = ts.explore(transcript, depth=6)
        start = found.trace.state(), transcript.end
        for row in found.to_json()["strategies"]:
            agent = row["agent"]
            value = minimax(found.trace.protocol.game, agent, *start, 6)
            assert row["within"] == (None if value == inf else value)
            assert found.can_force_win[agent] is row["can_force_win"]
            if row["can_force_win"]:
                assert longest_play(winning_strategy(found, agent), *start) == value
        seen[tuple(found.can_force_win.values())] += 1
    assert seen[True, False] and seen[False, True] and seen[False, False]


def test_the_winning_move_beats_random_play():
    start = ts.loads(LONG)
    found = ts.explore(start)
    for seed in range(5):
        dialogue = start
        while (longer := ts.play(dialogue, seed=seed, depth=1)).end > dialogue.end:
            move = found.winning_move("olga", dialogue) or longer.moves[-1]
            dialogue = replace(dialogue, moves=(*dialogue.moves, move))
        assert ts.check(dialogue).outcome.summary == "olga won"
    assert found.winning_move("paul") is None


def test_an_auction_can_be_won_only_once_the_rival_has_gone():
    text = "protocol: bids\nagents: a, b\nproposals: {price: 1}, {price: 2}\n"
    assert ts.explore(ts.loads(text)).can_force_win == {"a": False, "b": False}
    assert ts.explore(ts.loads(text + "b: withdraw")).can_force_win == {"a": True, "b": False}


def test_a_large_strategy_is_cut_and_says_so():
    found = ts.explore(ts.loads(LONG))
    graph = strategy_graph(found.trace, winning_strategy(found, "olga"))
    nodes, edges = graph.panels[0].nodes, graph.panels[0].edges
    assert len(nodes) <= MOST_MOVES + 1 and "Shortened" in graph.note
    assert len(nodes) - len({edge.source for edge in edges}) == MOST_BRANCHES
    assert any("not shown" in node.detail for node in nodes)
    last = found.trace.transcript.end + winning_strategy(found, "olga").within[0]
    assert any(node.label.startswith(f"{last}.") for node in nodes)  # the best defence is kept


@pytest.fixture
def safe(tmp_path):
    (path := tmp_path / "safe.dlg").write_text(SAFE)
    return path


def test_the_command_tells_the_verdicts(run, safe):
    told = run("explore", safe, "--strategy", "olga").output
    assert "paul cannot." in told and "4. olga [3]: why airbag" in told
    assert "olga can, within 5 moves, starting with `olga [1]: why safe`." in told
    assert "Whether olga can lies beyond this depth." in run("explore", safe, "--depth", 1).output
    plain = "dialogues/car-insurance-start.dlg"
    assert "force" not in run("explore", plain).output
    assert json.loads(run("explore", plain, "--json").stdout)["strategies"] == []


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "dot", "tex", "tikz"])
def test_every_picture_format(run, safe, suffix):
    picture = safe.with_suffix(f".{suffix}")
    assert run("explore", safe, "--strategy", "olga", "-o", picture).exit_code == 0
    mark = {"png": b"PNG", "pdf": b"%PDF"}.get(suffix, b"airbag")
    assert mark in picture.read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["paul"], "paul cannot force a win"),
        (["olag"], "there is no agent olag"),
        (["olga", "--depth", 1], "lies beyond this depth"),
        (["olga", "--limit", 3], "more states than the limit"),
    ],
)
def test_no_picture_without_a_proven_win(run, safe, flags, message):
    result = run("explore", safe, "-o", picture := safe.with_suffix(".dot"), "--strategy", *flags)
    assert result.exit_code == 2 and message in result.output and not picture.exists()


def test_a_game_without_winners_has_no_strategy(run):
    result = run("explore", "dialogues/paul-and-olga-pwa.dlg", "--strategy", "paul")
    assert result.exit_code == 2 and "nobody wins or loses under pwa" in result.output
