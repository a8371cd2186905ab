"""The argument map: sentences, who holds or denies each, and what supports or attacks what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bilattice import Belnap

from ...dialogue import Move, Trace
from ...syntax.formulas import Formula, plain, typeset
from ...syntax.wording import counted, listing
from ...theories.public import Public
from ...theories.stance import is_rule, term_of
from ...theories.views import chosen
from ...viewing import Edge, Focus, Frame, Graph, Node, Panel
from ...viewing.frames import sampled
from .game import LINKS

MOST_SENTENCES, MOST_ON_A_PAGE, LINKS_A_SENTENCE = 40, 80, 2
_LEGEND = {
    "marked": "in dispute: one speaker holds it, and another denies it",
    "rejected": "denied, and in no dispute",
    "tentative": "nobody is committed to it",
    "support": "supports",
    "attack": "attacks",
    "dot": "premises that work together",
    "new": "added by this move",
}


class _Link(NamedTuple):
    style: str
    target: Formula
    premises: tuple[Formula, ...]


class _Said(NamedTuple):
    """Each sentence and link, with the time at which it first came up."""

    sentences: dict[Formula, int]
    links: dict[_Link, int]


def _link(move: Move) -> _Link | None:
    """An argument for ~q is an attack on q, and an attack on ~q supports q."""
    if move.act not in ("since", *LINKS):
        return None
    conclusion = plain(move.content.conclusion)
    against = (move.act == "attack") != (conclusion.connective == "~")
    premises = tuple(dict.fromkeys(map(plain, move.content.premises)))
    return _Link("attack" if against else "support", term_of(conclusion), premises)


def _said(moves: Iterable[Move]) -> _Said:
    said = _Said({}, {})
    for move in moves:
        if link := _link(move):
            for sentence in (link.target, *link.premises):
                said.sentences.setdefault(sentence, move.time)
            if link.premises:
                said.links.setdefault(link, move.time)
        elif move.content is not None:
            said.sentences.setdefault(term_of(plain(move.content)), move.time)
    return said


def _threads(starts: Iterable[Formula], links: Iterable[_Link]) -> Iterator[list[Formula]]:
    """The sentences that are joined to each start, the nearest first."""
    near, seen = defaultdict[Formula, list[Formula]](list), set[Formula]()
    for _, target, premises in links:
        near[target] += premises
        for premise in premises:
            near[premise].append(target)
    for start in (start for start in starts if start not in seen):
        seen.update(thread := [start])
        for sentence in thread:
            seen.update(more := [s for s in dict.fromkeys(near[sentence]) if s not in seen])
            thread += more
        yield thread


def _shown(
    said: _Said, public: Public, starts: Iterable[Formula], most: int
) -> list[list[Formula]]:
    """Disputes first, then conflicts, then the latest. Lone sentences get the room that is left."""
    attacked = {link.target for link in said.links if link.style == "attack"}
    joined = {s for link in said.links for s in (link.target, *link.premises)}

    def rank(s: Formula) -> tuple[bool, bool, bool, int]:
        return s not in public.disputed, s not in attacked, s not in joined, -said.sentences[s]

    shown, room = [], most
    for thread in _threads(sorted(starts, key=rank), said.links):
        if room >= min(2, len(thread)):
            shown.append(thread[:room])
            room -= len(shown[-1])
    return shown


def _node(sentence: Formula, time: int, public: Public, new: bool) -> Node:
    term, sides = term_of(sentence), defaultdict[Belnap, list[str]](list)
    for agent, held in sorted(public.values.get(term, {}).items()):
        sides[held.value].append(agent)
    if is_rule(term) or term.connective == "&":  # no term of a theory, so it has no value there
        sides[Belnap.T] += sorted(a for a, own in public.stances.items() if term in own.standing)
    yes, no = (Belnap.T, Belnap.F) if term == sentence else (Belnap.F, Belnap.T)
    words = {yes: "held by", no: "denied by", Belnap.I: "held and denied by"}
    detail = "\n".join(f"{words[v]} {listing(sides[v], most=3)}" for v in words if sides[v])
    style = "rejected" if sides[no] else "plain" if detail else "tentative"
    style = "marked" if term in public.disputed else style
    text = f"{'¬ ' * (term != sentence)}{term.name}" if not term.connective else ""
    label = text or typeset(str(sentence))
    return Node(f"s{sentence}", label, style, time, detail, new, raised=False, whole=True)


def _panel(nodes: Mapping[Formula, Node], links: Mapping[_Link, int], now: float) -> Panel:
    dots, edges = [], list[Edge]()
    for link, time in links.items():
        tails = [nodes[premise].key for premise in link.premises if premise in nodes]
        if link.target not in nodes or not tails:
            continue
        if len(link.premises) > 1:
            dots.append(dot := Node(f"j{time}", "", "dot"))
            edges += (Edge(tail, dot.key, "line", new=time == now) for tail in tails)
            tails = [dot.key]
        edges.append(Edge(tails[0], nodes[link.target].key, link.style, new=time == now))
    return Panel("", (*nodes.values(), *dots), tuple(edges))


def _layout(trace: Trace, focus: Focus, most: int) -> list[list[Formula]]:
    """The sentences of each panel: a thread of argument, or at the end all that stand alone."""
    said = _heard(trace, focus)
    starts: Iterable[Formula] = said.sentences
    if focus.term:
        starts = chosen(_said(trace.transcript.moves).sentences, focus.term) & said.sentences.keys()
    threads = _shown(said, trace.state(focus.at).public, starts, most)
    joined = [thread for thread in threads if len(thread) > 1]
    loose = [thread[0] for thread in threads if len(thread) == 1]
    return [*joined, loose] if loose or not joined else joined


def _heard(trace: Trace, focus: Focus) -> _Said:
    agents = set(focus.agents or trace.protocol.agents)
    return _said(step.move for step in trace.until(focus.at) if step.move.speaker in agents)


def _graph(layout: Sequence[Sequence[Formula]], trace: Trace, focus: Focus) -> Graph:
    (sentences, links), public = _heard(trace, focus), trace.state(focus.at).public
    now = focus.at if focus.at < trace.transcript.end else -1  # the finished map has no news
    timed = [sorted((sentences[s], s) for s in own if s in sentences) for own in layout]
    nodes = [{s: _node(s, time, public, time == now) for time, s in own} for own in timed]
    places = {sentence: k for k, own in enumerate(nodes) for sentence in own}
    every = [k for k in links if k.target in places and any(p in places for p in k.premises)]
    drawn = [dict[_Link, int]() for _ in layout]
    for link in (last := every[-LINKS_A_SENTENCE * max(len(places), MOST_SENTENCES) :]):
        drawn[places[link.target]][link] = links[link]
    notes = []
    if len(places) < len(sentences):
        which = "those joined to the term" if focus.term else "disputes first; choose with --term"
        notes.append(f"{len(places)} of {counted(len(sentences), 'sentence')}: {which}.")
    if len(last) < len(every):
        notes.append(f"The last {len(last)} of their {len(every):,} links.")
    panels = tuple(_panel(*pair, now) for pair in zip(nodes, drawn, strict=True))
    title = f"The argument map at time {focus.time}"
    return Graph(title, panels, _LEGEND, 2, " ".join(notes))


def picture(trace: Trace, focus: Focus) -> Graph:
    graph = _graph(_layout(trace, focus, MOST_SENTENCES), trace, focus)
    return graph._replace(columns=3) if len(graph.panels) > 6 else graph


def frames(trace: Trace) -> Iterable[Frame]:
    """Each sentence appears where it will stand at the end. A page scrolls, so it holds more."""
    layout = _layout(trace, Focus(trace.transcript.end, ()), MOST_ON_A_PAGE)
    return sampled(trace, partial(_graph, layout))
