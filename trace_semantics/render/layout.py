"""Laying out DOT with the Graphviz inside pygraphviz's wheel, or failing that a system `dot`."""

import json
import math
import os
import re
import shutil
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
            hint = (
                "put Graphviz's dot on the PATH, or pip install 'pygraphviz>=2' "
                f"(not on Alpine or Windows on Arm) and, {hint}"
            )
        message = f"pictures need pygraphviz or Graphviz's dot, and neither was found ({error})"
        raise InputError(message, hint=hint) from None
    return pygraphviz


def stand_in() -> str | None:
    """The system's `dot` if pygraphviz cannot be loaded, and an error if there is neither."""
    try:
        engine()
    except InputError:
        if dot := shutil.which("dot"):
            return dot
        raise
    return None


def draw(source: str, columns: int | None, format: str) -> bytes:
    """The picture of some DOT. Only pygraphviz can square up its `columns` of panels."""
    dot = stand_in()
    picture = _as_laid_out(dot, source, format) if dot else _squared_up(source, columns, format)
    if format == "pdf":  # the same bytes at any time; spaces, since a PDF records offsets
        return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), picture)
    return picture


def _squared_up(source: str, columns: int | None, format: str) -> bytes:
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
        return bytes(graph.draw(format=format, prog="nop2"))


def _as_laid_out(dot: str, source: str, format: str) -> bytes:
    if format != "png":
        return _run(dot, source, f"-T{format}")
    left, bottom, right, top = map(float, positions(source)["bb"].split(","))
    return _run(
        dot, source, "-Tpng", f"-Gdpi={resolution(right - left + _PAD, top - bottom + _PAD)}"
    )


def _run(dot: str, source: str, *flags: str) -> bytes:
    import subprocess

    try:
        done = subprocess.run([dot, *flags], input=source.encode(), capture_output=True)
    except OSError as error:
        raise InputError(f"{dot} cannot be run: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
        raise InputError(f"{dot} could not draw the picture: {said.splitlines()[-1]}")
    return done.stdout


def positions(source: str) -> Any:
    """Where `dot` puts everything, as Graphviz's JSON."""
    if dot := stand_in():
        return json.loads(_run(dot, source, "-Tjson0"), strict=False)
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
