"""A dialogue does not declare that it embeds games, so its readers look ahead for `begin`.

One with no `begin` or `resume` keeps its plain protocol.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from ..dialogue import Move, Protocol
from ..syntax import InputError, Scanner, suggestion
from ..together.switches import BEGIN, OUTER, SWITCHES, game_named, languages
from .protocols import PROTOCOLS, protocol_named

EMBEDS = "embeds"
"""Declares games that may yet be begun, so that their own declarations can be read."""


def read_game(scanner: Scanner) -> str:
    """Read the name of a game that can be embedded."""
    start, name = scanner.at, game_named(scanner)
    for part in name.split(" + "):
        if part not in PROTOCOLS:
            hint = suggestion(part, PROTOCOLS)
            raise scanner.error(f"{part} is not a protocol that can be begun", start, hint)
    try:
        return protocol_named(name).name
    except InputError as error:
        raise scanner.error(error.message, start, error.hint) from None


def begun_by(moves: Iterable[Sequence[Any]]) -> set[str]:
    """The games that some `(act, content)` begin; `OUTER` for a `resume`, or a name at fault."""
    found = set[str]()
    for act, *content in moves:
        if isinstance(act, str) and (act := act.lower()) in SWITCHES:
            name = OUTER
            with suppress(InputError):  # reading the move will report it, with its place
                name = read_game(Scanner(str(content[0]))) if act == BEGIN and content else OUTER
            found.add(name)
    return found


def admitting(protocol: Protocol, names: Iterable[str], *, ready: bool = True) -> Protocol:
    """The protocol in which these games can be begun; the very same one, if they already can."""
    language, names = languages(protocol), sorted(names)
    if language and language.embeds:
        if language.games.keys() >= set(names):
            return protocol
    elif not names or not set(SWITCHES).isdisjoint(protocol.language.acts):  # its own words
        return protocol
    from ..together.family import embedding

    return embedding(protocol, (protocol_named(n) for n in names if n != OUTER), ready=ready)


def unbegun(protocol: Protocol, moves: Iterable[Move]) -> list[str]:
    """The games that a transcript has to declare, since its moves do not show them."""
    if not (language := languages(protocol)):
        return []
    begun = {move.content for move in moves if move.act == BEGIN}
    return sorted(language.games.keys() - {OUTER, *begun})
