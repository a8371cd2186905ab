"""A view as a picture. Nothing here knows any family of dialogue."""

from .picture import FORMATS, inline_svg, render

__all__ = ["FORMATS", "inline_svg", "render"]
