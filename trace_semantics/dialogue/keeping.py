"""Reading and replaying a long dialogue makes many objects, and keeps nearly all of them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 50_000
_PER_MOVE = 50
"""So a longer dialogue has no more collections, which would come to older generations too."""
_MOST = 1_000_000
"""This bounds the garbage that can wait."""
_LONG = 500


@contextmanager
def keeping(moves: int) -> Iterator[None]:
    """Look for garbage less often meanwhile: at the usual rate it takes a third of the time."""
    usual = gc.get_threshold()
    if moves < _LONG or not 0 < usual[0] < _OBJECTS:
        yield
        return
    gc.set_threshold(min(max(_OBJECTS, _PER_MOVE * moves), _MOST))
    try:
        yield
    finally:
        gc.set_threshold(*usual)
