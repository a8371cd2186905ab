"""Which server to ask and how, as the environment says, and the libraries of the extra."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from ...syntax.errors import RunError

_OPENAI = "https://api.openai.com/v1"
_LOCAL = "such as http://127.0.0.1:8080/v1"


@dataclass(frozen=True)
class Settings:
    url: str = field(repr=False)
    key: str = field(repr=False)
    cache: str
    calls: int
    timeout: float

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "Settings":
        url, key = (environment.get(f"OPENAI_{n}", "").strip() for n in ("BASE_URL", "API_KEY"))
        if not url and not key:
            hint = f"set OPENAI_BASE_URL to yours, {_LOCAL}, or OPENAI_API_KEY to use OpenAI's"
            raise RunError("--prose-model needs a server", hint=hint)
        if url and not _is_address(url):
            raise RunError("OPENAI_BASE_URL is not a web address", hint=f"give one {_LOCAL}")
        if not (key.isascii() and key.isprintable()):
            raise RunError("OPENAI_API_KEY has a character that no key has")
        return cls(
            url.rstrip("/") or _OPENAI,
            key,
            environment.get("TRACESEM_CACHE", ""),
            int(_number(environment, "TRACESEM_MODEL_CALLS", 8, 1, 256)),
            _number(environment, "TRACESEM_MODEL_TIMEOUT", 120, 0.01, 86400),
        )

    @property
    def address(self) -> str:
        """The URL without any password or query."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        named = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return named and parts.scheme in ("http", "https") and url.isprintable()


def _number(
    environment: Mapping[str, str], name: str, usual: float, low: float, high: float
) -> float:
    with suppress(ValueError):
        if low <= (number := float(environment.get(name) or usual)) <= high:
            return number
    raise RunError(f"{name} is a number from {low} to {high}, not {environment[name]}")


def library(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        hint = 'pip install "trace-semantics[model]"'
        raise RunError(f"--prose-model needs {module}", hint=hint) from None
