"""The public theories as a table of terms by agents."""

from collections.abc import Collection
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

MOST_TERMS, MOST_AGENTS, TERM_ROOM = 40, 8, 450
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
    terms = chosen(_ever(trace), focus.term) if focus.term else {*public.values, *changed}

    def cell(agent: str, term: Formula) -> Cell:
        value, new = public.value(agent, term), (agent, term) in shifted
        opposed = term in disputed and value is not Belnap.U
        style = "rejected" if value is Belnap.I else "marked" if opposed else "plain"
        return Cell(_WORDS[value] or "retracted" * new, style, new)

    def since(term: Formula) -> int:
        """Sentences stand in the order of the talk, and names in that of the alphabet."""
        if " " not in term.name:
            return 0
        times = (held.since for held in public.values.get(term, {}).values())
        return min(times, default=trace.transcript.end)

    shown = nsmallest(
        MOST_TERMS, terms, lambda t: (t not in changed, t not in disputed, -since(t), t)
    )
    columns = list(agents)
    if len(agents) > MOST_AGENTS:
        last = sorted(shown, key=disputed.__contains__)
        holders = {a: t in disputed for t in last for a in public.values.get(t, ())}
        kept = nsmallest(MOST_AGENTS, agents, lambda a: (not holders.get(a), a not in holders))
        columns = [agent for agent in agents if agent in kept]
    rows = tuple(
        (Cell(clipped(named(term), TERM_ROOM), whole=True), *(cell(a, term) for a in columns))
        for term in sorted(shown, key=lambda term: (since(term), named(term)))
    )
    notes = [] if terms else ["Nobody is committed to anything."]
    if len(terms) > MOST_TERMS:
        notes.append(f"{MOST_TERMS} of {len(terms):,} terms, disputes first; choose with --term.")
    if len(agents) > MOST_AGENTS:
        notes.append(
            f"{MOST_AGENTS} of {len(agents):,} agents, disputants first; choose with --agent."
        )
    title = f"What each agent is committed to at time {focus.time}"
    return Table(title, ("term", *columns), rows, _LEGEND, " ".join(notes))


def _ever(trace: Trace) -> set[Formula]:
    """A term may have been given up by the end, so look at every time."""
    publics = filter(None, (public_at(trace, t) for t in (0, *(s.move.time for s in trace.steps))))
    return {shift.term for public in publics for shift in public.shifts}


def chosen(known: Collection[Formula], text: str) -> set[Formula]:
    """The term of this name, or else the sentences that have these words."""
    found = {term for term in known if text in (named(term), str(term))}
    if found := found or {t for t in known if " " in t.name and text.lower() in t.name.lower()}:
        return found
    hint = suggestion(text, sorted(map(named, known)))
    raise InputError(f"nobody is ever committed on {text}", hint=hint)
