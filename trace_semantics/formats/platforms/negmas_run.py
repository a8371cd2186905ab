"""A run of NegMAS's stacked alternating offers, as a transcript."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...deals.notation import to_proposal
from ...deals.proposal import Issues, Terms
from ...deals.utility.expression import Formula
from ...deals.utility.private import Private
from ...dialogue import Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError
from ..source import expecting
from .negmas_utilities import expressed, issues_of, part, reserved, value
from .profiles import latest_offer

ENDINGS = {"has_error": "error", "timedout": "timedout", "broken": "broken"}


class Negotiator(NamedTuple):
    name: str
    model: str
    utility: Formula | str
    """The formula, or why there is none."""
    no_deal: Formula | str


class Offer(NamedTuple):
    negotiator: str
    terms: Terms | None
    text: str


def terms_of(outcome: Any, issues: Issues) -> Terms | None:
    if outcome is None:
        return None
    if not isinstance(outcome, Mapping):
        parts = outcome if isinstance(outcome, tuple | list) else (outcome,)
        if issues and len(parts) != len(issues):
            raise InputError(f"the offer {outcome!r:.60} does not give one value for each issue")
        names = issues or [f"issue{n}" for n in range(1, len(parts) + 1)]
        outcome = dict(zip(names, parts, strict=True))
    terms = Terms({name: value(raw) for name, raw in outcome.items()})
    to_proposal(terms, issues)
    return terms


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def transcript(
    negotiators: Mapping[str, Negotiator],
    issues: Issues,
    offers: Sequence[Offer],
    ending: str,
    absent: Sequence[str],
    id: str,
    source: str = "",
) -> Transcript:
    """`negotiators` are by id and in turn. Those `absent` take no part in an agreement."""
    names = dict(zip(negotiators, _distinct(n.name for n in negotiators.values()), strict=True))
    said: list[tuple[str | None, str, Terms | None, str]] = [
        (names[who], "propose" if terms else "say", terms, tidy(text))
        for who, terms, text in offers
    ]
    warnings, privates = [], []
    agreed = ending == "agreement" and bool(offers)
    if agreed:
        ids = list(names)
        at = ids.index(offers[-1].negotiator)
        said += [
            (names[i], "accept", None, "") for i in ids[at + 1 :] + ids[:at] if i not in absent
        ]
        if absent:
            warnings.append("not everyone stayed for the agreement, but the checks count them all")
    elif ending:
        said.append((None, "end", None, ending))
    for name, (_, _, utility, no_deal) in zip(names.values(), negotiators.values(), strict=True):
        if isinstance(utility, str):
            warnings.append(f"{name}'s utility is unknown: {utility}")
        elif isinstance(no_deal, str):
            warnings.append(f"{name}'s no-deal value is unknown: {no_deal}")
            privates.append(Private(name, utility=utility))
        else:
            privates.append(Private(name, utility=utility, no_deal=no_deal))
    needed = len(names) - len(absent) if agreed and absent else None
    return Transcript(
        latest_offer(names.values(), issues, privates, needed or "unanimous"),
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
                "it has none" if n.ufun is None else expressed(n.ufun, space, issues),
                reserved(n.ufun),
            )
            for n in mechanism.negotiators
        }
        offers = []
        # A step that waits is recorded again, with the same offers, when it goes on.
        for step in [past for past in history[:-1] if not past.waiting] + history[-1:]:
            data = dict(part(step, "new_data") or ())
            for who, outcome in step.new_offers:
                text = (data.get(who) or {}).get("text") or ""
                offers.append(Offer(who, terms_of(outcome, issues), str(text)))
        ending = next((word for flag, word in ENDINGS.items() if part(state, flag)), "")
        ending = "agreement" if state.agreement is not None else ending
        absent = list(part(state, "left_negotiators") or ())
        return transcript(negotiators, issues, offers, ending, absent, str(mechanism.name))
