"""Asking an OpenAI-compatible server, and telling its faults from those of one message."""

import json
import random
from collections import Counter
from collections.abc import Set
from contextlib import suppress
from functools import lru_cache
from threading import Event
from typing import Any, Literal

from ...syntax import Place
from ...syntax.errors import RunError
from ...syntax.wording import clipped
from .answer import parsed
from .question import Request
from .settings import Settings, library
from .threads import Room

Kind = Literal["denied", "refused", "garbled", "slow", "unreachable", "broken", "limited"]

_TRIES: dict[Kind, int] = {
    "denied": 1,
    "refused": 1,
    "garbled": 2,
    "slow": 1,  # and then once more, alone
    "unreachable": 4,
    "broken": 5,
    "limited": 12,
}
"""The client's own retries would be as patient with a dead server as with a busy one."""
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_ASKED = 0.5, 30.0, 300.0
_OPTIONAL = ("temperature", "max_completion_tokens", "response_format")
"""Some servers and models refuse these, and a request makes sense without them."""
_ADDRESS = "check that it is running, and OPENAI_BASE_URL, which usually ends in /v1"
_HINTS = {
    401: "check OPENAI_API_KEY",
    403: "check OPENAI_API_KEY",
    404: "check the model's name, and OPENAI_BASE_URL, which usually ends in /v1",
    429: "answers so far are kept: run this again later, or lower TRACESEM_MODEL_CALLS",
}


class Unanswered(Exception):
    """Why a request got no answer, and how many seconds the server asked us to wait."""

    def __init__(self, kind: Kind, why: str, hint: str = "", wait: float = 0) -> None:
        super().__init__(why)
        self.kind, self.hint, self.wait = kind, hint, wait


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.openai = settings, library("openai")
        self.refused = set[tuple[str, str]]()
        """Each model, with an optional parameter that it does not take."""
        self.client = self.openai.OpenAI(
            base_url=settings.url,
            api_key=settings.key or "none",  # the client insists on one
            timeout=self.openai.Timeout(settings.timeout, connect=min(settings.timeout, 5)),
            max_retries=0,
        )

    def answer(self, request: Request, trial: Request, room: Room, stop: Event) -> str | Unanswered:
        """A call that times out may only have queued behind our others, so it goes again alone."""
        with room.entered(alone=False):
            found = self._patiently(request, stop)
            if isinstance(found, str) or found.kind != "slow":
                return self._blamed(found, trial, stop)
        with room.entered(alone=True):
            return self._blamed(self._patiently(request, stop), trial, stop)

    def _blamed(self, found: str | Unanswered, trial: Request, stop: Event) -> str | Unanswered:
        """If a request has failed and so does the harmless `trial`, the server is at fault."""
        if isinstance(found, str) or found.kind == "garbled" or stop.is_set():
            return found
        if found.kind not in ("denied", "limited"):
            other = self._once(trial)
            if isinstance(other, str) or other.kind in ("garbled", "limited"):
                return found
        message = f"cannot use the model {trial['model']}: {found}"
        raise RunError(message, Place(self.settings.address), found.hint)

    def _patiently(self, request: Request, stop: Event) -> str | Unanswered:
        if stop.is_set():
            return Unanswered("refused", "the run has ended")
        tries = Counter[Kind]()
        while isinstance(found := self._once(request), Unanswered):
            tries[found.kind] += 1
            if tries[found.kind] >= _TRIES[found.kind] or found.wait > _LONGEST_ASKED:
                break
            wait = min(_FIRST_WAIT * 2 ** (tries[found.kind] - 1), _LONGEST_WAIT)
            if stop.wait(max(found.wait, wait * random.uniform(0.75, 1))):
                break
        return found

    def _once(
        self, request: Request, without: Set[tuple[str, str]] = frozenset()
    ) -> str | Unanswered:
        model, left_out = request["model"], {*self.refused, *without}
        sent = {name: part for name, part in request.items() if (model, name) not in left_out}
        try:
            reply = self.client.chat.completions.with_raw_response.create(**sent)
        except self.openai.APIStatusError as error:
            named = {(model, name) for name in _OPTIONAL if name in sent and name in error.message}
            if error.status_code in (400, 422) and named:
                return self._once(request, without | named)
            return self._status(error)
        except self.openai.APIConnectionError as error:
            cause = error.__cause__ or error
            if isinstance(error, self.openai.APITimeoutError) and "Connect" not in repr(cause):
                why = f"no answer came in {self.settings.timeout:g} s"
                hint = "raise TRACESEM_MODEL_TIMEOUT, or lower any --jobs"
                return Unanswered("slow", why, hint)
            why = f"the server cannot be reached: {self._shown(cause)}"
            return Unanswered("unreachable", why, _ADDRESS)
        self.refused.update(without)  # only now, since an error may just echo the request
        return _content(reply.http_response.content)

    def _status(self, error: Any) -> Unanswered:
        status, body, wait = error.status_code, error.body, 0.0
        kind: Kind = "broken" if status >= 500 or status in (408, 409) else "refused"
        if status in (401, 402, 404) or error.code == "insufficient_quota":
            kind = "denied"
        elif status == 429:
            kind = "limited"
        with suppress(ValueError):
            wait = max(0.0, float(error.response.headers.get("retry-after", "")))
        words = self._shown(body.get("message", body) if isinstance(body, dict) else body or "")
        why = f"the server answered {status}{words and ': '}{words}"
        return Unanswered(kind, why, _HINTS.get(status, ""), wait)

    def _shown(self, words: object) -> str:
        """A server may quote the key that it refuses."""
        text, key = " ".join(str(words).split()), self.settings.key
        return clipped(text.replace(key, "…") if key else text, 200)


def _content(body: bytes) -> str | Unanswered:
    """The JSON object in a reply, without any reasoning or fence around it."""
    try:
        content = json.loads(body)["choices"][0]["message"].get("content")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Unanswered("broken", "the server's reply is no chat completion", _ADDRESS)
    text = content.rpartition("</think>")[2] if isinstance(content, str) else ""
    text = text[text.find("{") : text.rfind("}") + 1].encode(errors="replace").decode()
    if parsed(text) is None:
        return Unanswered("garbled", "its answer is not the JSON that was asked for")
    return text


@lru_cache(maxsize=4)
def connected(settings: Settings, process: int) -> Endpoint:
    """Dialogues share their connections, but a forked process must not use its parent's."""
    return Endpoint(settings)
