"""Which moves attack and support which, by what they say and not by what they reply to.

>>> from trace_semantics.syntax.formulas import atom
>>> p, q, r = map(atom, "pqr")
>>> moves = [
...     Said(1, "ann", "claim p", "claim", p),
...     Said(2, "bob", "why p", "why", p),
...     Said(3, "ann", "p since q", "since", p, (q,)),
...     Said(4, "bob", "~p since r", "since", complement(p), (r,)),
... ]
>>> found = framework_of(moves)
>>> found.defeats, found.supports
([(2, 1), (3, 2), (3, 4), (4, 1), (4, 3)], [(3, 1)])
>>> labels_of(moves[:3])
{1: 'in', 2: 'out', 3: 'in'}

Many moves can say the same, so relations come in bundles: each of these attacks each of those.
Labels take linear time, and only an export spells out the pairs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from ..dialogue import Framework, Trace
from ..dialogue.said import Said
from ..syntax import InputError
from ..syntax.formulas import Formula, atom, complement, conjunction, conjuncts, implication, plain
from .grounded import Label, grounded

MOST_PAIRS = 2_000_000
SO_WHAT = atom("so_what"), atom("so-what")
"""Prakken's conclusion for an argument that undercuts the one that it replies to."""

Bundle = tuple[Sequence[int], Sequence[int]]


class Relations(NamedTuple):
    attacks: list[Bundle]
    supports: list[Bundle]


def _sentences(formulas: Iterable[Formula]) -> list[Formula]:
    """To state a conjunction is to state its parts too."""
    found = list(map(plain, formulas))
    for formula in found:
        found += map(plain, conjuncts(formula)) if formula.connective == "&" else ()
    return list(dict.fromkeys(found))


def _assumed(said: Said) -> list[Formula]:
    """What a move states with no reason. An argument assumes that its premises suffice."""
    if said.kind == "claim":
        return _sentences([said.formula])
    if not said.premises:
        return []
    return _sentences([*said.premises, implication(conjunction(said.premises), said.formula)])


def _given_up(moves: Iterable[Said]) -> Iterator[Bundle]:
    """Each retraction or concession, with the earlier moves of its speaker that it takes back."""
    stated, asked = (defaultdict[tuple[str, Formula], list[int]](list) for _ in range(2))
    for said in moves:
        time, who, formula, ended = said.time, said.speaker, plain(said.formula), list[int]()
        if said.kind == "retract":
            ended = stated.pop((who, formula), [])
        elif said.kind == "concede":
            for each in _sentences([formula]):
                ended += stated.pop((who, complement(each)), []) + asked.pop((who, each), [])
        elif said.kind == "why":
            asked[who, formula].append(time)
        elif said.kind != "question":
            for each in {*_sentences([formula]), *_assumed(said)}:
                stated[who, each].append(time)
        if ended:
            yield [time], ended


def _by_reply(said: Said, target: Said, found: Relations) -> None:
    """The three replies whose meaning lies in their target."""
    pair = [said.time], [target.time]
    undercuts = said.kind == target.kind == "since" and said.formula in SO_WHAT
    if undercuts or (said.kind == "why" and target.kind in ("claim", "since")):
        found.attacks.append(pair)
    elif (said.kind, target.kind) == ("claim", "why"):
        doubted = plain(target.formula)
        if {doubted, complement(doubted)}.isdisjoint(_assumed(said)):  # so it is a reason
            found.attacks.append(pair)
            found.supports.extend([([said.time], [target.target])] if target.target else [])


def relations(moves: Sequence[Said]) -> Relations:
    """An argument rebuts arguments and bare claims, and a bare claim only other bare claims."""
    claiming, arguing, doubting, assuming = (
        defaultdict[Formula, list[int]](list) for _ in range(4)
    )
    found, at = Relations(list(_given_up(moves)), []), {said.time: said for said in moves}
    for said in moves:
        if said.kind == "why":
            doubting[plain(said.formula)].append(said.time)
        elif said.kind in ("claim", "since"):
            for each in _sentences([said.formula]):
                (arguing if said.premises else claiming)[each].append(said.time)
            for each in _assumed(said):
                assuming[each].append(said.time)
        if said.target in at:
            _by_reply(said, at[said.target], found)
    for formula, times in arguing.items():
        opposite = complement(formula)
        beaten = assuming[opposite], arguing.get(opposite, []), doubting.get(formula, [])
        found.attacks.extend((times, each) for each in beaten if each)
        found.supports.append((times, assuming[formula]))
    found.attacks.extend((times, assuming[complement(f)]) for f, times in claiming.items())
    found.attacks.extend((times, assuming[f]) for f, times in doubting.items())
    return found


def pairs(bundles: Sequence[Bundle]) -> list[tuple[int, int]]:
    if sum(len(these) * len(those) for these, those in bundles) > MOST_PAIRS:
        hint = "many moves say the same; export a shorter part of the dialogue"
        raise InputError(f"this dialogue has over {MOST_PAIRS:,} attacks or supports", hint=hint)
    return sorted({pair for bundle in bundles for pair in product(*bundle)})


def supports_of(moves: Sequence[Said], found: Relations | None = None) -> list[tuple[int, int]]:
    """No move supports itself."""
    times = {said.time for said in moves}
    return [(a, b) for a, b in pairs((found or relations(moves)).supports) if a != b and b in times]


def _arguments(moves: Sequence[Said], found: Relations) -> list[Said]:
    """A move that gives way is among them only if it takes something back."""
    attackers = {time for these, _ in found.attacks for time in these}
    return [s for s in moves if s.kind not in ("concede", "retract") or s.time in attackers]


def framework_of(moves: Sequence[Said]) -> Framework:
    found = relations(moves)
    arguments = {
        said.time: {"time": said.time, "speaker": said.speaker, "text": said.text}
        for said in _arguments(moves, found)
    }
    return Framework(arguments, pairs(found.attacks), supports_of(moves, found))


def labels_of(moves: Sequence[Said]) -> dict[int, Label]:
    """The grounded labels of `framework_of`.

    A bundle goes through two relays in a row, of which the second is in if any attacker is.
    """
    found, edges = relations(moves), list[tuple[int, int]]()
    for first, (these, those) in zip(count(-2, -2), found.attacks):
        edges += [
            *((a, first) for a in these),
            (first, first + 1),
            *((first + 1, b) for b in those),
        ]
    times = [said.time for said in _arguments(moves, found)]
    labels = grounded([*times, *range(-2 * len(found.attacks), 0)], edges)
    return {time: labels[time] for time in times}


def said_in(trace: Trace) -> list[Said]:
    said = trace.protocol.family.said
    return list(said(trace)) if said else []


def derived(trace: Trace) -> Framework:
    """The framework of any game whose own rules do not say what is in and out."""
    return framework_of(said_in(trace))
