"""A view as a picture. Nothing here knows any family of dialogue."""

from .picture import FORMATS, render

__all__ = ["FORMATS", "render"]
