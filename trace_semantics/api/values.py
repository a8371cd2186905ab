"""Pictures of a category, a functor, a bilattice or a theory by itself."""

from ..render.tikzcd import to_tikzcd as written
from ..render.values import KINDS, picture
from ..syntax import InputError
from ..viewing import View


def value_view(value: object, **focus: object) -> View:
    """`focus` has the arguments of `draw` that only a dialogue can use."""
    if not isinstance(value, KINDS):
        hint = "give a dialogue, a category, a functor, a bilattice or a theory"
        raise InputError(f"there is no picture of a {type(value).__name__}", hint=hint)
    for name, given in focus.items():
        if given is not None:
            raise InputError(f"{name} is for a dialogue, and this is a {type(value).__name__}")
    return picture(value)


def to_tikzcd(value: object) -> str:
    """A category, a functor, a bilattice or a theory as a `tikzcd` environment, to be edited."""
    return written(value_view(value))
