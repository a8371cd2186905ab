"""A run of NegMAS's stacked alternating offers, as a transcript."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ...deals.notation import observed
from ...deals.proposal import Issues, Terms
from ...dialogue import Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError
from ...syntax.wording import listing
from ..format import expecting
from .negmas_profile import Profile, clocks_of, private_of, profile_of
from .negmas_utilities import constrained, issues_of, part, value
from .profiles import latest_offer

ENDINGS = {"has_error": "error", "timedout": "timedout", "broken": "broken"}


class Negotiator(NamedTuple):
    name: str
    model: str
    profile: Profile


class Offer(NamedTuple):
    negotiator: str
    terms: Terms | None
    text: str
    step: int | None


class Close(NamedTuple):
    """How a run ended, if it did, and in which step. The rest is about an agreement."""

    ending: str
    step: int | None
    left: frozenset[str] = frozenset()
    unsure: tuple[str, ...] = ()
    stayed: int = 0
    """How many of `unsure` accepted. The others left."""
    one_turn_a_step: bool = False
    proposer_accepts: bool = False
    """Whether the proposer takes a last turn, to accept its own offer."""


def terms_of(outcome: Any, issues: Issues) -> Terms | None:
    if outcome is None:
        return None
    if not isinstance(outcome, Mapping):
        parts = outcome if isinstance(outcome, tuple | list) else (outcome,)
        names = [*issues, *(f"issue{n + 1}" for n in range(len(issues), len(parts)))]
        outcome = dict(zip(names, parts, strict=False))
    given = {str(name): value(raw) for name, raw in outcome.items()}
    return observed(given, issues) if given else None


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _last_turns(ids: Sequence[str], proposer: str, close: Close) -> list[tuple[str, int]]:
    """The agreed offer's proposer and those who stayed, each with its steps before the end."""
    at, count = ids.index(proposer), len(ids)
    turns = [
        turn for turn in range(at, at + count) if turn == at or ids[turn % count] not in close.left
    ]
    last, pace = (
        at + count if close.proposer_accepts else turns[-1],
        1 if close.one_turn_a_step else count,
    )
    return [(ids[turn % count], last // pace - turn // pace) for turn in turns]


def _soonest(ids: Sequence[str], offers: Sequence[Offer], close: Close) -> int:
    """The step of the last proposer's first turn after the offer before."""
    step, before = (
        (offers[-2].step or 0, ids.index(offers[-2].negotiator)) if offers[1:] else (0, 0)
    )
    turns = (ids.index(offers[-1].negotiator) - before) % len(ids)
    return step + (turns if close.one_turn_a_step else (before + turns) // len(ids))


def transcript(
    negotiators: Mapping[str, Negotiator],
    space: Any,
    offers: Sequence[Offer],
    close: Close,
    relative: Sequence[tuple[int, float]],
    id: str,
    source: str = "",
) -> Transcript:
    """`negotiators` are by id and in turn, and `relative` gives the relative time of some steps."""
    names = dict(zip(negotiators, _distinct(n.name for n in negotiators.values()), strict=True))
    said: list[tuple[str | None, str, Terms | None, str]] = [
        (names[who], "propose" if terms else "say", terms, tidy(text))
        for who, terms, text, _ in offers
    ]
    issues, agents, steps = issues_of(space), [*names.values()], [offer.step for offer in offers]
    warnings, gone, needed = [], set[str](), 0
    if close.ending == "agreement" and offers:
        (_, early), *turns = _last_turns([*names], offers[-1].negotiator, close)
        accepts = [(names[who], back) for who, back in turns if who not in close.unsure]
        if close.unsure:
            either = " or ".join(names[who] for who in close.unsure)
            stand_ins = [*_distinct([*agents, *[either] * close.stayed])][len(agents) :]
            agents += stand_ins
            accepts += [(name, 0) for name in stand_ins]
            warnings.append(f"the run does not say who left, so {either!r} accepts")
        said += [(name, "accept", None, "") for name, _ in accepts]
        gone = {*close.left, *close.unsure}
        if steps[-1] is None and close.step is not None:
            made = max(0, close.step - early)
            # A leaver can send the offer round again, and then counting back is not enough.
            steps[-1] = None if gone and made != _soonest([*names], offers, close) else made
        steps += [close.step and max(0, close.step - back) for _, back in accepts]
        needed = 1 + len(accepts) if gone else 0
        if left := [names[who] for who in names if who in close.left]:
            warnings.append(f"{listing(left)} left before the agreement")
    elif close.ending:
        said.append((None, "end", None, close.ending))
        steps.append(close.step)
    known = [step for step in steps if step is not None]
    ordered = len(known) == len(steps) and all(a <= b for a, b in pairwise(known))
    clocks, privates = clocks_of(known, relative) if ordered else {}, []
    for who, name in names.items():
        # A deal binds every agent here, so one who left would be judged by it.
        outside = Profile("it is not known to be a party to the agreement")
        profile = outside if who in gone else negotiators[who].profile
        private, doubt = private_of(name, profile, clocks, issues)
        privates.append(private)
        warnings += [doubt] if doubt else []
    if limited := constrained(space):
        warnings.append("the outcome space has constraints, so pareto-space may be unknown")
    return Transcript(
        latest_offer(agents, issues, privates, needed or "unanimous", constrained=limited),
        tuple(Move(time, *move) for time, move in enumerate(said, 1)),
        id,
        {f"{names[i]}.model": n.model for i, n in negotiators.items() if n.model},
        source=source,
        warnings=tuple(warnings),
    )


def live(mechanism: Any) -> Transcript:
    """The steps that a mechanism has completed."""
    with expecting("the NegMAS mechanism", ""):
        space, state, history = mechanism.outcome_space, mechanism.state, mechanism.history
        if not hasattr(state, "n_acceptances"):
            raise InputError(f"{type(mechanism).__name__} is not an SAOMechanism")
        issues = issues_of(space)
        negotiators = {
            n.id: Negotiator(
                str(n.name),
                type(n).__name__,
                Profile("it has none") if n.ufun is None else profile_of(n.ufun, space, issues),
            )
            for n in mechanism.negotiators
        }
        offers = []
        # A step that waits is recorded again, with the same offers, when it goes on.
        for past in [past for past in history[:-1] if not past.waiting] + history[-1:]:
            data = dict(part(past, "new_data") or ())
            for who, outcome in past.new_offers:
                text = (data.get(who) or {}).get("text") or ""
                offers.append(Offer(who, terms_of(outcome, issues), str(text), past.step))
        ending = next((word for flag, word in ENDINGS.items() if part(state, flag)), "")
        close = Close(
            "agreement" if state.agreement is not None else ending,
            history[-1].step if history else None,
            frozenset(part(state, "left_negotiators") or ()),
            one_turn_a_step=bool(part(mechanism, "one_offer_per_step")),
            proposer_accepts=not mechanism.params.get("offering_is_accepting", True),
        )
        relative = [(past.step, past.relative_time) for past in history]
        return transcript(negotiators, space, offers, close, relative, str(mechanism.name))
