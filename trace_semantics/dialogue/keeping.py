"""Reading and replaying a long dialogue makes many objects, and keeps nearly all of them."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

_OBJECTS = 50_000
_PER_MOVE = 50
"""So a longer dialogue has no more collections, which would come to older generations too."""
_MOST = 1_000_000
"""This bounds the garbage that can wait."""
_LONG = 500
"""A dialogue of fewer moves is left to the usual rate."""
_AS_USUAL = nullcontext()


def keeping(moves: int) -> AbstractContextManager[None]:
    """Look for garbage less often meanwhile: at the usual rate it takes a third of the time."""
    if moves < _LONG or not 0 < gc.get_threshold()[0] < _OBJECTS:
        return _AS_USUAL
    return _seldom(min(max(_OBJECTS, _PER_MOVE * moves), _MOST))


@contextmanager
def _seldom(objects: int) -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(objects)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
