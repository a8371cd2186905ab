"""What the propositions assume, and the extra hypotheses that mend those that are false."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from ...dialogue import Referee, Trace
from ..family import CHECKS
from ..games.state import Ending
from ..proposal import ND, Proposal, Stamped
from ..stores.categories import preferences, rules
from ..utility.serious import Outlook, s3
from .search import Condition, Each


def deal(trace: Trace) -> bool:
    return trace.outcome.status == "deal"


def ending(trace: Trace) -> Ending:
    """The deal and its parties, where there is one."""
    return rules(trace).ending(trace.state(), trace.transcript.end)  # type: ignore[return-value]


def rivals(trace: Trace) -> list[Proposal]:
    """The proposals made, other than the deal."""
    return sorted(set(trace.state().made) - {ending(trace).deal}, key=str)


def taste(trace: Trace, agent: str, one: Any, other: Any) -> int:
    """-1, 0 or 1, as the agent privately finds one proposal worse, as good, or better."""
    now = trace.transcript.end
    return rules(trace).setup.private(agent).compare(Stamped(one, now), Stamped(other, now), now)


def _offers(trace: Trace, agent: str) -> list[Stamped]:
    moves = (move for move in trace.transcript.moves if move.speaker == agent)
    return [Stamped(move.content, move.time) for move in moves if move.act == "propose"]


def _said(trace: Trace, agent: str) -> Hashable:
    """The agent's own moves, and what it could have had when it left. Orders ignore the time."""
    protocol, said = rules(trace), list[Hashable]()
    for move, before, _, _ in trace.steps:
        if move.speaker == agent and move.act == "withdraw":
            offers = frozenset(offer.proposal for offer in protocol.open_offers(before, agent))
            said.append((offers, frozenset(before.made)))
        elif move.speaker == agent and move.act != "reject":
            said.append((move.act, move.content))
    return tuple(said)


def _passes(name: str, trace: Trace, agent: str) -> bool:
    referee = Referee(trace.protocol, [check for check in CHECKS if check.name == name])
    steps = (step for step in trace.steps if step.move.speaker == agent)
    return not any(map(referee.hear, steps))


def _states_no_tie(trace: Trace, agent: str) -> bool:
    return all(taste(trace, agent, *arrow) for arrow in preferences(trace, agent).arrows())


serious = Each(partial(_passes, "serious"), _said)
sincere = Each(partial(_passes, "sincere"), _said)
no_stated_tie = Each(_states_no_tie, _said)
"""With `sincere`, this is TS15 and TS18 as printed: each statement is a private arrow."""

NAMED: dict[str, Condition] = {
    "deal": deal,
    "serious": Each(serious.test),  # no key: another protocol may judge by more than is in it
    "sincere": Each(sincere.test),
}


def accepts_latest(trace: Trace) -> bool:
    """Proposition 6's rule: whatever is accepted is another agent's most recent proposal."""
    latest: dict[str | None, Proposal] = {}
    for _, agent, act, content, *_ in trace.transcript.moves:
        if act == "propose":
            latest[agent] = content
        elif act == "accept" and all(a == agent or p != content for a, p in latest.items()):
            return False
    return True


def expectant(trace: Trace) -> bool:
    """Some party expects a future deal."""
    end, setup = ending(trace), rules(trace).setup
    return any(setup.private(agent).future(end.time) for agent in end.parties)


def _outlook(trace: Trace, agent: str, offer: Stamped) -> Outlook:
    return Outlook(rules(trace).setup.private(agent), offer.time, as_printed=False)


def _bluffs_not(trace: Trace, agent: str) -> bool:
    return not any(_outlook(trace, agent, o).lacks((ND, o)) for o in _offers(trace, agent))


def _willing(trace: Trace, agent: str) -> bool:
    return not any(s3(_outlook(trace, agent, o), o) for o in _offers(trace, agent))


no_bluff = Each(_bluffs_not, _said)
willing = Each(_willing, _said)


def _of_parties(rule: Callable[[int, bool], bool]) -> Each:
    """A rule on how a party ranks the deal against a rival, and whether it stated deal → rival."""

    def test(trace: Trace, agent: str) -> bool:
        end, stated = ending(trace), set(preferences(trace, agent).arrows())
        return agent not in end.parties or all(
            rule(taste(trace, agent, end.deal, rival), (end.deal, rival) in stated)
            for rival in rivals(trace)
        )

    def key(trace: Trace, agent: str) -> Hashable:
        end = ending(trace)
        return _said(trace, agent), end.deal, agent in end.parties, frozenset(trace.state().made)

    return Each(test, key)


candid = _of_parties(lambda sign, stated: stated or sign >= 0)
forthcoming = _of_parties(lambda sign, stated: stated or sign > 0)
strict = _of_parties(lambda sign, stated: not stated or sign < 0)


def content(trace: Trace) -> bool:
    """Whoever closes the deal finds it as good as each proposal that it made itself."""
    agent, agreed = str(trace.steps[-1].move.speaker), ending(trace).deal
    return all(taste(trace, agent, agreed, own.proposal) >= 0 for own in _offers(trace, agent))
