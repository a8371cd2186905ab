"""How copying and pickling a monitor grow with the moves that it has heard, in every family."""

import copy
import pickle
from functools import cache, partial

import trace_semantics as ts

from . import actions, norms, persuasion, theories, together
from .guard import message
from .measure import growth
from .monitor import SETUP, wavering


def offers(size):
    monitor = ts.Monitor(SETUP, protocol="monotonic")
    for n in range(size):
        monitor.push(*wavering(n))
    return monitor


def prose(size):
    monitor = ts.Monitor(SETUP, agent="buyer", protocol="alternating")
    for n in range(size):
        monitor.hear(*message(n))
    return monitor


def _scripted(opening, turn):
    """`turn` is two moves, about the numbers `n` and `next`."""

    def monitor(size):
        turns = (turn.format(n=n, next=n + 1) for n in range(size // 2))
        return ts.Monitor("\n".join([f"protocol: {opening}", *turns]))

    return monitor


def _after(dialogue):
    return lambda size: ts.Monitor(dialogue(size))


MONITORS = {
    "offers": offers,
    "prose": prose,
    "beliefs": _after(theories.observed),
    "discussion": _after(theories.discussion),
    "persuasion": _scripted("persuasion\na: claim p0", "b: why p{n}\na: p{n} since p{next}"),
    "prakken-2005": _after(partial(persuasion.dialogue, persuasion.chain)),
    "brc": _after(norms.many_proposals),
    "kok": _after(norms.deep_tree),
    "mhp": _scripted(
        "mhp\na: open_dialogue q\nb: enter_dialogue", "a: assert fact f{n}\nb: assert fact g{n}"
    ),
    "actions": _after(partial(actions.deliberation, actions.conceding)),
    "episodes": _after(partial(together.text, together.episodes)),
}


def pickled(monitor):
    return pickle.loads(pickle.dumps(monitor))


def _job(copied, made, size):
    return partial(copied, made(size))


def copies(_):
    for what, made in MONITORS.items():
        made = cache(made)
        for how, copied in ("copy", copy.copy), ("deepcopy", copy.deepcopy), ("pickle", pickled):
            yield growth(f"`{how}` of a monitor, {what}", partial(_job, copied, made), 2000)


BENCHMARKS = (copies,)
