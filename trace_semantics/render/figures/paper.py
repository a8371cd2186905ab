"""A sheet one column wide, filled from the top in inches, and its bytes.

Nothing is left to a layout solver, whose last digits vary from run to run.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from .lettering import POINTS, Lettering

WIDTH, EDGE, LINE = 3.3, 0.04, 0.125
"""Of the sheet, of its margin, and of a line of type."""
_UNDATED: dict[str, dict[str, Any]] = {
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "png": {"Software": None},
}
_STYLE = {
    "text.parse_math": False,
    "font.size": POINTS,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "savefig.dpi": 300,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.labelpad": 2,
    "axes.axisbelow": True,
    "grid.color": "#dddddd",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 3.5,
    "hatch.linewidth": 0.5,
    **{
        f"{axis}tick.major.{key}": value
        for axis in "xy"
        for key, value in {"size": 2, "width": 0.6, "pad": 2}.items()
    },
}


class Paper:
    """`down` is how far it is filled."""

    def __init__(self, lettering: Lettering) -> None:
        self.figure, self.lettering, self.down = Figure(), lettering, EDGE
        corner = ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        self._from_top = self.figure.dpi_scale_trans + corner
        self._boxes: dict[Axes, tuple[float, float, float, float]] = {}

    def axes(self, left: float, width: float, height: float) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes[axes] = left, self.down + height, width, height
        return axes

    def write(self, left: float, text: str, **look: Any) -> None:
        self.figure.text(left, -self.down, text, transform=self._from_top, va="top", **look)

    def paragraph(self, text: str, **look: Any) -> None:
        lines = self.lettering.wrapped(text, WIDTH - 4 * EDGE).splitlines()
        for line in lines:
            self.write(EDGE, line, **look)
            self.down += LINE

    def note(self, *sentences: str) -> None:
        self.paragraph(" ".join(sentences), color="#444444")

    def key(self, marks: Sequence[Artist], names: Sequence[str]) -> None:
        """A legend in as many columns as the names allow."""
        mark, room = 0.4, WIDTH - 2 * EDGE
        labels = self.lettering.labels(names, room - mark)
        columns = max(1, int(room / (max(map(self.lettering.inches, labels)) + mark)))
        legend = self.figure.legend(
            marks,
            ["-"] * len(marks),  # a name that starts with _ would be dropped
            loc="upper left",
            bbox_to_anchor=(EDGE, -self.down),
            bbox_transform=self._from_top,
            ncols=columns,
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            labelspacing=0.3,
            handlelength=2.6,
            handletextpad=0.4,
            columnspacing=0.8,
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        self.down += -(-len(labels) // columns) * (LINE + 0.01) + 0.05

    def saved(self, form: str) -> bytes:
        tall = round(self.down + EDGE, 2)
        self.figure.set_size_inches(WIDTH, tall)
        for axes, (left, foot, width, height) in self._boxes.items():
            axes.set_position((left / WIDTH, 1 - foot / tall, width / WIDTH, height / tall))
        self.figure.savefig(file := BytesIO(), format=form, metadata=_UNDATED[form])
        return file.getvalue()


@contextmanager
def paper(lettering: Lettering, salt: str) -> Iterator[Paper]:
    """In our style alone, whatever the user's matplotlibrc says. `salt` fixes an SVG's ids."""
    ours = _STYLE | {"font.family": [*lettering.families, "sans-serif"], "svg.hashsalt": salt}
    with matplotlib.style.context(["default", ours]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Paper(lettering)
