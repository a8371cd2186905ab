"""Whose each saved utility function is. NegMAS does not say, so the recorded utilities decide."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...deals.proposal import Issues, Terms
from .negmas_profile import Profile, profile_of
from .negmas_utilities import kind, layers, part
from .profiles import Recorded, agrees, constant, formula

Fits = dict[str, Profile]
"""The files that could be one negotiator's, and what each would make of it."""


class Evidence(NamedTuple):
    """What a run records of one negotiator's utility function."""

    has_one: bool
    utilities: Recorded
    reserved: float | None
    name: str
    places: tuple[str, ...]
    """How the name of a file would give its place."""


def profiles(
    people: Sequence[Evidence], ufuns: Mapping[str, Any], space: Any, issues: Issues
) -> Iterator[Profile]:
    """Each negotiator's profile, as far as every way of sharing out the files agrees on it."""
    saved = {file: profile_of(ufun, space, issues) for file, ufun in ufuns.items()}
    fits = [_fits(each, ufuns, saved, issues) if each.has_one else {} for each in people]
    most = _matched(fits)
    named = [
        {file: p for file, p in fit.items() if _named(file, each, p.utility == saved[file].utility)}
        or fit
        for each, fit in zip(people, fits, strict=True)
    ]
    fits = named if _matched(named) == most else fits
    for at, each in enumerate(people):
        others = [*fits[:at], *fits[at + 1 :]]
        possible = [p for file, p in fits[at].items() if _matched(others, file) == most - 1]
        if not each.has_one:
            yield Profile("the run records none for it")
        elif not possible:
            yield Profile(
                "no saved one gives what the run records" if saved else "it was not saved"
            )
        elif _matched(others) == most:
            yield Profile("the saved one that fits may be another negotiator's")
        else:
            yield _common(possible)


def _named(file: str, evidence: Evidence, as_saved: bool) -> bool:
    """Whether a file is named for a negotiator. `u_ann` counts only if it fits with no bias."""
    place, mark, _ = file.partition("_")  # a tournament puts the place first
    if file == evidence.name or place + mark in evidence.places:
        return True
    affix, name = "(u|uf|ufun|util|utility)", re.escape(evidence.name)
    return as_saved and bool(re.fullmatch(f"{affix}[-_ ]?{name}|{name}[-_ ]{affix}", file, re.I))


def _common(possible: Sequence[Profile]) -> Profile:
    first, doubt = possible[0], "nothing shows which saved one it is"
    if len(set(possible)) == 1 or all(isinstance(p.utility, str) for p in possible):
        return first
    if len({(p.utility, p.discounts) for p in possible}) == 1:
        return first._replace(no_deal=doubt)
    return Profile(doubt)


def _matched(fits: Sequence[Fits], without: str | None = None) -> int:
    """How many negotiators can each have a file of their own, by augmenting paths."""
    owners: dict[str, int] = {}

    def place(who: int, tried: set[str | None]) -> bool:
        for file in fits[who]:
            if file not in tried:
                tried.add(file)
                if file not in owners or place(owners[file], tried):
                    owners[file] = who
                    return True
        return False

    return sum(place(who, {without}) for who in range(len(fits)))


def _fits(evidence: Evidence, ufuns: Mapping[str, Any], saved: Fits, issues: Issues) -> Fits:
    seen, plain, shifted = evidence.utilities, Fits(), Fits()
    exact = False
    for file, profile in saved.items():
        own, utility = part(ufuns[file], "reserved_value"), profile.utility
        if None not in (own, evidence.reserved) and not math.isclose(own, evidence.reserved or 0):
            continue
        # NegMAS saves a linear additive utility without its bias, which the records give back.
        biased = kind(layers(ufuns[file])[-1]) == "LinearAdditiveUtilityFunction"
        if isinstance(utility, str):
            plain[file] = profile
        elif not (usable := [terms for terms in seen if not utility.lacks(terms.values)]):
            doubt = "the run records no utility to confirm its scale"
            plain[file] = profile._replace(no_deal=profile.no_deal and doubt) if biased else profile
        elif agrees(utility, seen):
            plain[file], exact = profile, True
        elif biased and all(map(math.isfinite, seen.values())):
            bias = round(seen[usable[0]] - float(utility(usable[0].values, 0)), 12)
            if agrees(moved := formula(f"{utility.text} + {constant(bias)}", issues), seen):
                shifted[file] = profile._replace(utility=moved)
    # A function may give a stray offer a fixed value, which says nothing of its formula.
    within = {terms: utility for terms, utility in seen.items() if type(terms) is Terms}
    if not (exact or shifted) and 0 < len(within) < len(seen):
        return _fits(evidence._replace(utilities=within), ufuns, saved, issues)
    return plain if exact and any(map(_telling, seen.values())) else plain | shifted


def _telling(utility: float) -> bool:
    """Whether it is too far from a round number for another's file to give it by chance."""
    return math.isfinite(utility) and not math.isclose(
        Fraction(utility).limit_denominator(10_000), utility, rel_tol=1e-13, abs_tol=1e-13
    )
