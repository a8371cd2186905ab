"""A package's name whose module is imported at its first use."""

from collections.abc import Mapping
from importlib import import_module


def imported(name: str, homes: Mapping[str, str], package: dict[str, object]) -> object:
    """`homes` has the names of each module, with spaces between; `package` is its `globals()`."""
    own = str(package["__name__"])
    for home, names in homes.items():
        if name in names.split():
            return package.setdefault(name, getattr(import_module(f".{home}", own), name))
    raise AttributeError(f"module {own!r} has no attribute {name!r}")
