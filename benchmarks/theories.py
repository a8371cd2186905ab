"""How keeping public theories grows with the moves."""

import random
from functools import partial

import trace_semantics as ts

from .measure import growth


def discussion(size):
    """Claims, rules, arguments, concessions and retractions, over ever more terms."""
    rng, lines, said = random.Random(size), ["protocol: discussion"], [("a", "p0")]
    for time in range(size):
        agent = rng.choice("abc")
        p, q = (f"{rng.choice(('', '~'))}p{max(0, time // 4 - rng.randrange(9))}" for _ in "pq")
        if rng.random() < 0.25:
            lines.append("{}: retract {}".format(*rng.choice(said)))
            continue
        said.append((agent, formula := rng.choice((p, f"{p} -> {q}", f"{p} & {q}"))))
        forms = f"claim {formula}", f"concede {formula}", f"{formula} since {q}", f"why {p}"
        lines.append(f"{agent}: {rng.choice(forms)}")
    return ts.loads("\n".join(lines))


def observed(size):
    lines = ["protocol: agree-to-disagree", "observed: yes"]
    for n in range(size // 5):
        lines += [f"a: offer p({n}):t", f"b: deny p({n}):t", f"b: offer p({n}):f"]
        lines += [f"a: deny p({n}):f", f"a: disagree p({n})"]
    return ts.loads("\n".join(lines))


def judge(transcript):
    assert ts.check(transcript).to_json()["disputes"]


def push(transcript):
    monitor = ts.Monitor("protocol: discussion\nagents: a, b, c")
    for move in transcript.moves:
        monitor.push(move.speaker, move.act, str(move.content))


def public_theories(_):
    for job, shape in (judge, discussion), (push, discussion), (judge, observed):
        what = f"`{'check' if job is judge else 'push'}`, {shape.__name__}"
        yield growth(what, lambda n, job=job, shape=shape: partial(job, shape(n)), 10_000)


BENCHMARKS = (public_theories,)
