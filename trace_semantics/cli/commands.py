"""The commands. Each is a few lines over a public function."""

import sys
from collections import UserDict
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

import trace_semantics as api

from ..corpus.gate import Gate, Requirement, requirements
from ..dialogue.result import NoSuchAgent
from ..prose.progress import shown_by
from ..syntax import InputError, Place
from ..syntax.errors import RunError
from ..theories.history import theory_steps
from . import gate, options, screen, signals

_MODULES = ("audit", "compare", "convert", "explore", "play", "report", "theorems")


class _Table(UserDict[str, Any]):
    """Commands by name. One that has a module of its own is imported when it is wanted."""

    def __getitem__(self, name: str) -> Any:
        return self.data[name] or getattr(import_module(f".{name}", __package__), name)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with signals.stoppable(), screen.python_warnings(), shown_by(screen.progress):
                return super().invoke(ctx)
        except InputError as error:
            screen.error(error)
        except click.UsageError as error:  # in the form of every other error
            hint = f"see {(error.ctx or ctx).command_path} --help"
            message = error.format_message().removesuffix(".")
            screen.error(InputError(message[:1].lower() + message[1:], hint=hint))
        except BrokenPipeError:  # click ends quietly when a reader such as `head` has had enough
            raise
        except OSError as error:
            screen.error(InputError(error.strerror or str(error), Place(str(error.filename or ""))))
            sys.stdout = None  # or Python would try again, on its way out, to write what is left
        return ctx.exit(2)


@click.group(
    cls=_Commands,
    commands=_Table(dict.fromkeys(_MODULES)),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="trace-semantics")
def main() -> None:
    """Turn a dialogue into mathematics one can check.

    \b
    Examples:
      tracesem check dialogues/dinner.dlg
      tracesem check examples/haggle.txt --setup examples/haggle-setup.dlg --prose
    """
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


@main.command(cls=options.Command)
@click.argument("paths", nargs=-1, metavar="PATHS...")
@options.side
@options.require
@click.option(
    "--every-step", is_flag=True, help="Run category-laws after every move, not only the last."
)
@click.option(
    "--legend",
    is_flag=True,
    help="Say what every check asks and each verdict means; needs no path.",
)
@options.json
@options.id
@options.reading
def check(
    paths: Sequence[str],
    agent: str | None,
    require: Sequence[str],
    every_step: bool,
    legend: bool,
    as_json: bool,
    id: str | None,
    **reading: Any,
) -> None:
    """Give the outcome, the verdicts, and the moves that prove them.

    The exit status is 1 for an illegal move or an unmet --require, and 2 for unreadable input.

    \b
    Example:
      tracesem check dialogues/supply-contract.dlg --require rational,serious
    """
    from ..api.load import select
    from . import results

    if legend and as_json:
        screen.notice("warning", "--legend is text, so --json leaves it out")
    if not paths:
        if not legend or require or as_json:
            raise click.MissingParameter(param_hint="'PATHS...'", param_type="argument")
        results.every_check()
        return
    asked, status, lawful = requirements(require), 0, False
    words: dict[tuple[str, str], None] = {}
    implied = [Requirement("legal", checks=["legal"])] * all(r.name != "legal" for r in asked)
    held = Gate([*asked, *implied])
    for count, entry in enumerate(select(paths, id, reading)):  # type: ignore[arg-type]
        try:
            result = api.check(entry.load(), every_step=every_step, agent=agent)
        except RunError:
            raise
        except InputError as error:
            screen.error(error)
            held.miss("without_agent" if isinstance(error, NoSuchAgent) else "unreadable")
            status = 2
            continue
        if as_json:
            screen.json(result.to_json())
        else:
            results.result(result, first=not count)
            words |= dict.fromkeys(results.terms(result, whole_follows=legend))
        held.add(result.outcome.status, result.checks, result.vacuous)
        lawful |= "category-laws" in result.checks
    results.legend(words)
    if legend and not as_json:
        click.echo()
        results.every_check()
    if every_step and not lawful and not status:
        why = "no protocol here has" if agent is None else "--agent leaves out"
        screen.notice("warning", f"--every-step changes nothing, since {why} category-laws")
    gate.tell(held.standings[: len(asked)], agent)
    sys.exit(status or int(not held.met))


@main.command(cls=options.Command)
@click.argument("path")
@options.moment
@click.option("--steps", is_flag=True, help="List what each move added or dropped, with its rule.")
@options.json
@options.id
@options.reading
def stores(
    path: str, at: float | None, agent: Sequence[str], steps: bool, as_json: bool, **reading: Any
) -> None:
    """Show what each agent is committed to at a time.

    \b
    Example:
      tracesem stores dialogues/three-friends.dlg --at 5 --agent cy
    """
    from . import results

    trace = api.replay(api.load(path, **reading))
    screen.warnings(trace.transcript)
    data = api.stores(trace, at=at, agent=agent)
    changes = api.changes(trace, at=at, agent=agent) if steps else []
    shifts = theory_steps(trace, data["time"], data["agents"]) if steps else []
    if as_json:
        listed = {"steps": changes, **({"theory_steps": shifts} if shifts else {})} if steps else {}
        screen.json({**data, **{k: [each._asdict() for each in v] for k, v in listed.items()}})
    elif steps:
        results.steps(trace, sorted((*changes, *shifts), key=lambda each: each.time), data["time"])
    else:
        results.stores(trace, data)


@main.command(cls=options.Command)
@click.argument("path")
@click.option(
    "-o", "--output", metavar="FILE", help="A .svg, .png, .pdf, .tex, .tikz, .tikzcd or .dot file."
)
@click.option("--view", metavar="NAME", help="Which picture.  [default: the first listed]")
@click.option("--term", metavar="TERM", help="The term to show, in a view of beliefs.")
@click.option("--list-views", is_flag=True, help="List this dialogue's pictures.")
@click.option("--no-title", is_flag=True, help="Leave out the title and the note under it.")
@click.option("--no-legend", is_flag=True, help="Leave out the legend.")
@click.option("--black-and-white", is_flag=True, help="Use no colour and no grey.")
@options.moment
@options.id
@options.reading
def draw(
    path: str,
    output: str | None,
    view: str | None,
    term: str | None,
    list_views: bool,
    no_title: bool,
    no_legend: bool,
    black_and_white: bool,
    at: float | None,
    agent: Sequence[str],
    **reading: Any,
) -> None:
    """Draw a diagram, in the format that the extension names.

    \b
    Example:
      tracesem draw dialogues/change-of-mind.dlg --view filmstrip --agent ann -o ann.png
    """
    transcript = api.load(path, **reading)
    screen.warnings(transcript)
    if list_views:
        screen.pairs(api.views(transcript))
    elif output is None:
        raise click.UsageError("give a file to write with -o, or ask for --list-views")
    else:
        finish = {
            "title": not no_title,
            "legend": not no_legend,
            "black_and_white": black_and_white,
        }
        api.draw(transcript, output, view=view, at=at, agent=agent, term=term, **finish)
        screen.wrote(output)
