"""The pictures of a dialogue under a protocol file."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import pairwise

from ...argument.picture import LEGEND, argument_map, reply_panel
from ...argument.tree import Link
from ...dialogue import Step, Trace
from ...dialogue.envelope import show_move
from ...syntax.wording import listing
from ...viewing import Cell, Drawing, Edge, Focus, Frame, Graph, Node, Panel, Table
from ...viewing.commitments import COMMITMENTS
from ...viewing.pages import Timed, latest, pages, timeline, without_talk
from .arguments import boxes
from .game import game
from .machine import START, machine
from .replies import links
from .rules import Rules
from .state import State
from .store import STORES, Active, store

MOST_PAGES, MOST_NAMED = 25, 3
_STEPS = {None: "arrow", "attack": "attack", "surrender": "support", "concession": "support"}


def states(trace: Trace, focus: Focus) -> Graph:
    """The protocol's state machine, from its rules, with this dialogue's path."""
    protocol, state = game(trace), trace.state(focus.at)
    steps, duties, ends, note = machine(protocol)
    path = [START, *(made.move.act for made in reversed(list(state.recent)))]
    tabled = bool(protocol.rules.replies)
    taken, used = set() if tabled else set(pairwise(path)), set(path)
    steps = {**dict.fromkeys(sorted(taken - steps.keys())), **steps}
    nodes = []
    for act in (START, *protocol.rules.locution):
        if any(act in step for step in steps) or tabled == (act != START):
            style = "marked" if act in used else "plain"
            style = "baseline" if act == START else "chosen" if act in ends else style
            detail = ", ".join(duties.get(act, ()))
            nodes.append(Node(act, act.strip("()"), style, detail=detail, new=act == path[-1]))
    edges = (Edge(*step, "marked" if step in taken else _STEPS[steps[step]]) for step in steps)
    legend = {
        "baseline": "the start",
        "plain": "a locution" + ("" if tabled else ", and the obligations after it"),
        "marked": "in this dialogue",
        "new": "where it stands",
        "chosen": "can end the dialogue",
        "arrow": "may follow",
        "attack": "attacks",
        "support": "gives way to",
    }
    panel = Panel("", tuple(nodes), tuple(edges))
    title = f"{protocol.name} at time {focus.time}"
    return Graph(title, (panel,), legend, 1, note, downward=not tabled)


def arguments(trace: Trace, focus: Focus) -> Graph:
    """The argument map: each proposal, with the arguments pro (+) and con (−)."""
    rules, state = game(trace).rules, trace.state(focus.at)
    found = {box.move.time: box for box in boxes(rules, state)}
    ended = trace.outcome.time is not None and trace.outcome.time <= focus.at
    chosen = {*state.agreed, *(trace.outcome.details.get("actions", ()) if ended else ())}

    def node(link: Link) -> Node:
        box, speaker = found[link.key], str(found[link.key].move.speaker)
        style, detail = "plain", speaker
        if rules.does(box.move.act, "proposes"):
            action, detail = box.claims[0].name, f"proposed by {speaker}"
            live = action in state.live.get(speaker, ())
            style = "chosen" if action in chosen else "goal" if live else "rejected"
        elif box.about is None and box.conclusion:
            detail = f"{speaker}, for {box.conclusion}"
        return Node(str(link.key), ", ".join(map(str, box.claims)), style, link.key, detail)

    def label(link: Link) -> str:
        box = found[link.key]
        part = f" {box.conclusion.name}" if box.conclusion and box.about else ""
        part = part if part and len(found[box.about or 0].claims) > 1 else ""
        return ("+ pro" if box.pro else "− con") + part

    panel = argument_map([box.link for box in found.values()], node, label)
    legend = {
        "goal": "a live proposal",
        "chosen": "chosen" if rules.outcome == "first-in" else "accepted",
        "rejected": "withdrawn",
        "plain": "an argument",
        "support": "pro (+)",
        "attack": "con (−)",
        "faint": LEGEND["faint"],
    }
    return Graph(f"Arguments at time {focus.time}", (panel,), legend, columns=1)


def replies(trace: Trace, focus: Focus) -> Graph:
    """A tree for each proposal: which move replies to which, and whether each is in or out."""
    protocol, state = game(trace), trace.state(focus.at)
    panel = reply_panel(links(protocol.rules, state), partial(protocol.described, state))
    legend = {**LEGEND, "arrow": "gives way in part, or an attack given up"}
    return Graph(f"Replies at time {focus.time}", (panel,), legend, columns=1)


def norms(trace: Trace, focus: Focus) -> Table:
    """The norm store after each move: what is permitted, obliged and forbidden, and to whom."""
    return latest(_spoken(trace.until(focus.at)), partial(_table, trace, focus.agents))


def _spoken(steps: Sequence[Step]) -> list[Step | None]:
    return [None, *without_talk(steps)]


def _table(trace: Trace, agents: Sequence[str], steps: Sequence[Step | None]) -> Table:
    protocol = game(trace)

    def row(step: Step | None) -> Timed:
        said = show_move(step.move, protocol.language) if step else "at the start"
        broken = f" (breaks {listing(b.rule for b in step.breaches)})" if step else ""
        move = Cell(said + broken, "rejected") if step and step.breaches else Cell(said)
        state = step.after if step else State()
        active = store(protocol.rules, state, protocol.agents, among=_newest(state))
        kinds = ([each for each in active if each.norm.modality == m] for m in STORES)
        cells = (_cell(kind, agents, len(protocol.agents)) for kind in kinds)
        return step.move.time if step else 0, (move, *cells)

    title, legend = f"The norm store under {protocol.name}", {"rejected": "an illegal move"}
    return timeline(title, ("after", *STORES.values()), list(map(row, steps)), legend)


def _newest(state: State) -> list[str]:
    """Each agent's latest proposals: one more than a cell names, to show that there are more."""
    owns = (dict(own.items()) for own in state.live.values())
    return [action for own in owns for action in nlargest(MOST_NAMED + 1, own, key=own.__getitem__)]


def _cell(active: Sequence[Active], agents: Sequence[str], everyone: int) -> Cell:
    """Norms that address the same agents stand together. Each is cut to a few subjects."""
    groups: dict[tuple[str, ...], dict[str, list[Active]]] = {}
    for each in active:
        if who := tuple(agent for agent in each.agents if agent in agents):
            groups.setdefault(who, {}).setdefault(each.norm.id, []).append(each)

    def worded(instances: list[Active]) -> str:
        norm, subjects = instances[0].norm, [str(i.subject) for i in instances if i.subject]
        about = "/".join(subjects[:MOST_NAMED]) + ("/…" if subjects[MOST_NAMED:] else "")
        text = f"{listing(norm.acts or ['speak'], 'or')} {about}".strip()
        return text if norm.modality == "P" else f"{text} ({norm.id})"

    parts = (
        f"{'all' if len(who) == everyone > 1 else ', '.join(who)}: "
        + ", ".join(map(worded, groups[who].values()))
        for who in sorted(groups, key=lambda who: (-len(who), who))
    )
    return Cell("; ".join(parts))


def _norm_frames(trace: Trace) -> Iterator[Frame]:
    """A long table is cut into pages, and a very long one to evenly spaced pages."""
    return pages(_spoken(trace.steps), partial(_table, trace, trace.protocol.agents), MOST_PAGES)


def views(rules: Rules) -> dict[str, Drawing]:
    trees = {"replies": Drawing(replies, ())} if rules.replies else {}
    tables = {"norms": Drawing(norms, frames=_norm_frames), "commitments": COMMITMENTS}
    return {**trees, "arguments": Drawing(arguments, ()), "states": Drawing(states, ()), **tables}
