"""Protocols, formats, checks and measures by name: ours, and those of installed plug-ins."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from .plugins import admitted, installed

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """Each of `ours` is loaded when it is first wanted, and plug-ins only when ours will not do."""

    def __init__(
        self,
        noun: str,
        kind: type[T],
        ours: Collection[str] = (),
        load: Callable[[str], T] | None = None,
    ) -> None:
        self.noun, self.kind, self.ours, self.load = noun, kind, ours, load

    @property
    def installed(self) -> Mapping[str, T]:
        return installed(self.noun, cast(type, self.kind), tuple(self.ours))

    def plugged_in(self, more: T | Iterable[T] = ()) -> tuple[T, ...]:
        """The installed plug-ins, and then any `more` that a user passes."""
        given = admitted(self.noun, self.kind, more, ())
        return (*(each for each in self.installed.values() if each not in given), *given)

    def after(self, ours: tuple[Any, ...], plugins: Sequence[T]) -> tuple[T, ...]:
        """Both together. No plug-in may have the name of one of ours."""
        if not plugins:
            return ours
        return ours + admitted(self.noun, self.kind, plugins, (each.name for each in ours))

    def __getitem__(self, name: str) -> T:
        return self.load(name) if self.load and name in self.ours else self.installed[name]

    def __contains__(self, name: object) -> bool:
        return name in self.ours or name in self.installed

    def __iter__(self) -> Iterator[str]:
        return iter((*self.ours, *self.installed))

    def __len__(self) -> int:
        return len(self.ours) + len(self.installed)
