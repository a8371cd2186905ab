"""Your own checks, measures, formats and protocols, made from plain functions.

Pass one to a function, as here, or announce it as an entry point of your package.

>>> import trace_semantics as ts
>>> def silent(move, earlier):
...     return None if move.words else f"{move.speaker} rejects without a word."
>>> polite = move_check("polite", "Did every rejection come with words?", silent, acts="reject")
>>> ts.check(ts.loads("ann: propose tea\\nbob: reject"), checks=polite).checks["polite"]
'fails'
"""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from .dialogue import (
    Breach,
    Check,
    Finding,
    Judgement,
    Measure,
    Move,
    Observer,
    Protocol,
    Referee,
    Step,
    Trace,
    Transcript,
)
from .dialogue.check import AtEnding
from .formats.format import Entry, Format, Reading
from .formats.protocols import protocol_named
from .formats.source import Source
from .syntax import InputError

__all__ = ["file_format", "measure", "move_check", "trace_check", "variant"]

# The columns that every audit has, and the words of --require.
_RESERVED = {"id", "source", "agent", "role", "model", "outcome", "deal", "moves", "talk"}
_RESERVED |= {"vacuous", "rules", "warnings", "error", "unread", "all", "strict"}

MoveRule = Callable[[Move, Sequence[Move]], str | None]


def move_check(
    name: str, question: str, rule: MoveRule, *, acts: str | Iterable[str] | None = None
) -> Check:
    """A check of each legal move that an agent chose, or only of those with these `acts`.

    `rule(move, earlier)` returns a sentence that says what is wrong, or `None`.
    """
    heard = None if acts is None else frozenset([acts] if isinstance(acts, str) else acts)
    return Check(name, question, partial(_EachMove, _guarded("check", name, rule), heard))


def trace_check(name: str, question: str, rule: Callable[[Trace], str | None]) -> Check:
    """A check of a whole dialogue, for which no one agent is to blame.

    `rule(trace)` returns a sentence that says what is wrong, or `None`.
    """
    judge = partial(_whole, _guarded("check", name, rule))
    return Check(name, question, partial(AtEnding, judge), collective=True)


def measure(
    name: str,
    title: str,
    value: Callable[..., Any],
    *,
    per: Literal["dialogue", "agent"] = "dialogue",
) -> Measure:
    """A column of an audit: `value(result)`, or `value(result, agent)` if it is per agent.

    A value is a number, text, a truth value or `None`. The summary has the mean of the numbers.
    """
    guard = _guarded("measure", name, value)
    if per not in ("dialogue", "agent"):
        raise InputError(f"a measure is per dialogue or per agent, not per {per}")
    return Measure(name, title, partial(_cell, guard), per, "mean")


def file_format(
    name: str,
    suffix: str,
    read: Callable[[Path], Transcript | Iterable[Transcript]],
    *,
    recognises: Callable[[Path], bool] | None = None,
) -> Format:
    """A format of the files whose names end in `suffix`, or of those that it also `recognises`."""
    guard, suffix = _guarded("format", name, read), f".{suffix.lower().removeprefix('.')}"
    test = recognises and _guarded("format", name, recognises)
    return Format(
        name, partial(_recognises, suffix, test), partial(_entries, guard), None, (suffix,)
    )


def variant(name: str, of: str | os.PathLike[str], rule: MoveRule | None = None) -> Protocol:
    """The protocol `of`, a name or a `.protocol` file, under a new name and with one more rule.

    `rule(move, earlier)` returns a sentence that says why a move is illegal, or `None`.
    """
    base, guard = protocol_named(of), _guarded("protocol", name, rule or _anything)
    game = replace(base.game, language=replace(base.language, name=name))
    return Protocol(game, base.family, partial(_breach, guard, base.rule) if rule else base.rule)


class _Guard(NamedTuple):
    """A user's function, whose faults are told as its own."""

    noun: str
    name: str
    function: Callable[..., Any]

    def fault(self, what: str) -> InputError:
        return InputError(f"the plug-in {self.noun} {self.name} {what}")

    def __call__(self, *arguments: Any, wanted: Any = object, told: str = "") -> Any:
        try:
            value = self.function(*arguments)
            value = list(value) if isinstance(value, Iterator) else value
        except Exception as error:
            raise self.fault(f"raised {type(error).__name__}: {error}") from error
        if not isinstance(value, wanted):
            raise self.fault(f"returned {value!r:.60}, where {told} is expected")
        return value

    def sentence(self, *arguments: Any) -> str | None:
        return self(*arguments, wanted=str | None, told="a sentence or None") or None


def _guarded(noun: str, name: str, function: Callable[..., Any]) -> _Guard:
    if (
        not isinstance(name, str)
        or not re.fullmatch(r"[a-z][a-z0-9_-]*", name)
        or name in _RESERVED
    ):
        hint = "use a new word, of small letters, digits, - and _"
        raise InputError(f"{name!r:.60} cannot be the name of a {noun}", hint=hint)
    if not callable(function):
        raise InputError(f"the plug-in {noun} {name} needs a function, not {function!r:.60}")
    return _Guard(noun, name, function)


def _chosen(move: Move) -> bool:
    return move.speaker is not None and not move.derived


class _EachMove(Observer):
    def __init__(
        self, guard: _Guard, heard: Collection[str] | None, name: str, referee: Referee
    ) -> None:
        super().__init__(name, referee)
        self.guard, self.heard, self.earlier = guard, heard, list[Move]()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        if step.breaches:
            return ()
        move = step.move
        judged = _chosen(move) and (self.heard is None or move.act in self.heard)
        fault = self.guard.sentence(move, self.earlier) if judged else None
        if keep:
            self.earlier.append(move)
            self.judged |= {move.speaker} if judged else set()
        where = move.speaker, move.time, move.line, (move.time,)
        return [Finding(self.name, "fails", None, *where, fault)] if fault else ()


def _whole(guard: _Guard, trace: Trace) -> Judgement:
    if not trace.steps:
        return Judgement(guard.name, (), ())
    last, fault = trace.steps[-1].move, guard.sentence(trace)
    found = (
        [Finding(guard.name, "fails", None, None, last.time, last.line, (), fault)] if fault else []
    )
    return Judgement(guard.name, tuple(found), trace.protocol.agents)


def _cell(guard: _Guard, *arguments: Any) -> Any:
    value = guard(*arguments, wanted=Real | str | None, told="a number, text or None")
    if value is None or isinstance(value, int | str):
        return value
    return float(value) if math.isfinite(value) else None


def _recognises(suffix: str, test: _Guard | None, source: Source) -> bool:
    return source.path.name.lower().endswith(suffix) and (not test or bool(test(source.path)))


def _entries(guard: _Guard, source: Source, reading: Reading) -> Iterator[Entry]:
    try:
        found = guard(source.path, wanted=Transcript | list | tuple, told="a transcript")
        several = [found] if isinstance(found, Transcript) else found
        if not several or not all(isinstance(each, Transcript) for each in several):
            raise guard.fault("gave no transcripts, or something else among them")
    except InputError as error:
        raise source.error(error.message) from error
    for number, each in enumerate(several, 1):
        id = each.id if each.id != Transcript.id else source.id + f"-{number}" * (len(several) > 1)
        name = str(source.path)
        yield Entry(id, name, partial(replace, each, id=id, source=name, lines=()))


def _anything(move: Move, earlier: Sequence[Move]) -> None:
    return None


def _breach(guard: _Guard, before: Any, move: Move, earlier: Sequence[Move]) -> Breach | None:
    if before and (breach := before(move, earlier)):
        return cast(Breach, breach)
    fault = guard.sentence(move, earlier) if _chosen(move) else None
    return Breach(guard.name, fault) if fault else None
