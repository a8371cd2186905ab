"""Laying out DOT with the Graphviz inside pygraphviz's wheel, never with a system `dot`."""

import json
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from ..syntax import InputError
from .grid import arrange

DEBIAN_PACKAGES = "libglib2.0-0 libx11-6 libxext6 libxrender1 libexpat1 fonts-dejavu-core"
MOST_PIXELS, LONGEST_SIDE = 24_000_000, 16_000
_DPI, _PAD = 144, 30

# Graphviz keeps its state in globals, and standard error belongs to the whole process.
_ONE_AT_A_TIME = Lock()


def engine() -> Any:
    """pygraphviz, or an error that says what it lacks."""
    try:
        import pygraphviz
    except ImportError as error:
        hint = f"on Debian or Ubuntu, apt-get install {DEBIAN_PACKAGES}; or draw to a .dot file"
        if isinstance(error, ModuleNotFoundError):
            hint = f"pip install 'pygraphviz>=2', and {hint}"
        message = f"SVG, PNG, PDF and TikZ need pygraphviz, which cannot be loaded: {error}"
        raise InputError(message, hint=hint) from None
    return pygraphviz


def draw(source: str, columns: int | None, format: str) -> bytes:
    """Lay out with `dot`, square up any `columns` of panels, and draw the result as it stands."""
    pygraphviz = engine()
    with _ONE_AT_A_TIME, _without_font_warnings():
        placed = pygraphviz.AGraph(string=source).draw(format="dot", prog="dot")
        graph = pygraphviz.AGraph(string=placed.decode())
        if columns is None:
            width, height = map(float, graph.graph_attr["bb"].split(",")[2:])
        else:
            width, height = arrange(graph, columns)
        graph.graph_attr.update(pack="false", packmode="", rankdir="TB")
        if format == "png":
            graph.graph_attr["dpi"] = str(resolution(width + _PAD, height + _PAD))
        picture = bytes(graph.draw(format=format, prog="nop2"))
    if format == "pdf":  # the same bytes at any time; spaces, since a PDF records offsets
        return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), picture)
    return picture


def positions(source: str) -> Any:
    """Where `dot` puts everything, as Graphviz's JSON."""
    pygraphviz = engine()
    with _ONE_AT_A_TIME, _without_font_warnings():
        return json.loads(pygraphviz.AGraph(string=source).draw(format="json0", prog="dot"))


def resolution(width: float, height: float) -> float:
    """The dots per inch that keep a picture of this many points within the limits."""
    scale = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    return min(_DPI, math.floor(720 * scale) / 10)


@contextmanager
def _without_font_warnings() -> Iterator[None]:
    """The wheel's Fontconfig is older than most systems' settings, and says so from C.

    It has no switch for that, so standard error is held back, and the rest of it passed on.
    """
    from tempfile import TemporaryFile

    try:
        stderr = os.dup(2)
    except OSError:  # closed, so there is nobody to disturb
        yield
        return
    with TemporaryFile() as held, open(stderr, "wb") as original:
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            held.seek(0)
            original.writelines(line for line in held if not line.startswith(b"Fontconfig warning"))
