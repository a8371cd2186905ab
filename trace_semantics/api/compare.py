"""Comparing two protocols, by the dialogues that they allow and the stores that these leave."""

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, overload

from ..corpus.walking import roots
from ..deals.games.general import General
from ..dialogue import Protocol, Trace, Transcript, replay
from ..dialogue.check import LEGAL
from ..dialogue.protocol import searchable
from ..dialogue.result import JSON_FORMAT, judge
from ..formats.options import PathLike
from ..formats.protocols import PROTOCOLS, protocol_named
from ..searching.compare import DEPTH, MAX_PAIRS, Search, search
from ..searching.explore import onward
from ..searching.stores import MAX_TRIED, Divergence, diverge
from ..syntax import InputError, Place, quote
from ..syntax.numbers import plain
from .equivalence import Equivalence, equivalence
from .load import dumps, load, loads

AGENTS = ("ann", "bob", "cy", "dee", "eve", "flo")
PROPOSALS, SENTENCES = ("a", "b"), ("p",)


class Inclusion(NamedTuple):
    """Whether every dialogue of one protocol is legal `under` another."""

    of: str
    under: str
    search: Search
    counterexample: Transcript | None

    @property
    def holds(self) -> bool:
        """Within `search.depth` moves; at any length if `search.closed`."""
        return self.counterexample is None

    def to_json(self) -> dict[str, Any]:
        counts = ("depth", "states", "closed", "limited")
        witness, breach = self.counterexample, self.search.breach
        return {
            "of": self.of,
            "under": self.under,
            "holds": self.holds,
            **{name: getattr(self.search, name) for name in counts},
            "dialogues": self.search.dialogues and plain(self.search.dialogues),
            "counterexample": witness and dumps(witness),
            "rule": breach and breach.rule,
            "message": breach and breach.message,
        }


class Stores(NamedTuple):
    """Whether moves that both allow leave the same stores; if not, `under` which a rule acts."""

    search: Divergence
    counterexample: Transcript | None = None
    under: str | None = None
    message: str | None = None

    @property
    def same(self) -> bool:
        """Within `search.depth` moves; at any length if `search.closed`."""
        return self.counterexample is None

    @property
    def rule(self) -> str | None:
        return self.search.change and self.search.change.rule

    def to_json(self) -> dict[str, Any]:
        return {
            "same": self.same,
            "depth": self.search.depth,
            "closed": self.search.closed,
            "counterexample": self.counterexample and dumps(self.counterexample),
            "under": self.under,
            "rule": self.rule,
            "message": self.message,
        }


@dataclass(frozen=True)
class Comparison:
    """Both directions. `start` has the agents, the declarations and any opening moves."""

    start: Transcript
    forward: Inclusion
    backward: Inclusion
    stores: Stores | None = None

    @property
    def counterexample(self) -> Transcript | None:
        """The shorter of the two, and on a tie the one that the first protocol allows."""
        found = filter(None, (self.forward.counterexample, self.backward.counterexample))
        return min(found, key=lambda transcript: len(transcript.moves), default=None)

    def __repr__(self) -> str:
        sides = (self.forward, self.backward)
        parts = [f"{side.of} within {side.under}: {side.holds}" for side in sides]
        if self.stores and not self.stores.same:
            parts.append(f"stores differ by {self.stores.rule}")
        return f"<Comparison: {', '.join(parts)}>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem compare --json` prints."""
        return {
            "format": JSON_FORMAT,
            "agents": list(self.start.agents),
            "declarations": list(self.start.protocol.language.declarations()),
            "after": len(self.start.moves),
            "directions": [self.forward.to_json(), self.backward.to_json()],
            "stores": self.stores and self.stores.to_json(),
        }


def is_dialogue(given: object) -> bool:
    """A protocol's name comes before a file of that name."""
    if not isinstance(given, str | os.PathLike):
        return isinstance(given, Transcript | Trace)
    name = os.fspath(given).lower()
    if name in PROTOCOLS or name.endswith(".protocol"):
        return False
    return name == "-" or os.path.exists(given) or bool(os.path.splitext(name)[1])


def are_dialogues(a: object, b: object) -> bool:
    if is_dialogue(a) == is_dialogue(b):
        return is_dialogue(a)
    for each in a, b:  # a misspelt protocol, or a protocol file by another ending, says so
        if not isinstance(each, Transcript | Trace) and not str(each).lower().endswith(".dlg"):
            protocol_named(each)  # type: ignore[arg-type]
    raise InputError("compare takes two protocols or two dialogues, and this is one of each")


@overload
def compare(a: Transcript | Trace, b: Transcript | Trace | PathLike) -> Equivalence: ...
@overload
def compare(
    a: PathLike | Protocol,
    b: PathLike | Protocol,
    start: PathLike | Transcript | None = None,
    *,
    depth: int = DEPTH,
    agents: int | None = None,
    proposals: Sequence[str] = (),
    sentences: Sequence[str] = (),
    limit: int = MAX_PAIRS,
    progress: Callable[[int], object] | None = None,
) -> Comparison: ...
def compare(
    a: Any,
    b: Any,
    start: PathLike | Transcript | None = None,
    *,
    depth: int = DEPTH,
    agents: int | None = None,
    proposals: Sequence[str] = (),
    sentences: Sequence[str] = (),
    limit: int = MAX_PAIRS,
    progress: Callable[[int], object] | None = None,
) -> Comparison | Equivalence:
    """For two dialogues, whether they are equivalent. For two protocols, by name or file, the
    shortest dialogue that only one allows, and the shortest that leaves them different stores.

    The search goes `depth` moves past `start`, a transcript that also gives the declarations.
    Without one, it is among `agents` (two) who have `proposals` (two) to choose from and,
    under protocol files, `sentences` (one) to argue with.

    >>> compare("alternating", "latest-offer")
    <Comparison: alternating within latest-offer: True, latest-offer within alternating: False>
    """
    if are_dialogues(a, b):
        if start or agents or proposals or sentences or (depth, limit) != (DEPTH, MAX_PAIRS):
            raise InputError("a start and the bounds of a search are for protocols, not dialogues")
        return equivalence(*(d if isinstance(d, Transcript | Trace) else load(d) for d in (a, b)))
    both = first, second = protocol_named(a), protocol_named(b)
    if first.family.name != second.family.name:
        message = f"{first.name} and {second.name} share no language, so they cannot be compared"
        hint = f"one is of the family {first.family.name}, and the other of {second.family.name}"
        raise InputError(message, hint=hint)
    for protocol in both:
        searchable(protocol)  # refuses with the reason, before any start is asked for
    # An edited copy of a protocol file may well keep the original's name.
    labels = [str(n) if p.file and n is not p else p.name for n, p in ((a, first), (b, second))]
    if start is None:
        shared = set(first.language.keywords).intersection(second.language.keywords)
        text = _opening(shared, 2 if agents is None else agents, proposals, sentences)
        one, two = (
            _from_nothing(text, each, label) for each, label in zip(both, labels, strict=True)
        )
    elif agents is not None or proposals or sentences:
        raise InputError("a starting transcript declares its own agents and vocabulary")
    elif isinstance(start, Transcript):
        one, two = (loads(dumps(start), protocol=each) for each in both)
    else:
        [top] = roots(start)
        one, two = (load(top, protocol=each) for each in both)
    traces = _onward(one), _onward(two)
    starts = [replace(each, protocol=each.protocol.finite(each.moves)) for each in (one, two)]

    def inclusion(ours: Trace, theirs: Trace, of: str, under: str) -> Inclusion:
        found = search(ours, theirs, depth=depth, limit=limit, progress=progress)
        if not found.depth:
            raise InputError(f"the first move alone passes the limit of {limit:,} states")
        return Inclusion(of, under, found, _witness(starts[ours is traces[1]], found, of, under))

    if not any(any(searchable(t.protocol).moves(t.state(), t.transcript.end + 1)) for t in traces):
        hint = "give a transcript that declares what the agents know, and that has not ended"
        raise InputError("neither protocol has a move to list from here", hint=hint)
    forward, backward = inclusion(*traces, *labels), inclusion(*traces[::-1], *labels[::-1])
    return Comparison(starts[0], forward, backward, _stores(starts, labels, depth, limit))


def _stores(starts: Sequence[Transcript], labels: Sequence[str], depth: int, limit: int) -> Stores:
    start, (one, two) = starts[0], (each.protocol.game for each in starts)
    # Deal protocols all keep their stores by the same rules, but for TS7.
    deals = isinstance(one, General) and isinstance(two, General) and one.monotonic == two.monotonic
    if deals or one == two:
        return Stores(Divergence(depth, closed=True))
    found = diverge(replay(start), replay(starts[1]), depth, limit * MAX_TRIED // MAX_PAIRS)
    if found.witness is None or (change := found.change) is None:
        return Stores(found)
    under, other = labels[found.side], labels[1 - found.side]
    does = f'adds "{change.item}" to' if change.change == "added" else f'drops "{change.item}" from'
    whose = f"{change.agent}'s" if change.agent else "the"
    cause = f"the move at time {change.time}" if change.time else "the start"
    told = (
        f"Under {under}, {cause} {does} {whose} {change.store} store.",
        f"Under {other} it does not.",
    )
    comment = "\n".join((f"Legal under both, but with different stores [{change.rule}]:", *told))
    moves = (*start.moves, *found.witness)
    witness = Transcript(start.protocol, moves, "counterexample", start.fields, comment)
    return Stores(found, witness, under, " ".join(told))


def _opening(
    shared: Collection[str], agents: int, proposals: Sequence[str], sentences: Sequence[str]
) -> str:
    """The agents and the vocabulary, in those declarations that both protocols have."""
    if not 2 <= agents <= len(AGENTS):
        raise InputError(f"there may be 2 to {len(AGENTS)} agents", hint="or give a transcript")
    if "actions" in shared and "sentences" in shared:
        lists = {"actions": proposals or PROPOSALS, "sentences": sentences or SENTENCES}
    elif sentences or (proposals and "proposals" not in shared):
        message = f"these protocols take no list of {'sentences' if sentences else 'proposals'}"
        raise InputError(message, hint="give a transcript with their declarations")
    else:
        lists = {"proposals": proposals or PROPOSALS} if "proposals" in shared else {}
    lines = [f"agents: {', '.join(AGENTS[:agents])}"]
    for keyword, given in lists.items():
        names = [given] if isinstance(given, str) else given
        lines.append(f"{keyword}: {', '.join(quote(name, (name.lower(),)) for name in names)}")
    return "\n".join(lines)


def _from_nothing(opening: str, protocol: Protocol, name: str) -> Transcript:
    try:
        return loads(opening, protocol=protocol)
    except InputError as error:
        hint = "give a transcript with its declarations, after the two protocols"
        raise InputError(f"{name} cannot start from here: {error.message}", hint=hint) from None


def _onward(transcript: Transcript) -> Trace:
    trace = onward(transcript)
    if broken := judge(replace(trace, unmet=()), [LEGAL]).findings:
        message = f"the start is already illegal under {trace.protocol.name}: {broken[0].message}"
        raise InputError(message.removesuffix("."), Place(transcript.source, broken[0].line))
    return trace


def _witness(start: Transcript, found: Search, of: str, under: str) -> Transcript | None:
    if found.witness is None or found.breach is None:
        return None
    verdict = f"Legal under {of}, but not under {under}"
    comment = f"{verdict} [{found.breach.rule}]:\n{found.breach.message}"
    moves = (*start.moves, *found.witness)
    return Transcript(start.protocol, moves, "counterexample", start.fields, comment)
