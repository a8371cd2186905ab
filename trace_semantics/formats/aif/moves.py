"""What each locution of a map does, as moves of a `discussion`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...dialogue import Move, Protocol
from ...dialogue.transcript import tidy
from ...syntax import InputError
from ...syntax.formulas import Argument, Formula, atom, complement
from ..protocols import protocol_named
from .graph import Doubts, Graph, graph, warnings
from .order import in_turn

LONGEST_SPEAKER = 40
_CLAIMS = ("asserting", "assertive questioning", "rhetorical questioning", "agreeing")
_LINKS = {"RA": "support", "CA": "attack"}
Act = tuple[str, Any]


class _Turn(NamedTuple):
    speaker: str
    words: str
    acts: Sequence[Act]


def discussion(
    record: Any, speakers: Mapping[str, str]
) -> tuple[Protocol, tuple[Move, ...], tuple[str, ...]]:
    """The protocol with its agents, the moves, and the warnings. `speakers` renames some."""
    doubts = Doubts(list)
    found = _Map(graph(record, doubts), doubts)
    turns = list(found.turns(record.get("locutions"), speakers))
    if not turns:
        message = "this map has no locutions, so it is an argument without a dialogue"
        if found.spoken:
            message += ", or one whose speakers are not known"
        raise InputError(message, hint='a locution is an L node, "SPEAKER: words", with its edges')
    found.doubt_the_rest()
    agents = tuple(dict.fromkeys([turn.speaker for turn in turns]))
    spellings: dict[str, str] = {}
    for agent in agents:
        if (first := spellings.setdefault("".join(agent.casefold().split()), agent)) != agent:
            doubts["speakers are two unless --speakers joins them"].append(f"{first} / {agent}")
    protocol = protocol_named("discussion").declare(agents, ())
    return protocol, _moves(turns), tuple(warnings(doubts))


def _moves(turns: Sequence[_Turn]) -> tuple[Move, ...]:
    """An attack claims the opposite too, unless its speaker is weighing two sides."""
    claimed = {(who, what) for who, _, acts in turns for act, what in acts if act == "claim"}
    moves: list[Move] = []
    for speaker, words, acts in turns:
        made: dict[Act, None] = {}
        for act, content in acts:
            if act == "attack" and (speaker, content.conclusion) not in claimed:
                made["claim", complement(content.conclusion)] = None
                if not content.premises:
                    continue
            made["attack" if act == "weigh" else act, content] = None
        # Each claim has the words, so that a dispute can quote them.
        for k, (act, content) in enumerate(made or [("say", None)]):
            said = words if not k or act == "claim" else ""
            moves.append(Move(len(moves) + 1, speaker, act, content, said))
    return tuple(moves)


@lru_cache(maxsize=256)
def _act(force: str) -> str | None:
    """What an illocution does with an I node. `analyse` is the analyst's, and no move."""
    if (force := " ".join(force.casefold().split())) in _CLAIMS:
        return "claim"
    asks = "why" if "challeng" in force else "question" if "question" in force else None
    return {"disagreeing": "attack", "analysing": "analyse", "analyzing": "analyse"}.get(
        force, asks
    )


class _Map:
    """Who said what, by the edges of one map. What it passes over goes into `doubts`."""

    def __init__(self, graph: Graph, doubts: Doubts) -> None:
        self.graph, self.doubts, self.heard = graph, doubts, set[str]()
        types, targets, sources = graph.types, graph.targets, graph.sources
        self.ids = ids = defaultdict[str, list[str]](list)
        for id, type in types.items():
            ids[type].append(id)
        self.terms = self._terms()
        self.acts = {id: _act(graph.text(id)) for id in ids["YA"]}
        self.own = own = defaultdict[str, list[str]](list)
        """Each locution's YA nodes: those that it points to, and then those of its transitions."""
        for id in ids["YA"]:
            for source in sources[id]:
                if types[source] == "L":
                    own[source].append(id)
        analysts = {id for id, all in own.items() if set(map(self.acts.get, all)) == {"analyse"}}
        linked = set(own)
        for id in ids["TA"]:
            linked.update(sources[id], targets[id])
            if forces := [t for t in targets[id] if types[t] == "YA"]:
                for target in targets[id]:
                    if types[target] == "L":
                        own[target] += forces
        self.weighed = defaultdict[str, list[str]](list)
        """The CA nodes that `writer` ties to a locution with no YA between."""
        for id in ids["CA"]:
            if "saidIn" in graph.nodes[id]:
                self.weighed[str(graph.nodes[id]["saidIn"])].append(id)
        self.locutions = [id for id in ids["L"] if id in linked]
        self.spoken = set(self.locutions) - analysts

    def _terms(self) -> dict[str, Formula]:
        """Each I node is a term of its own, so one that repeats a text gets a number."""
        texts = {id: self.graph.text(id).strip() or f"node {id!a}" for id in self.ids["I"]}
        if len(taken := set(texts.values())) < len(texts):
            copies = Counter[str]()
            for id, text in texts.items():
                copies[text] += 1
                if copies[text] > 1:
                    while (name := f"{text} ({copies[text]})") in taken:
                        copies[text] += 1
                    texts[id] = name
                    kind = "a text that is repeated is another term, with a number, at node"
                    self.doubts[kind].append(id)
        terms, nodes = {id: atom(text) for id, text in texts.items()}, self.graph.nodes
        negated = ((id, str(nodes[id]["negates"])) for id in terms if "negates" in nodes[id])
        return terms | {id: complement(terms[of]) for id, of in negated if of in terms}

    def turns(self, listed: Any, speakers: Mapping[str, str]) -> Iterator[_Turn]:
        graph, spoken = self.graph, self.spoken
        reported = {
            target
            for id, forces in self.own.items()
            for force in forces
            for target in graph.targets[force]
            if target in spoken and target != id and self.acts[force] != "analyse"
        }
        for id in in_turn(graph, self.locutions, listed, self.doubts):
            if id not in spoken:
                continue
            name, colon, words = graph.text(id).partition(":")
            if id in reported:
                self.doubts["speech that another locution reports is left out, at node"].append(id)
            elif not (colon and name.strip()) or len(name) > LONGEST_SPEAKER:
                self.doubts["a locution with no known speaker is left out, at node"].append(id)
            else:
                yield _Turn(speakers.get(name := name.strip(), name), tidy(words), self._acts(id))

    def _acts(self, locution: str) -> list[Act]:
        (_, types, targets, sources), terms, acts = self.graph, self.terms, list[Act]()
        for force in self.own[locution]:
            for id in targets[force]:
                if id in terms and self.graph.nodes[force].get("holdsBoth") is True:
                    acts.append(("claim", complement(terms[id])))
                elif id in terms and (act := self.acts[force]) and act != "analyse":
                    acts.append((act, Argument(terms[id], ()) if act == "attack" else terms[id]))
                elif act := _LINKS.get(types[id]):
                    self.heard.add(id)
                    premises = tuple({terms[p]: None for p in sources[id] if p in terms})
                    ends = [terms[end] for end in targets[id] if end in terms]
                    if ends and (premises or act == "attack"):
                        acts += [(act, Argument(end, premises)) for end in ends]
                    else:
                        kind = "a support or conflict that joins no two I nodes is skipped, at node"
                        self.doubts[kind].append(id)
        for id in self.weighed.get(locution, ()):
            self.heard.add(id)
            premises = tuple({terms[p]: None for p in sources[id] if p in terms})
            acts += [("weigh", Argument(terms[q], premises)) for q in targets[id] if q in terms]
        return acts

    def doubt_the_rest(self) -> None:
        for id in (id for type in _LINKS for id in self.ids[type] if id not in self.heard):
            self.doubts["a support or conflict with no speaker is skipped, at node"].append(id)
