"""Any text as a Graphviz label that shows that text and does nothing else."""

import re
from collections.abc import Iterator
from html import escape

from ..syntax.wording import width

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# XML forbids most of these, and the rest would break the line or turn its neighbours round.
_UNSHOWABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
_WORD, _PART = re.compile(r"[^ ]* ?"), re.compile(r"[^_-]*[_-]? ?")
_LONGEST = 2000


def superscript(number: int) -> str:
    """Digits of their own, since not every SVG viewer honours a raised baseline.

    >>> superscript(120)
    '¹²⁰'
    """
    return str(number).translate(_SUPERSCRIPTS)


def wrap(text: str, columns: int, most: int) -> list[str]:
    """At most `most` lines, broken between words where that is possible.

    >>> wrap("a table by the window", 10, 2)
    ['a table by', 'the window']
    >>> wrap("offer is_a(car)", 10, 2)
    ['offer', 'is_a(car)']
    >>> wrap("x" * 50, 10, 2)
    ['xxxxxxxxxx', 'xxxxxxxxxx…']
    """
    shown = _UNSHOWABLE.sub(lambda match: ascii(match[0])[1:-1], text[:_LONGEST])
    lines = []
    for paragraph in shown.split("\n"):
        line = ""
        for piece in _pieces(paragraph, columns) if width(paragraph) > columns else [paragraph]:
            if line and piece.strip() and width(line + piece.rstrip()) > columns:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line.rstrip())
    if len(lines) > most or len(text) > _LONGEST:
        lines = lines[:most]
        lines[-1] += "…"
    return lines


def _pieces(paragraph: str, columns: int) -> Iterator[str]:
    """Words. One too long for a line is split after each _ and -, or failing that anywhere."""
    for word in _WORD.findall(paragraph):
        for part in _PART.findall(word) if width(word.rstrip()) > columns else [word]:
            yield from part if width(part.rstrip()) > columns else [part]


def row(lines: list[str], size: int, colour: str, *, bold: bool = False) -> str:
    """Lines in one font, for `label`; nothing, if they are blank."""
    if not "".join(lines).strip():
        return ""
    # Graphviz expands \N and \G even in HTML labels, and its parser trips over a lone bracket.
    safe = (escape(line).replace("\\", "\\\\").replace("]", "&#93;") or " " for line in lines)
    body = "<br/>".join(safe)
    body = f"<b>{body}</b>" if bold else body
    return f'<tr><td><font point-size="{size}" color="{colour}">{body}</font></td></tr>'


def label(*rows: str) -> str:
    """An HTML-like label of these rows."""
    body = "".join(rows)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{body}</table>>' if body else ""
