from random import Random

import pytest
from py_arg.abstract_argumentation_classes.abstract_argumentation_framework import (
    AbstractArgumentationFramework,
)
from py_arg.abstract_argumentation_classes.argument import Argument
from py_arg.abstract_argumentation_classes.defeat import Defeat
from py_arg.algorithms.semantics.get_grounded_extension import get_grounded_extension

from trace_semantics.argument.grounded import grounded


def test_agrees_with_python_argumentation():
    seen = set()
    for chance in map(Random, range(500)):
        names = [f"a{n}" for n in range(chance.randint(1, 25))]
        count = chance.randint(0, 2 * len(names))
        defeats = [(chance.choice(names), chance.choice(names)) for _ in range(count)]
        theirs = AbstractArgumentationFramework(
            "", list(map(Argument, names)), [Defeat(*map(Argument, pair)) for pair in defeats]
        )
        accepted = {argument.name for argument in get_grounded_extension(theirs)}
        beaten = {target for attacker, target in defeats if attacker in accepted}
        labels = grounded(names, defeats)
        assert labels == {
            n: "in" if n in accepted else "out" if n in beaten else "undecided" for n in names
        }
        seen.update(labels.values())
    assert len(seen) == 3


def test_a_long_chain_needs_no_recursion():
    labels = grounded(range(50_001), ((n + 1, n) for n in range(50_000)))
    assert list(labels.values()) == ["in", "out"] * 25_000 + ["in"]


def test_a_defeat_names_known_arguments():
    with pytest.raises(ValueError, match="unknown argument"):
        grounded("a", [("a", "b")])
