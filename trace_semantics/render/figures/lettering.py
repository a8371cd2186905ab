"""Users' text on a figure: in fonts that have its letters, and no wider than its place."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

FONT, POINTS = "DejaVu Sans", 7
_LONGEST = 200
"""Letters beyond these could fit nowhere, and need no measuring."""


def _letters(family: str) -> set[str]:
    with suppress(OSError, RuntimeError, ValueError):  # a font that is gone, or only has bitmaps
        path = findfont(FontProperties(family=[family]), fallback_to_default=False)
        return set(map(chr, get_font(path).get_charmap()))
    return set()


@cache
def _fonts(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    families, lacking = [FONT], letters - _letters(FONT)
    upright = {f.name for f in fontManager.ttflist if f.style == "normal" and f.weight == 400}
    for family in sorted(upright, key=lambda name: ("Sans" not in name, name)):
        # TeX's fonts put other glyphs at a letter's place, and the last resort only boxes.
        if not lacking or family.replace(" ", "").startswith(("cm", "LastResort")):
            continue
        if found := lacking & _letters(family):
            families, lacking = [*families, family], lacking - found
    return families, lacking


class Lettering:
    """For a figure with these names. Unless a viewer brings `its_own_fonts`, a letter that no
    font here has is written as its code: boxes would make different names look the same."""

    def __init__(self, names: Iterable[str], *, its_own_fonts: bool) -> None:
        self.families, lacking = _fonts(frozenset("".join(map(_one_line, names))))
        self.lacking = frozenset[str]() if its_own_fonts else lacking
        self._font = FontProperties(family=self.families, size=POINTS)

    def _spelt(self, text: str) -> str:
        return "".join(ascii(c)[1:-1] if c in self.lacking else c for c in _one_line(text))

    def inches(self, text: str) -> float:
        with warnings.catch_warnings(action="ignore"):
            return (
                float(text_to_path.get_text_width_height_descent(text, self._font, False)[0]) / 72
            )

    def fitted(self, text: str, inches: float) -> str:
        """Without its middle if need be, since names tend to differ at their ends."""
        whole = text = self._spelt(text)
        kept = min(len(whole), _LONGEST)
        while kept > 1 and (len(text) > _LONGEST or (wide := self.inches(text)) > inches):
            kept = min(kept - 1, kept if len(text) > _LONGEST else int(kept * inches / wide) + 1)
            text = f"{whole[: (kept + 1) // 2]}…{whole[len(whole) - kept // 2 :]}"
        return text

    def labels(self, names: Sequence[str], inches: float) -> list[str]:
        """Names that would be cut to the same label keep the part in which they differ."""
        cut = [self.fitted(name, inches) for name in names]
        for label in [label for label, count in Counter(cut).items() if count > 1]:
            places = [k for k, each in enumerate(cut) if each == label]
            start, end = _shared([names[k] for k in places])
            for k in places:
                middle = names[k][start : len(names[k]) - end]
                cut[k] = self.fitted("…" * bool(start) + middle + "…" * bool(end), inches)
        alike = Counter(cut)
        return [
            label if alike[label] == 1 else self.fitted(f"{name} #{k}", inches)
            for k, (label, name) in enumerate(zip(cut, names, strict=True), 1)
        ]

    def wrapped(self, text: str, inches: float) -> str:
        lines: list[str] = []
        for word in re.split(r"(?= )|(?<=\w-)(?=\w)", self._spelt(text)):
            if lines and self.inches(lines[-1] + word) <= inches:
                lines[-1] += word
            else:
                lines.append(self.fitted(word, inches))
        return "\n".join(lines)


def _shared(names: Sequence[str]) -> tuple[int, int]:
    """How many letters all can spare at the start and at the end, leaving a few for context."""

    def run(texts: Iterable[Iterable[str]]) -> int:
        columns = enumerate(zip(*texts, strict=False))
        return max(0, next((k for k, letters in columns if len(set(letters)) > 1), 0) - 6)

    return run(names), run(map(reversed, names))


def _one_line(text: str) -> str:
    """Control characters and lone surrogates have no glyph, and no place in XML."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join("�" if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
