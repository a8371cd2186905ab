"""Searching for counterexamples: to the paper's propositions, or to a claim of one's own."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any

from ..dialogue import Protocol, Trace, Transcript
from ..formats.protocols import protocol_named
from ..syntax import InputError, suggestion
from ..syntax.wording import counted
from .load import dumps

if TYPE_CHECKING:
    from ..deals.theorems.cases import Bounds
    from ..deals.theorems.search import Search, Tally

MAX_TRIALS = 1_000_000

Predicate = Callable[[Trace], object]
Progress = Callable[[int], object] | None


@dataclass(frozen=True)
class Searched:
    """What a search found. A case is a legal dialogue with a profile of private orders."""

    name: str
    text: str
    protocol: str
    as_printed: bool
    bounds: Bounds
    cases: int
    met: int
    """The cases that met the hypotheses."""
    failed: int
    """Those of them in which the claim is false."""
    counterexample: Transcript | None
    """One of those with the fewest moves."""

    @property
    def status(self) -> str:
        """`counterexample`, `no-counterexample`, or `empty` if no case met the hypotheses."""
        return "counterexample" if self.failed else "no-counterexample" if self.met else "empty"

    def __str__(self) -> str:
        cases, met = counted(self.cases, "case"), f"{self.met:,} met the hypotheses"
        if self.counterexample:
            moves = counted(len(self.counterexample.moves), "move")
            return f"counterexample in {moves}; of {cases}, {met} and {self.failed:,} failed"
        if not self.met:
            return f"empty: of {cases} within these bounds, none met the hypotheses"
        return f"no counterexample among {cases} within these bounds; {met}"

    def to_json(self) -> dict[str, Any]:
        found = self.counterexample and dumps(self.counterexample)
        bounds = self.bounds._asdict()
        return {**vars(self), "bounds": bounds, "status": self.status, "counterexample": found}


def _searched(name: str, text: str, search: Search, tally: Tally) -> Searched:
    protocol, found = search.cases.protocol, tally.counterexample
    if found:
        reading = " Check it with --as-printed." if protocol.game.as_printed else ""
        found = replace(found, id=name, comment=f"A shortest counterexample to {name}.{reading}")
    where = protocol.name, protocol.game.as_printed, search.cases.bounds
    return Searched(name, text, *where, tally.cases, tally.met, tally.failed, found)


def _run(searches: list[Search], progress: Progress) -> list[list[Tally]]:
    """Every search is sized up before any starts, so that a refusal comes at once."""
    for each in searches:
        if type(each.limit) is not int or each.limit < 1:
            raise InputError(f"limit is a whole number from 1, not {each.limit!r}")
        each.forecast()
    done = count(1)
    return [each.run(lambda: progress and progress(next(done))) for each in searches]


def _chosen(claims: str | int | Iterable[str | int], names: list[str]) -> list[str]:
    """A name also picks the claims that extend it, as `6` does `6-forward+candid`."""
    texts = [claims] if isinstance(claims, str | int) else claims
    picked = set[str]()
    for word in " ".join(map(str, texts)).lower().replace(",", " ").split():
        extends = "[-+]" if word.isdecimal() else "[+]"
        found = {name for name in names if re.match(f"{re.escape(word)}($|{extends})", name)}
        if not found:
            every = f"the claims are {', '.join(name for name in names if '+' not in name)}"
            raise InputError(f"{word} is not a claim", hint=every)
        picked |= found
    return [name for name in names if name in picked or not picked]


def theorems(
    claims: str | int | Iterable[str | int] = (),
    *,
    as_printed: bool = False,
    agents: int | None = None,
    proposals: int | None = None,
    moves: int | None = None,
    futures: int | None = None,
    symmetry: bool = True,
    limit: int = MAX_TRIALS,
    progress: Progress = None,
) -> dict[str, Searched]:
    """Search for counterexamples to the trace-semantics propositions; by default, to all.

    A bound that is not given is each claim's own. Propositions 6 and 7 fix the number of agents,
    so `agents` changes only the other claims, and those for three agents if it is more than three.
    """
    from ..deals.theorems.cases import Bounds, Cases
    from ..deals.theorems.propositions import PROPOSITIONS
    from ..deals.theorems.search import Search

    asked = zip(Bounds._fields, (agents, proposals, moves, futures), strict=True)
    changes = {name: value for name, value in asked if value is not None}
    names = _chosen(claims, list(PROPOSITIONS))
    groups = defaultdict[tuple[str, Bounds], list[str]](list)
    for name in names:
        own = PROPOSITIONS[name].bounds
        bounds = own._replace(**changes).checked()
        if name.startswith(("6", "7")):
            bounds = bounds._replace(agents=max(bounds.agents, 3) if own.agents > 2 else 2)
        groups[PROPOSITIONS[name].protocol, bounds].append(name)
    searches = [
        Search(
            Cases(
                protocol_named(kind).with_options(as_printed=as_printed), bounds, symmetry=symmetry
            ),
            [PROPOSITIONS[name].claim(as_printed=as_printed) for name in group],
            limit,
        )
        for (kind, bounds), group in groups.items()
    ]
    found = {
        name: _searched(name, PROPOSITIONS[name].text, each, tally)
        for group, each, tallies in zip(
            groups.values(), searches, _run(searches, progress), strict=True
        )
        for name, tally in zip(group, tallies, strict=True)
    }
    return {name: found[name] for name in names}


def search(
    claim: Predicate | str,
    *,
    given: Predicate | str | Iterable[Predicate | str] = (),
    protocol: str | os.PathLike[str] | Protocol = "general",
    as_printed: bool = False,
    agents: int = 2,
    proposals: int = 2,
    moves: int = 3,
    futures: int = 0,
    symmetry: bool = True,
    limit: int = MAX_TRIALS,
    progress: Progress = None,
) -> Searched:
    """Search for a case in which all of `given` are true of the trace and `claim` is not.

    Each is a function of a `Trace`, or one of `deal`, `serious` and `sincere`. Pass
    `symmetry=False` if any of them treats some agent or proposal specially by its name.
    """
    from ..deals.theorems.cases import Bounds, Cases
    from ..deals.theorems.hypotheses import NAMED
    from ..deals.theorems.search import Claim, Search

    def condition(value: object) -> Predicate:
        if isinstance(value, str) and value in NAMED:
            return NAMED[value]
        if callable(value):
            return value
        hint = suggestion(str(value), NAMED)
        raise InputError(f"{value!r} is neither a function of a trace nor a hypothesis", hint=hint)

    protocol = protocol_named(protocol)
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    wanted = Claim(tuple(map(condition, several)), condition(claim))
    bounds = Bounds(agents, proposals, moves, futures).checked()
    cases = Cases(protocol.with_options(as_printed=as_printed), bounds, symmetry=symmetry)
    [[tally]] = _run([only := Search(cases, [wanted], limit)], progress)
    name = claim if isinstance(claim, str) else getattr(claim, "__name__", "")
    return _searched(name if name.isidentifier() else "claim", "", only, tally)
