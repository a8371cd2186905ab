"""One HTML file that needs nothing else: verdicts, transcripts, and animations to step through."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ...dialogue import Finding
from ...viewing import Frame
from .. import style
from .animation import animation


class Verdict(NamedTuple):
    """A check in plain words. `state` is a verdict or `vacuous`; `more` findings are left out."""

    name: str
    question: str
    state: str
    findings: Sequence[Finding]
    more: int


class Line(NamedTuple):
    """A move as the transcript has it, with the rules that it broke."""

    time: int
    text: str
    words: tuple[str, str, str]
    """Before, within and after the span that the move rests on."""
    message: int | None
    """The message that the span is from."""
    talk: bool
    unread: bool
    broken: Sequence[str]
    speaker: str = ""


class Story(NamedTuple):
    """All that a page tells of one dialogue. `changes` are sentences, by time."""

    id: str
    about: str
    outcome: str
    verdicts: Sequence[Verdict]
    remarks: Sequence[str]
    warnings: Sequence[str]
    declarations: Sequence[str]
    lines: Sequence[Line]
    changes: Mapping[int, Sequence[str]]
    views: Mapping[str, tuple[str, Sequence[Frame]]]
    legend: Mapping[str, str] = {}
    """What the verdicts, the rule codes and the notation on the page mean."""


class Point(NamedTuple):
    """One way in which two dialogues differ, and the time in each at which it shows."""

    text: str
    times: tuple[int | None, ...] = (None, None)


class Contrast(NamedTuple):
    """Whether two dialogues differ, where, and how they stand apart `at_the_end`."""

    headline: str
    points: Sequence[Point]
    at_the_end: Sequence[str] = ()


class Corpus(NamedTuple):
    """An audit's summary, and a row for each dialogue. `checks` are the columns of verdicts."""

    headline: str
    sections: Sequence[Any]
    notices: Sequence[str]
    columns: Sequence[str]
    checks: Sequence[str]
    rows: Sequence[Sequence[Any]]
    figures: Mapping[str, str]
    """SVG elements, by name."""
    command: str
    """What writes a page of one of its dialogues, given an `--id`."""


def packed(value: Any) -> str:
    """As base 64, in which no text can close the element that holds it."""
    text = json.dumps(value, separators=(",", ":"), check_circular=False)
    return b64encode(zlib.compress(text.encode(), 4)).decode()


def _animations(story: Story) -> str:
    animations = {name: animation(frames) for name, (_, frames) in story.views.items()}
    return packed({"animations": animations, "changes": story.changes})


@cache
def _template() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    files = PackageLoader(__package__, ".")
    pages = Environment(
        loader=files,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(packed=packed, animations=_animations)
    # Scripts and most styles are no templates, and to compile them would only take time.
    pages.globals["verbatim"] = lambda name: files.get_source(pages, name)[0].rstrip()
    return pages.get_template("page.html")


def page(
    title: str,
    stories: Sequence[Story],
    corpus: Corpus | None = None,
    *,
    contrast: Contrast | None = None,
) -> bytes:
    """Stories stand side by side, unless there is a corpus to open them from."""
    looks = {
        "nodes": {name: {**style.NODE, **look} for name, look in style.NODES.items()},
        "edges": {name: {**style.EDGE, **look} for name, look in style.EDGES.items()},
        "newNode": style.NEW_NODE,
        "newEdge": style.NEW_EDGE,
        "signs": style.SIGNS,
    }
    html = _template().render(
        title=title, stories=stories, corpus=corpus, contrast=contrast, looks=looks, ink=style
    )
    return str(html).encode(errors="backslashreplace")
