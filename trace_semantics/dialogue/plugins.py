"""Loading what other packages announce as entry points, and admitting what users pass."""

import sys
from collections.abc import Collection, Iterable
from functools import cache
from glob import escape, glob
from pathlib import Path
from typing import Any

from ..syntax import InputError

GROUP = "trace_semantics."


@cache
def _announced() -> bool:
    """A quick look, since importing `importlib.metadata` would add a fifth to every start."""
    files = (
        name for top in sys.path for name in glob(f"{escape(top or '.')}/*-info/entry_points.txt")
    )
    return any(f"[{GROUP}".encode() in Path(name).read_bytes() for name in files)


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
