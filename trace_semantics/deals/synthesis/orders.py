"""The orders that a user gives, as categories; or why no dialogue can have them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ...category import Category, two_way_arrows, violations
from ...syntax import InputError, Scanner
from ..language.setup import parse_chain
from ..notation import to_proposal
from ..proposal import Proposal, Terms, show
from .script import Pair

Given = Category[Any] | str | Iterable[str | Sequence[Any]]
_FORMS = 'give chains such as "a < b < c, d", a list of (less, more) pairs, or a Category'


def _none(reason: str, hint: str = "") -> InputError:
    return InputError(f"no dialogue has these preferences, since {reason}", hint=hint)


def given_order(given: Given) -> Category[Proposal]:
    pairs = list(_of_category(given) if isinstance(given, Category) else _of_items(given))
    objects = [proposal for pair in pairs for proposal in pair]
    order = Category.generated(objects, pairs)
    for start, _ in two_way_arrows(order):
        cycle = " < ".join(map(show, _cycle(Category.of(objects, pairs), start)))
        raise _none(f"{cycle} is a cycle, and TS8 would drop one of its arrows")
    return order


def _of_category(given: Category[Any]) -> Iterator[Pair]:
    for violation in violations(given):
        raise _none(f"they are no category: {violation.message}", "use Category.generated")
    names = {item: to_proposal(item, {}) for item in given.objects}
    if len(set(names.values())) < len(names):
        raise InputError("two of its objects are written as the same proposal")
    yield from ((name, name) for name in names.values())
    yield from ((names[less], names[more]) for less, more in given.hasse())


def _of_items(given: Any) -> Iterator[Pair]:
    if isinstance(given, Mapping | bytes) or not isinstance(given, Iterable):
        raise InputError(f"{given!r:.60} is no order", hint=_FORMS)
    items = [given] if isinstance(given, str) else list(given)
    if len(items) > 1 and all(isinstance(i, str) and not set(i) & set("<>=") for i in items):
        raise InputError(f"{items!r:.60} may be a ranking or unranked proposals", hint=_FORMS)
    for item in sorted(items, key=repr) if isinstance(given, set | frozenset) else items:
        if isinstance(item, str):
            for line in item.splitlines():
                yield from _of_chains(Scanner(line))
        elif isinstance(item, tuple | list) and len(item) == 2:
            yield to_proposal(item[0], {}), to_proposal(item[1], {})
        else:
            raise InputError(f"{item!r:.60} is neither a chain nor a pair", hint=_FORMS)


def _of_chains(scanner: Scanner) -> Iterator[Pair]:
    if scanner.done:
        return
    chains = scanner.listed(lambda: parse_chain(scanner, {}), decimals=True)
    if not scanner.done:
        raise scanner.expected("'<', '>' or ','")
    for chain in chains:
        ranked = []
        for tier in chain:
            names = [key for key in dict.fromkeys(tier) if isinstance(key, str | Terms)]
            if len(names) < len(set(tier)):
                raise _none("no-deal and deals at a time belong only to private stores")
            if len(names) > 1:
                tie = " = ".join(map(show, names))
                raise _none(f"no move states a tie such as {tie}", "leave them unranked")
            ranked += names
        yield ranked[0], ranked[0]
        for less, more in pairwise(ranked):
            if less == more:
                raise _none(f"{show(less)} < {show(more)} is a cycle")
            yield less, more


def _cycle(given: Category[Proposal], start: Proposal) -> list[Proposal]:
    """A shortest cycle of the given arrows through a proposal that is on one."""
    before: dict[Proposal, Proposal] = {}
    queue = [start]
    for less in queue:
        new = [more for more in given.above(less) if more not in before]
        before |= dict.fromkeys(new, less)
        queue += new
    cycle = [start, before[start]]
    while cycle[-1] != start:
        cycle.append(before[cycle[-1]])
    return cycle[::-1]
