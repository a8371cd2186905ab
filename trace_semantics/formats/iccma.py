"""The format of the 2023 argumentation competition, ICCMA: `p af N`, then an attack on each line.

Arguments are the numbers from 1 to N. As for apx, the words go into a key beside the file.
"""

from collections.abc import Iterator

from ..dialogue import Framework

SUFFIXES = (".af", ".i23")


def numbered(framework: Framework) -> Framework:
    """The same framework with no gaps in its numbers."""
    new = {old: number for number, old in enumerate(framework.arguments, 1)}
    return Framework(
        {new[old]: about for old, about in framework.arguments.items()},
        [(new[a], new[b]) for a, b in framework.defeats],
        [(new[a], new[b]) for a, b in framework.supports],
    )


def lines(framework: Framework) -> Iterator[str]:
    """Of a framework that is `numbered`."""
    yield f"p af {len(framework.arguments)}\n"
    yield from (f"{attacker} {target}\n" for attacker, target in framework.defeats)
