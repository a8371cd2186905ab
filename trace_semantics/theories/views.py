"""The public theories as a table of terms by agents."""

from heapq import nsmallest

from bilattice import Belnap

from ..dialogue import Trace
from ..syntax import InputError, suggestion
from ..syntax.formulas import Formula
from ..syntax.wording import clipped
from ..viewing import Cell, Focus, Table
from .history import public_at
from .public import Public
from .stance import named

MOST_TERMS, MOST_AGENTS, TERM_ROOM = 40, 8, 70
_LEGEND = {
    "marked": "in dispute: one agent holds it true, and another false",
    "rejected": "committed to both it and its opposite",
    "new": "bold: changed by this move",
}
_WORDS = {Belnap.T: "true", Belnap.F: "false", Belnap.I: "both", Belnap.U: ""}


def table(trace: Trace, focus: Focus) -> Table:
    public, agents = public_at(trace, focus.at) or Public(), focus.agents or trace.protocol.agents
    step = trace.step_at(focus.at)
    fresh = step is not None and public is not public_at(trace, step.move.time - 1)
    shifted = {(shift.agent, shift.term) for shift in public.shifts if fresh}
    changed, disputed = {term for _, term in shifted}, set(public.disputed)
    terms = _chosen(trace, focus.term) if focus.term else {*public.values, *changed}

    def cell(agent: str, term: Formula) -> Cell:
        value, new = public.value(agent, term), (agent, term) in shifted
        opposed = term in disputed and value is not Belnap.U
        style = "rejected" if value is Belnap.I else "marked" if opposed else "plain"
        return Cell(_WORDS[value] or "retracted" * new, style, new)

    shown = nsmallest(MOST_TERMS, terms, lambda t: (t not in changed, t not in disputed, t))
    rows = tuple(
        (Cell(clipped(named(term), TERM_ROOM)), *(cell(a, term) for a in agents[:MOST_AGENTS]))
        for term in sorted(shown, key=named)
    )
    notes = [] if terms else ["Nobody is committed to anything."]
    if len(terms) > MOST_TERMS:
        notes.append(f"{MOST_TERMS} of {len(terms):,} terms, disputes first; choose with --term.")
    if len(agents) > MOST_AGENTS:
        notes.append(f"The first {MOST_AGENTS} of {len(agents):,} agents; choose with --agent.")
    title = f"What each agent is committed to at time {focus.time}"
    return Table(title, ("term", *agents[:MOST_AGENTS]), rows, _LEGEND, " ".join(notes))


def _chosen(trace: Trace, text: str) -> set[Formula]:
    """A term may have been given up by the end, so look at every time."""
    publics = filter(None, (public_at(trace, t) for t in (0, *(s.move.time for s in trace.steps))))
    known = {shift.term for public in publics for shift in public.shifts}
    if found := {term for term in known if text in (named(term), str(term))}:
        return found
    hint = suggestion(text, sorted(map(named, known)))
    raise InputError(f"nobody is ever committed on {text}", hint=hint)
