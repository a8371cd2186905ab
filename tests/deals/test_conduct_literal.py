"""The conduct checks agree with their definitions, tried by brute force, and live with batch."""

from collections import Counter
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.deals.checks import shelf
from trace_semantics.dialogue import Move, Referee

PROTOCOLS = ("general", "monotonic", "latest-offer", "alternating")
PROTOCOLS += ("zeuthen", "dutch", "english", "bids")
PRICES = range(9)
NAMES = ("no-overbid", "no-backtrack", "no-regret", "discreet")
UTILITIES = {
    "price - 3": lambda p, t: p - 3,
    "6 - price": lambda p, t: 6 - p,
    "2 - abs(price - 4)": lambda p, t: 2 - abs(p - 4),
    "(price - 3) * (9 - t)": lambda p, t: (p - 3) * (9 - t),
    "(5 - price) * (t - 1) + t": lambda p, t: (5 - p) * (t - 1) + t,
    "4 - abs(price - t / 2)": lambda p, t: 4 - abs(p - t / 2),
}


def mind(random, agent):
    """An agent's declarations, and its worth for a price or for no deal (`None`), if it has one."""
    kind = random.random()
    if kind < 0.15:
        return "", None
    if kind < 0.35:
        ranked = random.sample([*PRICES, None], random.randint(7, 10))
        chain = " < ".join("no-deal" if p is None else f"{{price: {p}}}" for p in ranked)
        return f"private {agent}: {chain}\n", lambda p, t: ranked.index(p) if p in ranked else None
    text, floor = random.choice(list(UTILITIES)), random.choice([0, 0, 0, 1, None])
    lines = f"utility {agent}: {text}\n" + f"no-deal {agent}: {floor}\n" * (floor is not None)
    return lines, lambda p, t: floor if p is None else UTILITIES[text](p, t)


def dialogue(random, protocol):
    count = 2 if protocol == "zeuthen" else random.choice([2, 2, 3, 4])
    agents = ["seller", "ann", "bob", "cat"][:count]
    setup = f"protocol: {protocol}\nagents: {', '.join(agents)}\nissue price: 0..8\n"
    if protocol in PROTOCOLS[:4] and count > 2:
        setup += random.choice(["", "vote: majority\n", "vote: 2\n", "vote: 2\nveto: ann\n"])
    minds = {agent: mind(random, agent) for agent in agents}
    setup += "".join(lines for lines, _ in minds.values())
    game = ts.loads(setup).protocol.game
    late = agents[2:][: random.random() < 0.3]
    state, moves = game.start(late), []
    acts = ["propose"] * 14 + ["accept", "reject"] * 3 + ["limit", "say", "withdraw", "prefer"]
    for _ in range(random.randint(10, 90)):
        agent, act = random.choice(agents), random.choice(acts + ["enter"] * 3 * len(late))
        offers = [ts.Terms({"price": random.choice(PRICES)}) for _ in range(2)]
        if act == "enter":
            agent = late[0]
        bound = "price", random.choice(["<=", ">="]), random.choice([*PRICES, 2.5, 9])
        answer = random.choice([None, offers[0]])
        contents = {"propose": offers[0], "accept": answer, "reject": answer, "limit": bound}
        said = agent, act, {**contents, "prefer": tuple(offers)}.get(act)
        move = Move(len(moves) + 1, *said)
        after, breaches = (state, ()) if act == "limit" else game.step(state, move)
        if random.random() < (0.1 if breaches else 0.3 if after.ending else 1):
            state = after
            moves.append(said)
    if late and not any(act == "enter" for _, act, _ in moves):
        moves.append((late[0], "enter", None))
    moves += [(None, "end", None)] * (random.random() < 0.15)
    return ts.build(moves, setup), {agent: worth for agent, (_, worth) in minds.items()}


def some(truths):
    truths = list(truths)
    return True if True in truths else None if None in truths else False


def both(*truths):
    return False if False in truths else None if None in truths else True


def literal(trace, minds):
    """For each check, whether each agent fails it at each time: true, false or unknown."""
    game, truths = trace.protocol.game, {name: {} for name in NAMES}

    def above(agent, a, b, t):
        x, y = (minds[agent] and minds[agent](p, t) for p in (a, b))
        return False if a == b else None if None in (x, y) else x > y

    def takeable(state, agent):
        for proposal, standing in state.made.items() if not state.ending else ():
            after, breaches = game.step(state, Move(999, agent, "accept", proposal))
            makers = [state.table.agent] if game.name == "bids" and state.table else None
            anothers = set(makers or dict(standing.proposers)) - {agent}
            if anothers and not breaches and after.ending:
                yield proposal["price"]

    legal = [step for step in trace.steps if not step.breaches]
    for n, (move, before, _, _) in enumerate(legal):
        agent, t = move.speaker, move.time
        if move.act == "limit":
            beyond = [p for p in PRICES if move.content.excludes(p)]
            within = [p for p in PRICES if p not in beyond]
            truths["discreet"][agent, t] = False
            if beyond and within:
                at = max(within) if move.content.sign == "<=" else min(within)
                faults = some(above(agent, p, None, t) for p in beyond), above(agent, None, at, t)
                truths["discreet"][agent, t] = both(*(f if f is None else not f for f in faults))
        if move.act != "propose":
            continue
        new, offers = move.content["price"], set(takeable(before, agent))
        for last in [s for s in legal[:n] if s.move.act not in ("say", "limit", "prefer")][-1:]:
            if (last.move.speaker, last.move.act) == (agent, "reject"):
                rejected = last.move.content or last.before.latest_by_other(agent).proposal
                offers |= {rejected["price"]} & set(takeable(last.before, agent))
        if offers:
            truths["no-overbid"][agent, t] = some(above(agent, p, new, t) for p in offers)
        own = [s.move for s in legal[:n] if (s.move.speaker, s.move.act) == (agent, "propose")]
        if own and (others := set(before.present) - {agent}):
            old = own[-1].content["price"]
            losses = (minds[other] is None or above(other, old, new, t) for other in others)
            truths["no-backtrack"][agent, t] = both(above(agent, new, old, t), some(losses))
    ending = game.ending(trace.state(), trace.transcript.end)
    for agent in minds if ending and trace.step_at(ending.time).move.act != "end" else ():
        got = ending.deal["price"] if agent in ending.parties else None
        if offers := {p for step in legal for p in takeable(step.after, agent)}:
            regrets = (above(agent, p, got, ending.time) for p in offers)
            truths["no-regret"][agent, ending.time] = some(regrets)
    applies = {
        "no-backtrack": game.name not in ("english", "bids"),
        "no-regret": ending,
        "discreet": any(step.move.act == "limit" for step in trace.steps),
    }
    return {name: each for name, each in truths.items() if applies.get(name, True)}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_verdicts_are_those_of_the_definitions(protocol, monkeypatch):
    failures = Counter()
    for seed in range(120):
        monkeypatch.setattr(shelf, "FEW", seed % 3)
        transcript, minds = dialogue(Random(f"{protocol}{seed}"), protocol)
        result = ts.check(transcript)
        ours = {check.name: check for check in result.details if check.name in NAMES}
        expected = literal(result.trace, minds)
        assert ours.keys() == expected.keys(), seed
        for name, truths in expected.items():
            found = ours[name].findings
            failed = {(f.agent, f.time) for f in found if f.verdict == "fails"}
            assert failed == {at for at, truth in truths.items() if truth}, (seed, name)
            doubted = {f.agent for f in found if f.verdict == "unknown"}
            assert doubted == {at[0] for at, truth in truths.items() if truth is None}, (seed, name)
            assert set(ours[name].judged) == {agent for agent, _ in truths}, (seed, name)
            failures[name] += len(failed)
    assert failures["discreet"] and (failures["no-regret"] or protocol == "english")


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_trying_a_move_finds_what_making_it_does_and_changes_nothing(protocol):
    for seed in range(25):
        random = Random(f"live {protocol}{seed}")
        result = ts.check(dialogue(random, protocol)[0])
        trace = result.trace
        checks = [check for check in trace.protocol.family.checks if check.conduct]
        referee = Referee(trace.protocol, checks)
        for step in trace.steps:
            other = random.choice(trace.steps).move._replace(time=step.move.time)
            after, breaches = trace.protocol.game.step(step.before, other)
            referee.hear(step._replace(move=other, after=after, breaches=breaches), keep=False)
            assert referee.hear(step, keep=False) == referee.hear(step)
        live = [judgement for each in referee.observers if (judgement := each.close(trace))]
        assert live == [check for check in result.details if check.name in NAMES]
