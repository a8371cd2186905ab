"""Pictures of a dialogue at a time, or of a value, as files."""

from pathlib import Path

from ..dialogue import Trace, Transcript, traced
from ..formats.options import PathLike
from ..formats.output import replacing
from ..formats.protocols import protocol_named
from ..formats.translate import pointer
from ..syntax import InputError, suggestion
from ..syntax.wording import listing
from ..viewing import Focus, View, drawings
from .inspect import Agents, chosen_agents, chosen_time


def views(dialogue: Transcript | Trace) -> dict[str, str]:
    """The pictures that can be drawn of a dialogue, each with a line on what it shows."""
    return {name: drawing.purpose for name, drawing in drawings(dialogue).items()}


def draw(
    dialogue: object,
    path: PathLike,
    *,
    view: str | None = None,
    at: float | None = None,
    agent: Agents = None,
    term: str | None = None,
    title: bool = True,
    legend: bool = True,
    black_and_white: bool = False,
) -> None:
    """Draw a dialogue, category, functor, bilattice or theory, as the file's extension says."""
    finish = {"title": title, "legend": legend, "black_and_white": black_and_white}
    if not isinstance(dialogue, Transcript | Trace):
        from .values import value_view

        picture = value_view(dialogue, view=view, at=at, agent=agent, term=term)
        write_picture(picture, path, picture_format(path), **finish)
        return
    trace, format = traced(dialogue), picture_format(path)
    drawn = drawings(trace)
    if view is not None and view not in drawn:
        of_deals = view in drawings(Transcript(protocol_named("general")))
        hint = (of_deals and pointer(trace)) or suggestion(view, drawn)
        raise InputError(f"{view} is not a view of this dialogue", hint=hint)
    focus = Focus(chosen_time(trace, at), chosen_agents(trace, agent), term)
    view = view or next(iter(drawn))
    for part, given in (("agent", agent), ("term", term)):
        if given and part not in drawn[view].heeds:
            others = [name for name in drawn if part in drawn[name].heeds]
            hint = f"leave it out, or choose --view {listing(others, 'or')}" if others else ""
            raise InputError(f"--{part} does not apply to the view {view}", hint=hint)
    write_picture(drawn[view].draw(trace, focus), path, format, **finish)


def picture_format(path: PathLike) -> str:
    from ..render.picture import FORMATS

    format = Path(path).suffix.lower().removeprefix(".")
    if format not in (formats := (*FORMATS, "tikzcd")):
        endings = ", ".join(f".{name}" for name in formats)
        raise InputError(f"cannot tell a picture format from {path}", hint=f"end it with {endings}")
    return format


def write_picture(picture: View, path: PathLike, format: str, **finish: bool) -> None:
    from ..render.picture import render

    with replacing(path) as scratch:
        scratch.write_bytes(render(picture, format, **finish))
