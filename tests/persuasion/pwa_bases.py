"""Families of belief bases of any size, about the topic `goal`."""

from random import Random


def chain(size, name="a", end="goal"):
    links = [f"{name}{n}" for n in range(size - 1)]
    return [links[0], *(f"{a} -> {b}" for a, b in zip(links, [*links[1:], end], strict=True))]


def noise(size, name):
    return [f"{name}{n} | {name}{n + 100}" for n in range(size)]


def parallel(size, name, end):
    return [f for n in range(size // 3) for f in chain(3, f"{name}{n}x", end)]


def tangle(size, seed):
    """Random facts and rules, over two atoms for every three formulas."""
    chance, names = Random(seed), ["goal", *(f"a{n}" for n in range(2 * size // 3))]

    def formula():
        a, b, c = (chance.choice(["", "", "~"]) + name for name in chance.sample(names, 3))
        return chance.choice([a, f"{a} -> {b}", f"{a} -> {b}", f"{a} & {b} -> {c}"])

    found = dict.fromkeys(["a0", "a0 -> goal"] if seed % 2 == 0 else ["~goal"])
    while len(found) < size:
        found[formula()] = None
    return list(found)


def families(size):
    return {
        "chains": (chain(size), chain(size, "b", "~goal")),
        "noise": (chain(3) + noise(size - 3, "m"), ["~a0", *noise(size - 1, "n")]),
        "rival supports": (parallel(size, "a", "goal"), parallel(size, "b", "~goal")),
        "tangles": (tangle(size, 0), tangle(size, 1)),
    }


def transcript(white, black, reasoning="shared", more="attitudes w: confident, skeptical"):
    return (
        f"protocol: pwa\nagents: w, b\ntopic: goal\nreasoning: {reasoning}\n"
        f"believes w: {', '.join(white)}\nbelieves b: {', '.join(black)}\n{more}\n"
    )
