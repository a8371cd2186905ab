"""A map's nodes and edges, whichever tool saved them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from ...syntax import InputError
from ...syntax.wording import listing

_KNOWN = frozenset(("I", "L", "YA", "TA", "RA", "CA", "MA", "PA"))

Doubts = defaultdict[str, list[str]]
"""For each kind of doubt, its cases: a map gets one warning of a kind, however large it is."""


class Graph(NamedTuple):
    """By id, in the order of the file. An edge that is given twice is here twice."""

    nodes: Mapping[str, Mapping[str, Any]]
    types: Mapping[str, str]
    targets: Mapping[str, Sequence[str]]
    sources: Mapping[str, Sequence[str]]

    def text(self, id: str) -> str:
        """As a transcript would read it back. Half of a surrogate pair could not be written."""
        text = "" if (given := self.nodes[id].get("text")) is None else str(given)
        if text.isascii():
            return text
        return normalize("NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def graph(record: Any, doubts: Doubts) -> Graph:
    if not isinstance(record, dict) or not isinstance(record.get("nodes"), list):
        raise InputError("this is not an AIF map: it has no list of nodes")
    if not isinstance(edges := record.get("edges") or [], list):
        raise InputError("this map's edges are not a list")
    nodes, types = _nodes(record["nodes"], doubts)
    targets, sources = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    # One string for each id and type, since a large map's time goes on fetching them from memory.
    ids = {id: id for id in nodes}
    for edge in edges:
        try:
            a, b = str(edge["fromID"]), str(edge["toID"])
        except (KeyError, TypeError):
            a, b = _end(edge, "from"), _end(edge, "to")
        if (source := ids.get(a)) is not None and (target := ids.get(b)) is not None:
            targets[source].append(target)
            sources[target].append(source)
        else:
            doubts["edges to or from no node are skipped"].append(f"{a:.20} -> {b:.20}")
    return Graph(nodes, types, targets, sources)


def _nodes(given: Sequence[Any], doubts: Doubts) -> tuple[dict[str, Any], dict[str, str]]:
    nodes, types, kinds = dict[str, Any](), dict[str, str](), dict[str, str]()
    for node in given:
        try:
            id, type = node["nodeID" if "nodeID" in node else "id"], node["type"].strip().upper()
        except (KeyError, TypeError, AttributeError):
            id = None
        if id is None:
            doubts["nodes with no id or no type are skipped"].append(f"{node!a:.40}")
            continue
        old = nodes.get(id := str(id))
        if type not in _KNOWN:
            doubts["nodes of an unknown type are passed over"].append(f"{id:.20} ({type:.20})")
        if old and (types[id] != type or old.get("text") != node.get("text")):
            doubts["of different nodes with one id, only the last is read"].append(id)
        nodes[id], types[id] = node, kinds.setdefault(type, type)
    return nodes, types


def _end(edge: Any, side: str) -> str:
    """OVA 2 has a copy of the node at each end."""
    end = edge.get(f"{side}ID", edge.get(side)) if isinstance(edge, dict) else None
    return str(end.get("id") if isinstance(end, dict) else end)


def warnings(doubts: Doubts) -> Iterable[str]:
    for kind, cases in doubts.items():
        text = f"{kind}: {listing(dict.fromkeys(cases), most=4)}"
        yield text.encode(errors="replace").decode()
