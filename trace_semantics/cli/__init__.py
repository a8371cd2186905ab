"""The command `tracesem`: arguments and terminal output only."""

from .commands import main

__all__ = ["main"]
