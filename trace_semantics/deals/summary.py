"""Stores as JSON values."""

from typing import Any

from ..category import Category
from ..dialogue import Trace
from .stores import preferences, private_store, public_store, ties


def _category(category: Category[Any]) -> dict[str, Any]:
    names = {item: str(item) for item in category.objects}
    return {
        "objects": list(names.values()),
        "arrows": [[names[less], names[more]] for less, more in category.hasse()],
    }


def stores_json(trace: Trace, agent: str, at: float) -> dict[str, Any]:
    """Each category's objects and Hasse arrows, less preferred first."""
    tied = [[str(item) for item in group] for group in ties(trace, agent, at)]
    return {
        "public": _category(public_store(trace, agent, at)),
        "preferences": _category(preferences(trace, agent, at)),
        "private": {**_category(private_store(trace, agent, at)), "ties": tied},
    }
