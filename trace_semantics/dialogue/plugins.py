"""Loading what other packages announce as entry points, and admitting what users pass."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from ..syntax import InputError

GROUP = "trace_semantics."


def _entry_points(folder: str) -> Iterator[bytes]:
    """What each package in a folder announces."""
    with suppress(OSError):
        for package in [name for name in os.listdir(folder) if name.endswith("-info")]:
            with suppress(OSError), open(f"{folder}/{package}/entry_points.txt", "rb", 0) as file:
                yield file.read()


@cache
def _announced() -> bool:
    """A quick look, since importing `importlib.metadata` would add a fifth to every start."""
    heading = f"[{GROUP}".encode()
    return any(heading in text for top in sys.path for text in _entry_points(top or "."))


@cache
def installed(noun: str, kind: type, taken: Collection[str]) -> dict[str, Any]:
    """The installed plug-ins of one kind, by name."""
    if not _announced():
        return {}
    from importlib.metadata import entry_points

    found: dict[str, Any] = {}
    for point in sorted(entry_points(group=f"{GROUP}{noun}s"), key=lambda point: point.name):
        try:
            [value] = admitted(noun, kind, [point.load()], [*taken, *found])
        except Exception as error:
            why = error.message if isinstance(error, InputError) else repr(error)
            message = f"the plug-in {noun} {point.name} ({point.value}) failed to load: {why}"
            package = point.dist.name if point.dist else "its package"
            raise InputError(message, hint=f"mend or uninstall {package}") from error
        found[value.name] = value
    return found


def admitted(noun: str, kind: type, given: Any, taken: Iterable[str]) -> tuple[Any, ...]:
    """One plug-in or several, each of the right kind and with a name of its own."""
    values = (given,) if isinstance(given, kind | str) or callable(given) else tuple(given)
    names = set(taken) if values else set()
    for value in values:
        if not isinstance(value, kind):
            hint = "make one with a function of trace_semantics.plugins"
            raise InputError(f"{value!r:.80} is not a {noun}", hint=hint)
        if (name := value.name) in names:  # type: ignore[attr-defined]
            raise InputError(f"there is already a {noun} named {name}", hint="choose another name")
        names.add(name)
    return values
