"""The argument map, the commitments, and the agreed rule over time."""

from collections.abc import Iterator, Sequence

from bilattice.terms import Term

from ...argument.picture import argument_map
from ...argument.tree import Link
from ...dialogue import Trace
from ...syntax.wording import listing
from ...viewing import Cell, Drawing, Focus, Graph, Node, Panel, Table
from ...viewing.commitments import COMMITMENTS
from ...viewing.pages import Timed, latest, timeline
from .clauses import OPTION, Clause, option_name, text
from .game import Actions, game
from .needs import Needs, added
from .points import Point, points
from .rules import Rules, State

MOST_OPTIONS, MOST_POINTS, MOST_CONDITIONS, MOST_NAMED = 6, 12, 6, 4

_MAP = {
    "goal": "an option",
    "chosen": "the deal",
    "plain": "a point for it",
    "rejected": "a point against it",
    "support": "pro",
    "attack": "con",
    "new": "made by the last move",
}


def views(actions: Actions) -> dict[str, Drawing]:
    shared = {"arguments": Drawing(arguments), "commitments": COMMITMENTS}
    return shared if actions.persuades else {**shared, "agreed-rule": Drawing(agreed_rule, ())}


def _shown(options: Sequence[Term], state: State) -> tuple[list[Term], str]:
    """The first options, and the deal."""
    kept = set(sorted(options, key=lambda option: option != state.deal)[:MOST_OPTIONS])
    note = f"{MOST_OPTIONS} of {len(options):,} options." if len(options) > MOST_OPTIONS else ""
    return [option for option in options if option in kept], note


def arguments(trace: Trace, focus: Focus) -> Graph:
    """The points for and against each option, and who accepts it."""
    state, made = trace.state(focus.at), points(trace, focus.at)
    options, note = _shown(list(made), state)
    panels = tuple(_panel(trace, focus, option, made[option]) for option in options)
    return Graph(f"Pro and con at time {focus.time}", panels, _MAP, 1, note)


def _panel(trace: Trace, focus: Focus, option: Term, made: Sequence[Point]) -> Panel:
    state, setup = trace.state(focus.at), game(trace).setup
    if not set(focus.agents).issuperset(state.stores):
        made = [p for p in made if any(a in state.holding(p.literal) for a in focus.agents)]
    backers = listing(state.others("", setup.acceptable(option)), most=MOST_NAMED)
    style = "chosen" if option == state.deal else "goal"
    nodes, links = (
        {0: Node("", option_name(option), style, detail=f"accepted by {backers}")},
        [Link(0)],
    )
    for literal, move, pro in sorted(made[-MOST_POINTS:], key=lambda point: not point.pro):
        key, holders = str(move.time), listing(state.others("", literal), most=MOST_NAMED)
        style, new = "plain" if pro else "rejected", move.time == focus.at
        # No stamp, since after a number it would read as a power.
        nodes[move.time] = Node(key, _short(literal), style, None, f"t={key}: {holders}", new)
        links.append(Link(move.time, 0, "support" if pro else "attack"))
    pros = sum(point.pro for point in made)
    title = f"{option_name(option)}: {pros:,} pro, {len(made) - pros:,} con"
    note = f"the latest {MOST_POINTS} points" if len(made) > MOST_POINTS else ""
    return argument_map(links, lambda link: nodes[link.key])._replace(title=title, note=note)


def _short(literal: Clause) -> str:
    """Without the option, which the panel names."""
    property, rest = literal.atom.name, ", ".join(map(text, literal.atom.arguments[1:]))
    return f"{'not ' * literal.negative}{property}{f': {rest}' if rest else ''}"


def agreed_rule(trace: Trace, focus: Focus) -> Table:
    """The agreed rule as it grows, and how each option stands under it."""
    rules, final = game(trace).rules, trace.state(focus.at)
    options, note = _shown(list(points(trace, focus.at)), final)
    legend = {
        "new": "bold: changed by this move",
        "tentative": "the pooled stores prove the rule of it",
        "chosen": "the deal",
    }
    title = "The agreed rule, and how each option stands"
    headings = "move", f"{rules.setup.acceptable(OPTION)} if", *map(option_name, options)
    rows = list(_rows(trace, focus.at, options))
    return latest(rows, lambda last: timeline(title, headings, last, legend)._replace(note=note))


def _rows(trace: Trace, at: float, options: list[Term]) -> Iterator[Timed]:
    rules, conditions = game(trace).rules, list[Clause]()
    needs = [Needs(option, conditions) for option in options]
    last = _cells(rules, trace.start, conditions, needs)
    yield 0, (Cell("at the start"), *last)
    for step in trace.until(at):
        move, before, after, _ = step
        if after is before:
            continue
        conditions += added(step)
        for each in needs:
            each.doubt(after.moved)
        if (cells := _cells(rules, after, conditions, needs)) != last:
            marked = (c._replace(new=c != old) for c, old in zip(cells, last, strict=True))
            said = Cell(f"{move.speaker}: {trace.protocol.language.show(move)}")
            yield move.time, (said, *marked)
            last = cells


def _cells(
    rules: Rules, state: State, conditions: Sequence[Clause], needs: Sequence[Needs]
) -> list[Cell]:
    more = ["…"] * (len(conditions) > MOST_CONDITIONS)
    cells = [Cell(", ".join([*more, *map(str, conditions[-MOST_CONDITIONS:])]) or "(empty)")]
    for each in needs:
        held = len(state.holding(rules.setup.acceptable(each.option)))
        lacking = each.first(state)
        style = "tentative" if conditions and not lacking else "plain"
        words = f"{held} of {len(state.stores)} accept"
        words += f"; needs {_short(lacking)}" if lacking else ""
        cells.append(Cell(words, "chosen" if each.option == state.deal else style))
    return cells
