"""Reading and writing text"""

from .declarations import Declaration
from .errors import InputError, Place, suggestion
from .scanner import Scanner, quote

__all__ = ["Declaration", "InputError", "Place", "Scanner", "quote", "suggestion"]
