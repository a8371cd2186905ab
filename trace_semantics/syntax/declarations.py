"""What the families' readers of declarations share."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from .errors import InputError
from .scanner import Scanner


class Declaration(NamedTuple):
    """A declaration's keyword, and the rest of its line."""

    keyword: str
    scanner: Scanner


def named(declarations: Iterable[Declaration], keywords: Collection[str]) -> Iterator[str]:
    """The agents in `KEYWORD AGENT`, `KEYWORD AGENT -> AGENT` and `KEYWORD: AGENT`, left unread."""
    for scanner in (copy(d.scanner) for d in declarations if d.keyword in keywords):
        scanner.take(":")
        yield scanner.name("an agent")
        if scanner.take("->"):
            yield scanner.name("an agent")


def once(seen: dict[str, Scanner], what: str, scanner: Scanner) -> None:
    """Note the line that declares something, and refuse a second."""
    if (first := seen.setdefault(what, scanner)) is not scanner:
        raise scanner.error(f"`{what}` is already declared, on line {first.line}", 0)


def require_two(protocol: str, agents: Sequence[str]) -> None:
    if len(agents) != 2:
        hint = "list both under `agents:`, first the one who opens"
        raise InputError(f"{protocol} is for two agents, and this has {len(agents)}", hint=hint)
