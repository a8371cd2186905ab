"""The protocol of some games together, with a family made of theirs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any

from ..argument.attacks import derived, framework_of, said_in
from ..dialogue import Change, Family, Framework, Measure, Move, Outcome, Protocol, Result, Trace
from ..dialogue.legend import Glossary
from ..dialogue.said import Said
from ..syntax import InputError
from ..syntax.wording import listing
from ..theories.family import with_theories
from ..theories.history import public_at
from .checks import lifted
from .commitments import COMMITMENTS
from .declarations import declared, scanned
from .game import Together
from .language import Languages
from .parts import parts
from .switches import OUTER, RESUME, SWITCHES, outer_parts

if TYPE_CHECKING:
    from ..viewing import Drawing

MOST_TOLD = 20
_RULES = {
    "suspended": "while an embedded game goes on, the game around it takes no moves",
    "not-begun": "an embedded game takes moves only between its begin and its resume",
    RESUME: "resume returns from an embedded game, so it needs a begin",
}


def combined(protocols: Sequence[Protocol]) -> Protocol:
    """These games over one sequence of times."""
    own = tuple(part for protocol in protocols for part in outer_parts(protocol))
    for a, b in combinations(own, 2):
        if shared := [act for act in a.language.acts if act in b.language.acts and act != "say"]:
            message = f"{a.name} and {b.name} cannot be combined: both have {listing(shared)}"
            raise InputError(message, hint=f"embed one in the other, as in `ann: begin {b.name}`")
    name = " + ".join(part.name for part in own)
    return _protocol(Together(Languages(name, own[0].agents, {OUTER: own})), own[0])


def embedding(protocol: Protocol, inner: Iterable[Protocol], *, ready: bool = True) -> Protocol:
    """The protocol, in which these games may also be begun.

    If it is `ready`, with agents and declarations, they are given the same.
    """
    game = protocol.game
    if not isinstance(game, Together):
        game = Together(
            Languages(game.name, game.agents, {OUTER: outer_parts(protocol)}), game.as_printed
        )
    language = game.language
    new = {each.name: outer_parts(each) for each in inner if each.name not in language.games}
    every = (*language.parts, *(part for own in new.values() for part in own))
    for part in every:
        if taken := [act for act in SWITCHES if act in part.language.acts]:
            raise InputError(f"{part.name} has its own {taken[0]}, so games cannot be embedded")
    if ready:
        lines = scanned(language.declarations())
        new = {
            name: tuple(declared(part, language.agents, lines, every, {})[0] for part in own)
            for name, own in new.items()
        }
    language = replace(language, games={**language.games, **new}, embeds=True)
    return _protocol(game.set_up(language), protocol)


def replacing(protocol: Protocol, wanted: Protocol) -> Protocol | None:
    """The wanted games, each with the declarations of its kin; `None` if one would be lost."""
    old, new = list(outer_parts(protocol)), []
    if not {p.family.name for p in old} <= {p.family.name for p in outer_parts(wanted)}:
        return None
    for part in outer_parts(wanted):
        if kin := next((each for each in old if each.family.name == part.family.name), None):
            old.remove(kin)
            new.append(part.speaking(part.language.adopt(kin.language)))
        else:
            new.append(part.declare(protocol.agents, ()))
    if old:
        return None
    whole = combined(new) if new[1:] else with_theories(new[0])
    if not isinstance(own := protocol.language, Languages) or not own.embeds:
        return whole
    language = replace(own, name=whole.name, games={**own.games, OUTER: tuple(new)})
    return _protocol(Together(language, protocol.game.as_printed), whole)


def _protocol(game: Together, like: Protocol) -> Protocol:
    """A user's rule on one game stays with that part."""
    rule = like.rule if isinstance(like.game, Together) else None
    return with_theories(replace(like, game=game, family=_family(game.language), rule=rule))


def _family(language: Languages) -> Family:
    outer, every = [p.family for p in language.games[OUTER]], [p.family for p in language.parts]
    measures = dict[str, Measure]()
    for place, family in enumerate(outer):
        for measure in family.measures:
            applies = measure.applies and partial(_measured, measure.applies, place)
            value = partial(_measured, measure.value, place)
            measures.setdefault(measure.name, measure._replace(value=value, applies=applies))
    return Family(
        " + ".join(family.name for family in outer),
        _stores,
        _changes,
        _views,
        lifted(check for family in every for check in family.checks),
        tuple(measures.values()),
        _details,
        _remarks,
        _framework if any(family.framework for family in every) else None,
        _as_deals if outer[0].as_deals else None,
        _parties if outer[0].parties else None,
        glossary=_glossary([family.glossary for family in every]),
        commitments=COMMITMENTS,
        said=_all_said if any(family.said for family in every) else None,
        parts=_traces,
    )


def _traces(trace: Trace) -> Iterable[Trace]:
    return parts(trace).traces.values()


def _glossary(every: Sequence[Glossary]) -> Glossary:
    def merged(table: str) -> dict[str, str]:
        return _merged(getattr(each, table) for each in every)

    other = next((each.other for each in every if each.other), "")
    rules, stores = merged("rules") | _RULES, merged("stores")
    return Glossary(rules, merged("notation"), other, merged("terms"), stores)


def _merged(tables: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Where several have a key, the first stands."""
    found = dict[str, Any]()
    for table in tables:
        found |= {key: value for key, value in table.items() if key not in found}
    return found


def _measured(function: Callable[..., Any], place: int, result: Result, *agent: str) -> Any:
    return function(replace(result, trace=parts(result.trace).outer[place]), *agent)


def _views(game: Together) -> Mapping[str, "Drawing"]:
    from .views import views

    return views(game)


def _own_stores(whole: Trace, own: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """Beliefs that concessions change are those of the whole."""
    stores = own.protocol.family.stores(own, at, agents)
    if own.protocol.family.commitments.may_lie(own.protocol.game):
        from ..theories.stance import by_name

        for agent in agents:
            stores["agents"][agent]["beliefs"] = by_name(whole.state(at).private.get(agent, {}))
    return stores


def _held(
    whole: Trace, traces: Sequence[Trace], at: float, agents: Sequence[str]
) -> dict[str, Any]:
    each = [_own_stores(whole, own, at, agents) for own in traces]
    by_agent = {a: _merged(own["agents"].get(a, {}) for own in each) for a in agents}
    return {**_merged(each), "agents": by_agent}


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """An episode's are apart, under the time at which it began."""
    _, outer, episodes, _ = parts(trace)
    inner = {
        str(begin.time): {"protocol": begin.content, **_held(trace, traces, at, agents)}
        for begin, _, _, traces in episodes
        if begin.time <= at
    }
    return _held(trace, outer, at, agents) | ({"episodes": inner} if inner else {})


def _changes(trace: Trace) -> list[Change]:
    found = (
        change._replace(time=max(change.time, part.since), store=f"{change.store} in {part.game}")
        if part.game != OUTER
        else change
        for part, own in parts(trace).traces.items()
        for change in own.protocol.family.changes(own)
    )
    return sorted(found, key=lambda change: change.time)


def _told(traces: Iterable[Trace]) -> dict[str, Any]:
    return _merged(tell(own) for own in traces if (tell := own.protocol.family.details))


def _outcome(whole: Trace, own: Trace) -> Outcome:
    decide = own.protocol.family.commitments.outcome
    return decide(public_at(whole), whole.transcript.end) if decide else own.outcome


def _details(trace: Trace) -> dict[str, Any]:
    _, outer, episodes, _ = parts(trace)
    listed = [_merged((each.to_json(), _told(each.traces))) for each in episodes]
    beside = {own.protocol.name: _outcome(trace, own).to_json() for own in outer}
    return {**_told(outer), **({"outcomes": beside} if outer[1:] else {}), "episodes": listed}


def _remarks(trace: Trace) -> Iterator[str]:
    _, outer, episodes, _ = parts(trace)
    yield from (f"Under {own.protocol.name}: {_outcome(trace, own)}." for own in outer[1:])
    for own in outer:
        yield from tell(own) if (tell := own.protocol.family.remarks) else ()
    lines = ["  " * (each.depth - 1) + str(each) for each in episodes[:MOST_TOLD]]
    if more := len(episodes) - len(lines):
        lines.append(f"… and {more:,} more; see --json")
    yield from ["\n".join(lines)] if lines else ()


def _said(traces: Iterable[Trace]) -> list[Said]:
    return sorted((said for own in traces for said in said_in(own)), key=lambda said: said.time)


def _all_said(trace: Trace) -> list[Said]:
    return _said(parts(trace).traces.values())


def _framework(trace: Trace) -> Framework:
    """What is said in one part can attack what is said in another.

    A game that defines its own defeats stands beside them, numbered on where its numbers are taken.
    """
    traces = parts(trace).traces.values()
    pooled = framework_of(_said(t for t in traces if t.protocol.family.framework is derived))
    arguments, defeats = dict(pooled.arguments), list(pooled.defeats)
    supports, offset = list(pooled.supports), max(arguments, default=0)
    for own in traces:
        if (framework := own.protocol.family.framework) and framework is not derived:
            nodes, edges, backing = framework(own)
            shift = 0 if arguments.keys().isdisjoint(nodes) else offset + 1 - min(nodes)
            arguments |= {number + shift: node for number, node in nodes.items()}
            defeats += ((a + shift, b + shift) for a, b in edges)
            supports += ((a + shift, b + shift) for a, b in backing)
            offset = max(offset, max(nodes, default=0) + shift)
    return Framework(arguments, defeats, supports)


def _as_deals(trace: Trace) -> Iterator[Move]:
    """Whatever the first part does not hear is talk."""
    own = parts(trace).outer[0]
    assert own.protocol.family.as_deals
    deals = {move.time: move for move in own.protocol.family.as_deals(own)}
    for move in trace.transcript.moves:
        yield deals.get(move.time) or Move(move.time, move.speaker, "say")


def _parties(trace: Trace) -> tuple[str, ...]:
    own = parts(trace).outer[0]
    assert own.protocol.family.parties
    return own.protocol.family.parties(own)
