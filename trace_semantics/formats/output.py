"""Writing a file so that a failure leaves the earlier one whole."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_IMODE
from typing import TextIO

from ..syntax import InputError, Place
from .options import PathLike


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the block has finished."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            yield target
            return
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            scratch.touch()
            if target.exists():
                scratch.chmod(S_IMODE(target.stat().st_mode))
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write this: {error.strerror}", Place(str(path))) from None


class _Text(io.TextIOWrapper):
    """A message can hold a null character, but a file with one in it is not read as text."""

    def write(self, text: str, /) -> int:
        return super().write(text.replace("\0", "\\x00"))


@contextmanager
def writing(path: PathLike) -> Iterator[TextIO]:
    """`replacing`, for a text file."""
    with (
        replacing(path) as scratch,
        _Text(scratch.open("wb"), encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file
