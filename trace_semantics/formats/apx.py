"""ASPARTIX's apx, which argumentation solvers read.

Not every reader knows comments: python-argumentation takes `arg(x).` for a fact wherever it
stands. So the file holds only facts about generated names, and the words go into a key beside it.
"""

import json
from collections.abc import Iterator

from ..argument.grounded import grounded
from ..dialogue import Framework

KEY_SUFFIX = ".names"


def facts(framework: Framework) -> Iterator[str]:
    """The arguments come first, since some solvers look names up as they read."""
    yield from (f"arg(a{number}).\n" for number in framework.arguments)
    yield from (f"att(a{attacker},a{target}).\n" for attacker, target in framework.defeats)


def key(framework: Framework) -> Iterator[str]:
    """A line of JSON for each name: what it stands for, and its grounded label."""
    labels = grounded(framework.arguments, framework.defeats)
    for number, about in framework.arguments.items():
        row = {"id": f"a{number}", **about, "grounded": labels[number]}
        yield json.dumps(row, ensure_ascii=False) + "\n"
