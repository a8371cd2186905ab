"""What can narrow a view besides the time, so that no other choice is silently ignored."""

from collections.abc import Callable
from typing import Any, TypeVar

Drawn = TypeVar("Drawn", bound=Callable[..., Any])


def narrowed_by(*parts: str) -> Callable[[Drawn], Drawn]:
    """Say which of `agent` and `term` a view heeds. One that does not say heeds `agent`."""

    def mark(view: Drawn) -> Drawn:
        vars(view)["narrowed_by"] = parts
        return view

    return mark


def heeds(view: Callable[..., Any], part: str) -> bool:
    return part in getattr(view, "narrowed_by", ("agent",))
