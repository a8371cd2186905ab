"""The deal protocols, with their checks, measures, stores and views."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..dialogue import Change, Check, Family, Protocol, Trace
from ..dialogue.check import AtEnding
from .checks import candour, conduct, laws, pareto, stated
from .checks.bargaining import Consistent, Rationalisable, Serious, Sincere
from .games import auctions, bids, general, offers, unvoted
from .glossary import GLOSSARY
from .grounds import COMMITMENTS
from .language.moves import DealLanguage
from .measures import MEASURES, utilities

if TYPE_CHECKING:
    from ..viewing import Drawing

CHECKS = (
    Check(
        "category-laws",
        "Does each agent's record of preferences fit together, with no circle?",
        laws.Laws,
        collective=True,
    ),
    Check(
        "consistent",
        "Did everyone stand by the preferences that they had stated?",
        Consistent,
        of_every_move=True,
    ),
    Check(
        "sincere",
        "Did everyone state only preferences that they held?",
        Sincere,
        of_every_move=True,
    ),
    Check(
        "serious",
        "Did everyone bargain seriously, with a private reason for each move?",
        Serious,
        of_every_move=True,
    ),
    Check(
        "rationalisable",
        "Could fixed preferences explain the moves of each agent whose values are not known?",
        Rationalisable,
        of_every_move=True,
    ),
    Check(
        "rational",
        "Was the deal at least as good as no deal for each party?",
        partial(AtEnding, pareto.rational),
    ),
    Check(
        "pareto-public",
        "Is the deal unbeaten by any proposal, going by what was said?",
        pareto.ParetoPublic,
        of_every_move=True,
        collective=True,
    ),
    Check(
        "pareto-stated",
        "Is the deal unbeaten by any possible outcome, going by what was said?",
        stated.ParetoStated,
        of_every_move=True,
        collective=True,
    ),
    Check(
        "pareto-private",
        "Is the result unbeaten by any proposal, going by private preferences?",
        partial(AtEnding, pareto.pareto_private),
        of_every_move=True,
        collective=True,
    ),
    Check(
        "pareto-space",
        "Is the result unbeaten by any possible outcome, proposed or not?",
        partial(AtEnding, pareto.pareto_space),
        collective=True,
    ),
    Check(
        "no-overbid",
        "Did nobody propose worse for itself than an offer that it could accept?",
        conduct.NoOverbid,
        of_every_move=True,
        conduct=True,
    ),
    Check(
        "no-backtrack",
        "Did nobody go back on its previous offer, at another's cost?",
        conduct.NoBacktrack,
        of_every_move=True,
        conduct=True,
    ),
    Check(
        "no-regret",
        "In hindsight, did everyone end as well as by any offer that it could have accepted?",
        conduct.NoRegret,
        of_every_move=True,
        conduct=True,
    ),
    Check(
        "discreet",
        "Did everyone keep to itself how far it can really go?",
        candour.Discreet,
        of_every_move=True,
        conduct=True,
    ),
    Check(
        "true-to-word",
        "Did each message's words name the terms that it offered or accepted?",
        candour.TrueToWord,
        conduct=True,
    ),
)


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    from .stores.frontier import with_consensus

    return with_consensus(trace, at, agents)


def _changes(trace: Trace) -> Iterable[Change]:
    from .stores.changes import changes

    return changes(trace)


def _views(game: general.General) -> Mapping[str, "Drawing"]:
    from ..viewing import Drawing
    from .views import consensus, frames, outcomes, stores

    views = {
        "stores": Drawing(stores.stores_view, citing=frames.store_frames),
        "preferences": Drawing(stores.preferences_view, frames=frames.preference_frames),
        # Stepping through the stores shows the same, so a page has no filmstrip.
        "filmstrip": Drawing(stores.filmstrip, frames=lambda _: ()),
    }
    plotted = sum(private.utility is not None for private in game.setup.privates.values()) > 1
    views |= {"outcomes": Drawing(outcomes.outcomes)} if plotted else {}
    return views | {"consensus": Drawing(consensus.consensus_view, (), consensus.consensus_frames)}


DEALS = Family(
    "deals",
    _stores,
    _changes,
    _views,
    CHECKS,
    MEASURES,
    utilities,
    glossary=GLOSSARY,
    commitments=COMMITMENTS,
)
_GAMES = {
    "general": general.General,
    "monotonic": general.Monotonic,
    "latest-offer": offers.LatestOffer,
    "alternating": offers.Alternating,
    "zeuthen": unvoted.Zeuthen,
    "dutch": auctions.Dutch,
    "english": auctions.English,
    "bids": bids.Bids,
}
PROTOCOLS = [Protocol(game(DealLanguage(name)), DEALS) for name, game in _GAMES.items()]
