"""The `graphviz` library's graph, writing the same DOT faster: it would quote each value anew."""

from functools import lru_cache

from graphviz import Digraph
from graphviz.quoting import quote


@lru_cache(maxsize=1024)
def _attribute(name: str, value: str) -> str:
    return f"{name}={quote(value)}"


class Source(Digraph):  # type: ignore[misc]
    """For ids that we generate, which need no quotes."""

    def node(self, name: str, label: str | None = None, **attributes: str) -> None:
        self._state(name, label, attributes)

    def edge(self, tail: str, head: str, label: str | None = None, **attributes: str) -> None:
        self._state(f"{tail} -> {head}", label, attributes)

    def _state(self, subject: str, label: str | None, attributes: dict[str, str]) -> None:
        pairs = [("label", label)] if label is not None else []
        listed = " ".join([_attribute(*pair) for pair in pairs + sorted(attributes.items())])
        self.body.append(f"\t{subject} [{listed}]\n" if listed else f"\t{subject}\n")
