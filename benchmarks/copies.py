"""How copying and pickling a monitor grow with the moves that it has heard."""

import copy
import pickle
from functools import cache, partial

import trace_semantics as ts

from .guard import message
from .measure import growth
from .monitor import SETUP, wavering
from .norms import many_proposals


@cache
def offers(size):
    monitor = ts.Monitor(SETUP, protocol="monotonic")
    for n in range(size):
        monitor.push(*wavering(n))
    return monitor


@cache
def prose(size):
    monitor = ts.Monitor(SETUP, agent="buyer", protocol="alternating")
    for n in range(size):
        monitor.hear(*message(n))
    return monitor


@cache
def brc(size):
    return ts.Monitor(many_proposals(size))


def pickled(monitor):
    return pickle.loads(pickle.dumps(monitor))


def _job(copied, made, size):
    return partial(copied, made(size))


def copies(_):
    for what, made in ("offers", offers), ("prose, on one side", prose), ("`brc`", brc):
        for how, copied in ("copy", copy.copy), ("deepcopy", copy.deepcopy), ("pickle", pickled):
            yield growth(f"`{how}` of a monitor of {what}", partial(_job, copied, made), 5000)
        made.cache_clear()


BENCHMARKS = (copies,)
