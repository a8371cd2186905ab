"""Reading and replaying a long dialogue makes many objects, and keeps nearly all of them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 50_000
_LONG = 500


@contextmanager
def keeping(moves: int) -> Iterator[None]:
    """Look for garbage less often meanwhile: at the usual rate it takes a third of the time."""
    usual = gc.get_threshold()
    if moves < _LONG or not 0 < usual[0] < _OBJECTS:
        yield
        return
    gc.set_threshold(_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
