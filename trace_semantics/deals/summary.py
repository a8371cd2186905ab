"""Stores and utilities as JSON values."""

from contextlib import suppress
from typing import Any

from ..category import Category
from ..dialogue import Trace
from ..dialogue.numbers import plain
from .checks import ending
from .private import Missing
from .proposal import ND
from .stores import preferences, private_store, public_store, rules, ties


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


def utilities(trace: Trace) -> dict[str, Any]:
    """What the ending is worth to each agent with a utility: the deal if a party, else no deal."""
    result, values = ending(trace), dict[str, Any]()
    if result is None:
        return values
    for agent, private in rules(trace).setup.privates.items():
        with suppress(Missing):
            outcome = result.outcome if agent in result.names else ND
            values[agent] = plain(private.value(outcome, result.ending.time))
    return values
