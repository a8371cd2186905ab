"""How replaying and checking `prakken-2005` grows with the moves, for each shape of tree."""

import random
from functools import partial
from itertools import count, islice

import trace_semantics as ts
from trace_semantics.argument.relevance import Dispute

from .measure import growth
from .report import page_growth


def chain(size):
    """Each shape is the targets of the attacks at times 3, 4, and so on."""
    return range(2, size)


def bush(size):
    """Every other move attacks the first argument again."""
    return (3 if time % 2 == 0 else time - 1 for time in range(3, size + 1))


def zigzag(size):
    """Two deep branches, and a jump from the tip of one to that of the other every two moves."""
    half = size // 8 * 2
    yield from (3 if time == half else time - 1 for time in range(3, 2 * half))
    tips = [half - 1, 2 * half - 1]
    for turn, time in enumerate(count(tips[1] + 1, 2)):
        yield from (tips[turn % 2], time)
        tips[turn % 2] = time + 1


def backtrack(size):
    """Down to half the moves, then back up with a side branch at each step, then down again."""
    depth = size // 4 * 2 - 1
    yield from range(2, depth)
    times = count(depth + 1, 2)
    for target in [*range(depth, 2, -8), *range(3, depth, 2)]:
        yield from (target, next(times))


def wander(size):
    """Random legal play: a relevant target near the tip, or now and then any of them."""
    rng, tree = random.Random(size), Dispute.about(1).attacked(1, 2)
    for time in count(3):
        near = islice(tree.targets(), None if rng.random() < 0.1 else 2)
        yield (target := rng.choice([t for t in near if t != 1]))
        tree = tree.attacked(target, time)


def dialogue(shape, size):
    """Each argument contradicts a premise of its target, or answers the one challenge."""
    lines = ["protocol: prakken-2005", "P: claim a2", "O [1]: why a2"]
    for time, target in zip(range(3, size + 1), shape(size), strict=False):
        conclusion = "a2" if target == 2 else f"~a{target}"
        argument = f"{conclusion} since a{time}, a{time} => {conclusion}"
        lines.append(f"{'OP'[time % 2]} [{target}]: {argument}")
    transcript = ts.loads("\n".join(lines))
    assert len(transcript.moves) == size
    return transcript


def judge(transcript):
    assert ts.check(transcript).to_json()["checks"]["legal"] == "holds"


def trees(_):
    for shape in (chain, bush, zigzag, backtrack, wander):
        what = f"`check` on a {shape.__name__}"
        yield growth(what, lambda n, shape=shape: partial(judge, dialogue(shape, n)), 10_000)


def tree_page(scratch):
    return page_growth(scratch, partial(dialogue, wander), "replies")


BENCHMARKS = (trees, tree_page)
