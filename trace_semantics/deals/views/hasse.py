"""Any one category as a Hasse diagram, apart from the dialogue that it came from."""

from collections.abc import Hashable
from typing import Any

from ...category import Category, is_lawful
from ...syntax.wording import counted
from ...viewing import Edge, Graph, Node, Panel
from ..proposal import FP, ND, Distinguished, Stamped, Terms
from .panels import MOST_OBJECTS, label, node_of, shorten


def diagram(store: Category[Any]) -> Graph:
    """Shortened to the latest objects, if there are too many to lay out."""
    shown = shorten(store, MOST_OBJECTS, (ND, FP), reversed(store.objects))
    keys = {item: str(number) for item, number in shown.index.items()}
    nodes = tuple(_node(key, item) for item, key in keys.items())
    total, notes = len(store.objects), []
    if left := total - len(nodes):
        notes.append(f"Shortened: {left:,} of {total:,} objects left out.")
    if not (lawful := is_lawful(shown)):
        notes.append("This breaks the category laws, so every arrow but the identities is drawn.")
    edges = tuple(Edge(keys[a], keys[b]) for a, b in (shown.hasse() if lawful else shown.arrows()))
    panel = Panel(counted(total, "object"), nodes, edges, "\n".join(notes))
    legend = {"arrow": "to the greater", "baseline": "ND: no deal", "goal": "FP: future prospects"}
    return Graph("", (panel,), legend, 1)


def _node(key: str, item: Hashable) -> Node:
    if isinstance(item, Stamped | Distinguished):
        return node_of(item)._replace(key=key)
    return Node(key, label(item) if isinstance(item, Terms) else str(item))
