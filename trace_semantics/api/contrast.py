"""Whether and where two columns of a page differ: in moves, legality, results and verdicts."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..dialogue import Trace
from ..render.page.html import Contrast, Line, Point, Story, Verdict
from ..syntax import InputError
from ..syntax.wording import clipped, counted
from .equivalence import SIDES, equivalence

_STATES = {
    "fails": "fails",
    "holds": "holds",
    "unknown": "cannot be decided",
    "vacuous": "has nothing to judge",
}


def contrast(traces: Sequence[Trace], stories: Sequence[Story]) -> Contrast:
    """Moves are paired as `equivalence` pairs them: in order, with talk left out."""
    ours, theirs = ([line for line in story.lines if not line.talk] for story in stories)
    pairs = list(zip_longest(ours, theirs))
    moves, judged = list(_moves(pairs)), [*_legality(pairs), *_verdicts(*stories)]
    try:
        same = equivalence(*traces)
    except InputError as error:
        unknown = Point(f"Their results cannot be compared: {error.message}.")
        return Contrast("The two cannot be compared in full.", [*moves, *judged, unknown])
    if same.first:
        parting = Point(f"Where their results part: {same.first.difference}", same.first.times)
        ends = [str(difference) for difference in same.differences]
        return Contrast("The two differ in their results.", [*moves, parting, *judged], ends)
    alike = "the same outcome, stated preferences and public theories"
    if judged:
        return Contrast(f"The two differ in how they are judged, with {alike}.", moves + judged)
    if moves:
        return Contrast(f"The two differ in their moves, but are equivalent: {alike}.", moves)
    return Contrast(f"No difference: the same moves, legality and verdicts, and {alike}.", [])


Pair = tuple[Line | None, Line | None]


def _times(pair: Pair) -> tuple[int | None, ...]:
    return tuple(line and line.time for line in pair)


def _moves(pairs: Sequence[Pair]) -> Iterator[Point]:
    for a, b in pairs:
        if not (a and b and a.text == b.text):
            one, two = (f"“{clipped(line.text, 120)}”" if line else "no move" for line in (a, b))
            yield Point(f"The first moves that differ are {one} and {two}.", _times((a, b)))
            return


def _legality(pairs: Sequence[Pair]) -> Iterator[Point]:
    """For each side, the first move that breaks a rule where the other side's does not."""
    for k, side in enumerate(SIDES):
        own = [(line, p) for p in pairs if (line := p[k]) and line.broken]
        if only := [(line, p) for line, p in own if not ((other := p[1 - k]) and other.broken)]:
            line, pair = only[0]
            more = f" It is the first of {len(only):,} such moves." * (len(only) > 1)
            said = f"Only in the {side} is “{clipped(line.text, 120)}” illegal: {line.broken[0]}"
            yield Point(said + more, _times(pair))


def _verdicts(*stories: Story) -> Iterator[Point]:
    """A check that only one side has is no difference, unless it fails."""
    ours, theirs = ({verdict.name: verdict for verdict in story.verdicts} for story in stories)
    for name in ours | theirs:
        both = ours.get(name), theirs.get(name)
        one, two = map(_told, both)
        failures = [v.findings[0].time if v and v.state == "fails" else None for v in both]
        if one != two and (all(both) or any(v and v.state == "fails" for v in both)):
            said = f"The check {name} {one} in the first, and {two} in the second."
            yield Point(said, tuple(failures))


def _told(verdict: Verdict | None) -> str:
    if verdict is None:
        return "does not apply"
    count = sum(finding.verdict == "fails" for finding in verdict.findings)
    if count < 2:
        return _STATES[verdict.state]
    return f"fails {'at least ' * bool(verdict.more)}{counted(count, 'time')}"
