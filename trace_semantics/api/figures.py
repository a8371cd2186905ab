"""A figure of a corpus, as a file for a paper."""

import os
import warnings
from pathlib import Path

from ..corpus.audit import Audit
from ..corpus.figures import FIGURES, figure
from ..corpus.walking import require_spared
from ..formats.options import PathLike
from ..formats.output import replacing
from ..syntax import InputError, Place, suggestion
from ..syntax.wording import listing
from ..viewing.figures import Nothing

_FORMS = ("pdf", "svg", "png")


def plot(audit: Audit, name: str, path: PathLike) -> None:
    """Draw an audit's `rates`, `concessions`, `matchups` or `outcomes` as .pdf, .svg or .png.

    A figure with nothing to show says why, and so does a warning.
    """
    if not isinstance(audit, Audit):
        hint = "audit(paths) makes one, and draw pictures a single dialogue"
        raise InputError(f"a figure is of an Audit, not of {type(audit).__name__}", hint=hint)
    form = figure_form(name, path)
    require_spared(path, audit._job.roots, audit._job.options)
    from ..render.figures.drawing import drawn

    if isinstance(found := figure(audit, name), Nothing):
        warnings.warn(f"{name} has nothing to draw: {found.why}", stacklevel=2)
    picture = drawn(found, form)
    with replacing(path) as scratch:
        scratch.write_bytes(picture)


def figure_form(name: str, path: PathLike) -> str:
    """The file's format. All that can be refused before a long audit is refused here."""
    if name not in FIGURES:
        near = suggestion(str(name), FIGURES) or f"there are {listing(FIGURES)}"
        raise InputError(f"there is no figure {name}", hint=near)
    place, file = Place(os.fspath(path)), Path(path)
    if (form := file.suffix.lower()[1:]) not in _FORMS:
        hint = "LaTeX includes a .pdf as it is" if form in ("pgf", "tex", "eps") else ""
        raise InputError("a figure is written as .pdf, .svg or .png", place, hint)
    if os.path.isdir(file):
        raise InputError("cannot write this: it is a folder", place)
    folder = next(each for each in file.absolute().parents if os.path.exists(each))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write this: {folder} is no folder that you can write to", place)
    return form
