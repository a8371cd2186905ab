"""From a view to the bytes of a file."""

from ..dialogue import InputError, View, suggestion
from .dot import to_dot
from .layout import draw

FORMATS = ("dot", "svg", "png", "pdf")


def render(view: View, format: str) -> bytes:
    """The view in one of `FORMATS`. All but DOT need pygraphviz, for the layout."""
    if format not in FORMATS:
        raise InputError(f"cannot draw in the format {format!r}", hint=suggestion(format, FORMATS))
    source = to_dot(view)
    return source.encode() if format == "dot" else draw(source, view.columns, format)
