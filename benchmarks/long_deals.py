"""`check` as a negotiation grows: in offers, in changes of mind, and in agents."""

import random
from functools import partial

import trace_semantics as ts

from .measure import TRACESEM, Figure, against, best_times, peak_megabytes, run
from .release import first_release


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
    for count in (20_000, 2000):
        (scratch / f"{count}.dlg").write_text(offers(count))
    command = *TRACESEM, "check", scratch / "20000.dlg"
    long, short, first = best_times(
        partial(run, *command),
        partial(run, *TRACESEM, "check", scratch / "2000.dlg"),
        partial(run, *first_release(scratch), "check", scratch / "20000.dlg"),
    )
    what = "`check`: 20,000 offers"
    yield Figure(
        f"{what}, speed-up on the first release", first / long, "×", against(long, first), 3
    )
    yield Figure(f"{what} over 2,000", long / short, "×", against(long, short), most=15)
    yield Figure(f"{what}, memory", peak_megabytes(*command), " MB", "", most=300)


def wavering(count, reach, own=True):
    """Half are offers, and half `prefer`s among the last few. A tenth reverse an earlier one."""
    rng, lines = random.Random(1), ["protocol: monotonic", "agents: ann, bob"]
    made, said = {"ann": [], "bob": []}, {"ann": [], "bob": []}
    if not own:
        made["bob"] = made["ann"]
    for now in range(count):
        agent = rng.choice(("ann", "bob"))
        if len(made[agent]) < 2 or rng.random() < 0.5:
            made[agent].append(now)
            lines.append(f"{agent}: propose p{now}")
            continue
        if said[agent] and rng.random() < 0.1:
            less, more = rng.choice(said[agent][-reach:])
        else:
            more, less = sorted(rng.sample(made[agent][-reach:], 2))
            said[agent].append((more, less))
        lines.append(f"{agent}: prefer p{more} over p{less}")
    return "\n".join(lines)


def crowd(agents, moves, valued):
    """All take turns to make and accept offers, and at last all accept one."""
    rng, names = random.Random(1), [f"a{n}" for n in range(agents)]
    lines = [f"agents: {', '.join(names)}", "issue x: 0..9999", "issue y: 0..9999"]
    for name in names if valued else ():
        lines.append(f"utility {name}: {rng.randint(1, 9)} * x - {rng.randint(1, 9)} * y")
        lines.append(f"no-deal {name}: -99999")
    for now in range(moves - agents):
        terms = f"{{x: {rng.randrange(9999)}, y: {rng.randrange(9999)}}}"
        lines.append(f"{names[now % agents]}: {'accept' if now % 3 else f'propose {terms}'}")
    lines.append("a0: propose {x: 5000, y: 5000}")
    return "\n".join([*lines, *(f"{name}: accept" for name in names[1:])])


def checked(text):
    result = ts.check(ts.loads(text))
    assert result.checks["legal"] == "holds"


def tenfold(what, short, long):
    """In one process, so that no start-up flatters the ratio."""
    short, long = best_times(partial(checked, short), partial(checked, long), rounds=5)
    return Figure(f"Read and `check`: {what}", long / short, "×", against(long, short), most=15)


def reversals(_):
    for which, *how in (
        ("one of the last 20", 20, True),
        ("any earlier one", 4000, True),
        ("any earlier one, about anyone's offers", 4000, False),
    ):
        what = f"4,000 moves over 400, a tenth of the `prefer`s reversing {which}"
        yield tenfold(what, wavering(400, *how), wavering(4000, *how))


def agents(_):
    for valued in False, True:
        what = f"200 agents over 20, {'with' if valued else 'without'} utilities"
        long = crowd(200, 2000, valued)
        yield tenfold(f"{what}, 2,000 moves", crowd(20, 2000, valued), long)
        yield tenfold(f"{what}, 10 moves each", crowd(20, 200, valued), long)


BENCHMARKS = (scaling, reversals, agents)
