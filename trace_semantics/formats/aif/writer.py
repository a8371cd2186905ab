"""A dialogue as an AIF map, from which `moves` reads the same theories, supports and conflicts.

AIF has no retraction and no rules, so a speaker asserts just what it holds at the end. Three keys
of our own, which other programs pass over, say what AIF has no words for:

| Key | On | Means |
|---|---|---|
| `negates` | an I node | this premise is the negation of that I node |
| `saidIn` | a CA node with no YA | that locution has the attack, and does not deny its target |
| `holdsBoth` | a `Disagreeing` YA | its speaker does hold both sides, and is not weighing them |
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from ...argument.attacks import said_in
from ...dialogue import Trace
from ...dialogue.said import Said
from ...syntax import InputError
from ...syntax.formulas import Formula, complement, plain
from ...theories.history import public_at
from ...theories.public import Public
from ...theories.stance import is_rule, named, parts, term_of
from .graph import Doubts, warnings
from .moves import LONGEST_SPEAKER

_SCHEMES = {"RA": "Default Inference", "CA": "Default Conflict", "TA": "Default Transition"}
_ASKS = {"why": "Pure Challenging", "question": "Pure Questioning"}
Stated = Mapping[tuple[int, str], Mapping[Formula, str]]
"""For a time and a speaker, some literals, each with the illocution that would assert it."""


def written(trace: Trace) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The map as JSON values, and a warning for each kind of thing that AIF cannot hold."""
    doubts, public = Doubts(list), public_at(trace) or Public()
    stated, said = _stated(trace, public, doubts), {each.time: each for each in said_in(trace)}
    show = trace.protocol.language.show
    turns = {(m.time, m.speaker): m.words or show(m) for m in trace.transcript.moves if m.speaker}
    unspoken = {key: ", ".join(map(str, stated[key])) for key in stated if key not in turns}
    if not (turns := turns | unspoken):
        raise InputError("this dialogue has no moves, so there is no map to write")
    map_ = _Map(_speakers(trace.protocol.agents, doubts), public, doubts)
    for time, speaker in sorted(turns, key=lambda key: key[0]):
        own = said.get(time) if (time, speaker) not in unspoken else None
        map_.say(speaker, turns[time, speaker], own, stated.get((time, speaker), {}))
    return map_.to_json(), tuple(warnings(doubts))


def _stated(trace: Trace, public: Public, doubts: Doubts) -> Stated:
    """Each literal that is held at the end, wherever it was stated or came to follow."""
    game, commitments = trace.protocol.game, trace.protocol.family.commitments
    made = [(0, each) for each in commitments.initial(game)]
    made += ((s.move.time, each) for s in trace.steps for each in commitments.made(game, s))
    found, seen = defaultdict[tuple[int, str], dict[Formula, str]](dict), set[tuple[str, Formula]]()
    for time, (agent, formula, how) in made:
        for part in parts(formula) if how != "retract" else ():
            if is_rule(part):
                doubts["AIF has no rules, so only what follows is asserted"].append(str(part))
            elif part in public.stance(agent).held:
                found[time, agent][part] = "Asserting" if how == "claim" else "Agreeing"
                seen.add((agent, part))
            else:
                kind = "AIF has no retraction, so what was given up is not asserted"
                doubts[kind].append(f"{agent}'s {part}")
    for agent in trace.protocol.agents:
        for literal in sorted(f for f in public.stance(agent).held if (agent, f) not in seen):
            found[public.values[term_of(literal)][agent].since, agent][literal] = "Asserting"
    return found


def _speakers(agents: Sequence[str], doubts: Doubts) -> dict[str, str]:
    """A locution's speaker is short, and ends at the first colon."""
    names, taken = {}, set(agents)
    for agent in agents:
        names[agent] = name = agent.replace(":", "-").strip()[:LONGEST_SPEAKER].strip() or "-"
        if name != agent:
            numbered = (f"{name[: LONGEST_SPEAKER - 7]} ({k})" for k in count(2))
            names[agent] = next(n for n in numbered if n not in taken) if name in taken else name
            taken.add(names[agent])
            doubts["a speaker is renamed to fit AIF"].append(f"{agent} to {names[agent]}")
    return names


class _Map:
    """The nodes and edges so far."""

    def __init__(self, names: Mapping[str, str], public: Public, doubts: Doubts) -> None:
        self.names, self.public, self.doubts = names, public, doubts
        self.people = {agent: str(number) for number, agent in enumerate(names, 1)}
        self.nodes, self.edges, self.locutions = (list[dict[str, Any]]() for _ in range(3))
        self.sentences: dict[str, str] = {}

    def node(self, type: str, text: str, sources: Iterable[str], *targets: str, **own: Any) -> str:
        id = str(len(self.nodes) + 1)
        self.nodes.append({"nodeID": id, "text": text, "type": type, **own})
        for a, b in [*((source, id) for source in sources), *((id, end) for end in targets)]:
            edge = {"edgeID": str(len(self.edges) + 1), "fromID": a, "toID": b}
            self.edges.append(edge | {"formEdgeID": None})
        return id

    def sentence(self, formula: Formula) -> str:
        if (text := named(formula := plain(formula))) not in self.sentences:
            if text != text.strip():
                self.doubts["spaces around a term are lost"].append(str(formula))
            term = term_of(formula)
            own = {} if term == formula else {"negates": self.sentence(term)}
            self.sentences[text] = self.node("I", text, (), **own)
        return self.sentences[text]

    def say(self, agent: str, words: str, said: Said | None, held: Mapping[Formula, str]) -> None:
        """One locution, after a transition from the last."""
        before, edges = [each["nodeID"] for each in self.locutions[-1:]], len(self.edges)
        anchor = locution = self.node("L", f"{self.names[agent]}: {words}", ())
        self.locutions.append({"nodeID": locution, "personID": self.people[agent]})
        if before:
            anchor = self.node("TA", _SCHEMES["TA"], before, locution)
        for literal, force in held.items():
            term, own = term_of(literal), dict[str, bool]()
            if term != literal and term in self.public.stance(agent).held:
                kind = "other programs will take one who holds both sides to be weighing them"
                self.doubts[kind].append(f"{agent} on {term}")
                own["holdsBoth"] = True
            force = force if term == literal else "Disagreeing"
            self.node("YA", force, [locution], self.sentence(term), **own)
        if said and said.kind == "since":
            self._argue(said, locution, anchor)
        elif said and said.kind in _ASKS:
            self.node("YA", _ASKS[said.kind], [locution], self.sentence(said.formula))
        if not any(edge["fromID"] == locution for edge in self.edges[edges:]) and not before:
            self.node("YA", "Default Illocuting", [locution])  # with no edge it is no locution

    def _argue(self, said: Said, locution: str, anchor: str) -> None:
        term, stance = term_of(plain(said.formula)), self.public.stance(said.speaker)
        premises, end = dict.fromkeys(map(self.sentence, said.premises)), self.sentence(term)
        if term == plain(said.formula):
            type, force = "RA", "Arguing"
        elif term in stance.held or complement(term) in stance.held:
            type, force = "CA", "Disagreeing"
        else:  # with an illocution, it would commit its speaker
            kind = "other programs will see no speaker for an attack that denies nothing, at time"
            self.doubts[kind].append(str(said.time))
            self.node("CA", _SCHEMES["CA"], premises, end, saidIn=locution)
            return
        if premises:
            self.node("YA", force, [anchor], self.node(type, _SCHEMES[type], premises, end))
        else:
            self.node("YA", "Disagreeing" if type == "CA" else force, [locution], end)

    def _participants(self) -> Iterator[dict[str, str]]:
        for agent, name in self.names.items():
            yield {"participantID": self.people[agent], "firstname": name, "surname": ""}

    def to_json(self) -> dict[str, Any]:
        graph = {"nodes": self.nodes, "edges": self.edges, "locutions": self.locutions}
        return {**graph, "participants": list(self._participants())}
