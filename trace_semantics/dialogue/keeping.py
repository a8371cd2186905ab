"""Reading and replaying a long dialogue makes many objects, and keeps nearly all of them."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

_OBJECTS = 50_000
_LONG = 500
_AS_USUAL = nullcontext()


def keeping(moves: int) -> AbstractContextManager[None]:
    """Look for garbage less often meanwhile: at the usual rate it takes a third of the time."""
    return _AS_USUAL if moves < _LONG or not 0 < gc.get_threshold()[0] < _OBJECTS else _seldom()


@contextmanager
def _seldom() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
