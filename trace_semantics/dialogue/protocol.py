"""A protocol: a game in a language, and the family that makes sense of its traces."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ..syntax import Declaration, InputError
from .breach import Breach
from .family import Family
from .game import Game, Searchable
from .language import Language
from .transcript import Move

Rule = Callable[[Move, Sequence[Move]], Breach | None]
"""What is wrong with a move, after these legal ones."""


@dataclass(frozen=True)
class Protocol:
    """A game, and its family."""

    game: Game[Any, Any]
    family: Family = field(compare=False, repr=False)
    rule: Rule | None = field(default=None, compare=False, repr=False)
    """A user's further rule, on the moves that the game allows."""
    file: Path | None = None
    """Where its rules were read from, if they are a user's own."""
    file_as_given: Path | None = field(default=None, compare=False, repr=False)

    @cached_property
    def language(self) -> Language:
        return self.game.language  # type: ignore[no-any-return]

    @cached_property
    def name(self) -> str:
        return self.language.name

    @cached_property
    def agents(self) -> tuple[str, ...]:
        return self.language.agents

    def speaking(self, language: Language) -> Self:
        return replace(self, game=self.game.set_up(language))

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        """This protocol, set up with these declarations."""
        return self.speaking(self.language.declare(agents, declarations))

    def with_options(self, *, monotonic: bool = False, as_printed: bool = False) -> Self:
        """This protocol with TS7 added, or read as its paper prints it."""
        game = self.game.with_concessions() if monotonic else self.game
        game = replace(game, as_printed=True) if as_printed else game
        return self if game is self.game else replace(self, game=game)

    def finite(self, moves: Sequence[Move]) -> Self:
        """This protocol with what it needs to list the legal moves, after a dialogue of these."""
        game = searchable(self).finite(moves)
        return self if game is self.game else replace(self, game=game)


def searchable(protocol: Protocol) -> Searchable[Any, Any]:
    if isinstance(protocol.game, Searchable):
        return protocol.game
    raise InputError(
        f"under {protocol.name} {protocol.game.unlisted}, so the moves cannot be listed",
        hint="pwa gives its agents beliefs, and can be explored and played",
    )
