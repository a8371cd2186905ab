"""A dialogue from the preferences that it should leave (Proposition 3)."""

from collections.abc import Mapping

from ..deals.games.general import General
from ..deals.synthesis.orders import Given, given_order
from ..deals.synthesis.script import script, script_in_turns
from ..dialogue import Transcript
from ..formats.protocols import protocol_named
from ..syntax import InputError
from ..syntax.wording import listing
from .load import build

_COVERED = ("general", "monotonic", "latest-offer", "alternating", "zeuthen")


def synthesise(orders: Mapping[str, Given], *, protocol: str = "general") -> Transcript:
    """A legal dialogue after which each agent's `preferences` are exactly its order here.

    >>> from trace_semantics import dumps
    >>> print(dumps(synthesise({"ann": "tea < coffee", "bob": [("coffee", "tea")]})), end="")
    protocol: general
    agents: ann, bob
    <BLANKLINE>
    ann: propose tea
    ann: propose coffee
    ann: prefer coffee over tea
    bob: prefer tea over coffee
    """
    rules = protocol_named(protocol)
    if not isinstance(rules.game, General) or rules.name not in _COVERED:
        hint = f"it covers {listing(_COVERED)}"
        raise InputError(f"synthesis does not cover {rules.name}", hint=hint)
    if not isinstance(orders, Mapping) or not orders:
        raise InputError("synthesis needs an order for each agent", hint='as in {"ann": "a < b"}')
    read = {}
    for agent, given in orders.items():
        if not isinstance(agent, str) or not agent.strip():
            raise InputError(f"an agent's name is text, and {agent!r:.60} is none")
        try:
            read[agent] = given_order(given)
        except InputError as error:
            raise InputError(f"{agent}'s order: {error.message}", error.place, error.hint) from None
    declarations = f"protocol: {rules.name}\nagents: {', '.join(map(rules.language.quoted, read))}"
    build((), declarations)  # the protocol may not serve these agents
    if rules.name == "alternating":
        return build(script_in_turns(read), declarations)
    return build(script(read, monotonic=rules.game.monotonic), declarations)
