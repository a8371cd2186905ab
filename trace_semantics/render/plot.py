"""A plot in the DOT language, with everything already in its place."""

from ..dialogue import Plot
from .dot import titled


def plot_to_dot(view: Plot) -> str:
    return str(titled(view.title, view.note).source)
