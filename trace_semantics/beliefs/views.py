"""The pictures of a dialogue about beliefs."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise, permutations

from bilattice import FOUR, Belnap, Term

from ..dialogue import Step, Trace
from ..searching.explore import state_space
from ..syntax import InputError, Scanner, suggestion
from ..viewing import Cell, Drawing, Focus, Frame, Table, View
from ..viewing.diamond import diamond
from ..viewing.state_graph import state_graph
from .awareness import Disagreement, disagreements
from .game import AgreeToDisagree, State, game
from .syntax import parse_term, show

MOST_DISPUTES, MOST_ROWS = 3, 60
MOST_EXPLORED = 100_000

TIMELINE_LEGEND = {
    "baseline": "their values disagree",
    "tentative": "aware: its belief disagrees with what the other said",
    "goal": "second-order aware: what both said disagrees",
    "chosen": "has agreed to disagree",
    "rejected": "an illegal move, which changes nothing",
    "new": "bold: changed by this move",
}
BILATTICE_LEGEND = {"marked": "an agent's strongest value"}


def timeline(trace: Trace, focus: Focus) -> View:
    """Move by move, who disagrees about what, who is aware of it, and who has agreed to it."""
    rules, disputes, notes = game(trace), _disputes(trace, focus), []
    if not disputes:
        notes.append("There is no disagreement to show.")
    if len(disputes) > MOST_DISPUTES:
        notes.append(
            f"Only the first {MOST_DISPUTES} of {len(disputes):,} disagreements are drawn; "
            "choose others with --term or --agent."
        )
        del disputes[MOST_DISPUTES:]
    steps = trace.until(focus.at)
    states = (trace.start, *(step.after for step in steps))
    stages = [[cell for d in disputes for cell in _stages(rules, state, d)] for state in states]
    rows = [
        (*_move(rules, step), *(b._replace(new=a != b) for a, b in zip(*both, strict=True)))
        for step, both in zip(steps, pairwise(stages), strict=True)
    ]
    if len(rows) > MOST_ROWS:
        rows = [row for row in rows if any(cell.new for cell in row)][:MOST_ROWS]
        notes.append(
            f"Of {len(steps):,} moves, the first {len(rows)} that change a cell are drawn."
        )
    headings = [(f"{show(d.term)}\n{' / '.join(d.agents)}", *d.agents) for d in disputes]
    return Table(
        f"Disagreement and awareness, up to time {focus.time}",
        ("Time", "Move", *chain(*headings)),
        ((Cell("0"), Cell("(the start)"), *stages[0]), *rows),
        TIMELINE_LEGEND,
        " ".join(notes),
        (0, *(int(row[0].text) for row in rows)),
    )


def bilattice_view(trace: Trace, focus: Focus) -> View:
    """The diamond of truth and knowledge, with each agent's value for one term."""
    rules, state = game(trace), trace.state(focus.at)
    terms = [found.term for found in _disputes(trace, focus)] or rules.universe.terms
    if not terms:
        raise InputError("nobody believes or wants a fact, so there is no term to show")
    term = terms[0] if focus.term is None else _term(rules, focus.term)
    holders: dict[Belnap, list[str]] = {value: [] for value in FOUR.values}
    for agent in focus.agents or rules.agents:
        holders[rules.universe.value(rules.believes(state, agent), term)].append(agent)
    t, f = holders[Belnap.T], holders[Belnap.F]
    note = "Neither t nor f is below the other in knowledge, so they disagree." if t and f else ""
    chart = diamond(FOUR, holders, f"{show(term)} at time {focus.time}")
    return chart._replace(legend=BILATTICE_LEGEND, note=note)


def states_view(trace: Trace, focus: Focus) -> View:
    """Every state that the game can reach from its start, with this dialogue's path marked."""
    try:
        space = state_space(game(trace), trace.start, 0, limit=MOST_EXPLORED)
    except InputError as error:
        hint = "tracesem explore PATH --depth N -o FILE draws the next N moves"
        raise InputError(error.message, hint=hint) from None
    return state_graph(trace, space, focus.at)


def _term(rules: AgreeToDisagree, text: str) -> Term:
    """The game's term that this text names, however it is spaced."""
    with suppress(InputError):
        scanner = Scanner(text)
        if (term := parse_term(scanner)) in rules.universe.terms and scanner.at >= len(text):
            return term
    hint = suggestion(text, map(show, rules.universe.terms))
    raise InputError(f"{text} is not a term of this dialogue", hint=hint)


def _disputes(trace: Trace, focus: Focus) -> list[Disagreement]:
    """Those about the chosen term: of the one chosen agent, or among the several chosen."""
    term = None if focus.term is None else _term(game(trace), focus.term)
    chosen = set(focus.agents)
    return [
        found
        for found in disagreements(trace)
        if term in (None, found.term) and len(chosen & set(found.agents)) >= min(2, len(chosen))
    ]


def _move(rules: AgreeToDisagree, step: Step) -> tuple[Cell, Cell]:
    move = step.move
    who = " → ".join(filter(None, (move.speaker, move.listener)))
    style = "rejected" if step.breaches else "plain"
    return Cell(str(move.time)), Cell(f"{who}: {rules.language.show(move)}", style)


def _stages(rules: AgreeToDisagree, state: State, found: Disagreement) -> Iterator[Cell]:
    """The pair's values for the term, and then the furthest stage that each has reached."""
    universe, term = rules.universe, rules.universe.term_set(found.term)
    held = [rules.believes(state, agent) for agent in found.agents]
    values = " / ".join(str(universe.value(theory, found.term)) for theory in held)
    yield Cell(values, "baseline" if universe.disputes(*held) & term else "plain")
    for x, y in permutations(found.agents):
        believes, _, mine, theirs = rules.standpoint(state, x, y)
        if mine.agreed & term:
            yield Cell("agreed", "chosen")
        elif universe.disputes(mine.said, theirs.said) & term:
            yield Cell("2nd order", "goal")
        elif universe.disputes(believes, theirs.said) & term:
            yield Cell("aware", "tentative")
        else:
            yield Cell()


def _states_frame(trace: Trace) -> list[Frame]:
    """Exploring is too slow to repeat for each time."""
    return [Frame(None, states_view(trace, Focus(trace.transcript.end, ())))]


VIEWS = {
    "timeline": Drawing(timeline, ("agent", "term")),
    "bilattice": Drawing(bilattice_view, ("agent", "term")),
    "states": Drawing(states_view, (), _states_frame),
}
