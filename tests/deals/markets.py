"""Large linear negotiations, with a deal that is on the frontier, near it or far from it."""

from fractions import Fraction
from random import Random

DOMAINS = {"real": "0.0..1.0", "long": "0..100000", "table": "p, q, r, s"}


def linear(seed, kinds, issues=50, parties=6, deal="middle", form="{}"):
    """The text, and a function from an outcome to each party's gain over the deal."""
    rng, agents = Random(seed), [f"a{n}" for n in range(parties)]
    kind = {f"x{n}": kinds[n % len(kinds)] for n in range(issues)}
    options = {"real": (0, 1), "long": (0, 100_000), "table": "pqrs"}
    worth = [
        {
            k: {v: rng.randint(-50, 50) for v in "pqrs"}
            if kind[k] == "table"
            else rng.randint(-50, 50)
            for k in kind
        }
        for _ in agents
    ]
    # The last party wants roughly what the others do not, so that floors bind.
    for k, own in worth[-1].items():
        if kind[k] == "table":
            own.update({v: own[v] // 5 - sum(w[k][v] for w in worth[:-1]) for v in own})
        else:
            worth[-1][k] = own // 5 - sum(w[k] for w in worth[:-1])
    unit = {k: 100_000 if kind[k] == "long" and len(kinds) > 1 else 1 for k in kind}

    def part(own, k, value):
        return own[k][value] if kind[k] == "table" else own[k] * Fraction(str(value)) / unit[k]

    weights = [rng.randint(1, 9) for _ in agents]

    def weighed(k, value):
        return sum(w * part(own, k, value) for w, own in zip(weights, worth, strict=True))

    terms = {k: max(options[kind[k]], key=lambda v, k=k: weighed(k, v)) for k in kind}
    if deal == "middle":
        terms = {k: {"real": 0.5, "long": 50_000, "table": "q"}[kind[k]] for k in kind}
    for k in rng.sample(list(kind), 3) if deal == "near" else ():
        step = {"real": 0.01, "long": 3, "table": 0}[kind[k]]
        terms[k] = abs(terms[k] - step) if step else rng.choice("pqrs")
    lines = [f"agents: {', '.join(agents)}", *(f"issue {k}: {DOMAINS[kind[k]]}" for k in kind)]
    for agent, own in zip(agents, worth, strict=True):
        parts = (
            k + str(w).replace("'", "") if kind[k] == "table" else f"({w}) * {k} / {unit[k]}"
            for k, w in own.items()
        )
        lines += [f"utility {agent}: {form.format(' + '.join(parts))}", f"no-deal {agent}: 0"]
    lines += ["a0: propose " + str(terms).replace("'", ""), *(f"{a}: accept" for a in agents[1:])]

    def gains(outcome):
        return [sum(part(o, k, outcome[k]) - part(o, k, terms[k]) for k in kind) for o in worth]

    return "\n".join(lines), gains
