"""ASPARTIX's apx, which argumentation solvers read.

Not every reader knows comments: python-argumentation takes `arg(x).` for a fact wherever it
stands. So the file holds only facts about generated names, and the words go into a key beside it.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator

from ..argument.grounded import grounded
from ..dialogue import Framework

KEY_SUFFIX = ".names"


def facts(framework: Framework) -> Iterator[str]:
    """The arguments come first, since some solvers look names up as they read."""
    yield from (f"arg(a{number}).\n" for number in framework.arguments)
    yield from (f"att(a{attacker},a{target}).\n" for attacker, target in framework.defeats)


def key(framework: Framework, name: Callable[[int], object] = "a{}".format) -> Iterator[str]:
    """A line of JSON for each name: what it stands for, its grounded label, what it supports."""
    labels = grounded(framework.arguments, framework.defeats)
    supported = defaultdict[int, list[object]](list)
    for supporter, target in framework.supports:
        supported[supporter].append(name(target))
    for number, about in framework.arguments.items():
        row = {"id": name(number), **about, "grounded": labels[number]}
        row |= {"supports": supported[number]} if number in supported else {}
        yield json.dumps(row, ensure_ascii=False) + "\n"
