"""The shape of a term, `name(argument, …)`. Each language says what its names may be.

>>> def term(scanner):
...     return scanner.name(), *arguments(scanner, term)
>>> term(Scanner("likes(X, car(red))"))
('likes', ('X',), ('car', ('red',)))
>>> is_variable("X"), is_variable("_"), is_variable("car")
(True, True, False)
"""

from collections.abc import Callable

from .scanner import Scanner, T


def is_variable(name: str) -> bool:
    """Whether a name that is not in quotes is a variable, as in Prolog."""
    return name[0].isupper() or name[0] == "_"


def arguments(scanner: Scanner, argument: Callable[[Scanner], T]) -> list[T]:
    """Read the arguments in brackets that follow a name, if there are any."""
    if not scanner.take("("):
        return []
    with scanner.nested():
        found = scanner.listed(lambda: argument(scanner))
    scanner.expect(")")
    return found
