"""Reading and writing text, for every family.

A `Scanner` reads one line, with `numbers`, `commas`, `terms`, `formulas` and `declarations`. A
fault is an `InputError` with its `Place`. `wording` has small pieces of English for messages.
"""

from .declarations import Declaration
from .errors import InputError, Place, suggestion
from .scanner import Scanner, quote

__all__ = ["Declaration", "InputError", "Place", "Scanner", "quote", "suggestion"]
