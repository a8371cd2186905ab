"""Answers on disk, one to a file, which any number of processes may share."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from ...syntax import Place
from ...syntax.errors import RunError
from .question import Request
from .settings import Settings, library


class Cache(NamedTuple):
    folder: Path
    address: str

    @classmethod
    def of(cls, settings: Settings) -> "Cache":
        top = settings.cache or library("platformdirs").user_cache_dir("tracesem", appauthor=False)
        return cls(Path(os.path.expanduser(top), "answers"), settings.address)

    def key(self, request: Request) -> str:
        return sha256(json.dumps([self.address, request]).encode()).hexdigest()

    def get(self, key: str) -> str:
        """Nothing, if there is no such answer."""
        try:
            return self._path(key).read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            return ""

    def put(self, key: str, answer: str) -> None:
        """The file appears whole or not at all, and only its owner can read it."""
        path, scratch = self._path(key), ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            handle, scratch = mkstemp(".part", dir=path.parent)
            with open(handle, "w", encoding="utf-8") as file:
                file.write(answer)
            os.replace(scratch, path)
        except OSError as error:  # to go on would be to pay for answers and lose them
            with suppress(OSError):
                os.remove(scratch)
            message = f"cannot keep the model's answers: {error.strerror}"
            hint = "set TRACESEM_CACHE to a folder that can be written"
            raise RunError(message, Place(str(self.folder)), hint) from None

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key[2:]}.json"
