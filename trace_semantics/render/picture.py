"""From a view to the bytes of a file."""

from ..syntax import InputError, suggestion
from ..viewing import Chart, Plot, Table, View
from .chart import chart_to_dot
from .dot import to_dot
from .layout import draw
from .plot import plot_to_dot
from .style import in_black_and_white
from .table import table_to_dot

FORMATS = ("dot", "svg", "png", "pdf", "tex", "tikz")


def render(
    view: View,
    format: str,
    *,
    title: bool = True,
    legend: bool = True,
    black_and_white: bool = False,
) -> bytes:
    """The view in one of `FORMATS`. All but DOT need Graphviz, for the layout."""
    if format == "tikzcd":  # it has no colour, heading or legend, and is not for every view
        from .tikzcd import to_tikzcd

        return to_tikzcd(view).encode()
    if format not in FORMATS:
        raise InputError(f"cannot draw in the format {format!r}", hint=suggestion(format, FORMATS))
    if not title:
        view = view._replace(title="", note="")
    if not legend:
        view = _without_legend(view)
    if isinstance(view, Table):
        source, columns = table_to_dot(view), None
    elif isinstance(view, Plot):
        source, columns = plot_to_dot(view, black_and_white), None
    elif isinstance(view, Chart):
        source, columns = chart_to_dot(view), None
    else:
        source, columns = to_dot(view), view.columns
    if black_and_white:
        source = in_black_and_white(source)
    if format in ("tex", "tikz"):
        from .tikz import DOCUMENT, to_tikz

        picture = to_tikz(source, lambda dot: draw(dot, columns, "json"))
        return (DOCUMENT % picture if format == "tex" else picture).encode()
    return source.encode() if format == "dot" else draw(source, columns, format)


def _without_legend(view: View) -> View:
    if isinstance(view, Plot):
        return view._replace(series=tuple(one._replace(name="") for one in view.series))
    return view._replace(legend={})


def inline_svg(view: View) -> str:
    """The `svg` element alone, to stand inside a page."""
    drawn = render(view, "svg").decode()
    return drawn[drawn.index("<svg") :]
