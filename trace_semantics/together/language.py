"""The words of several games. A move is read by the game in force, or failing that by another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from ..dialogue import Language, Move, Protocol
from ..dialogue.transcript import Embedded
from ..syntax import Declaration, InputError, Scanner, suggestion
from .declarations import declared
from .switches import BEGIN, OUTER, RESUME, SWITCHES, at_switch, game_named

MAX_NESTING = 50

Kind = TypeVar("Kind", bound=Language)
Games = Mapping[str, tuple[Protocol, ...]]
"""The parts of the outermost game, and of each that may be begun."""


def unwrapped(move: Move) -> tuple[str, Move]:
    """The game in whose words a move is, and the move as that game knows it."""
    if type(move.content) is Embedded:
        return move.content.game, move._replace(content=move.content.content)
    return OUTER, move


@dataclass(frozen=True)
class Languages(Language):
    """`begin` holds a game's name. The content of an embedded game's move is `Embedded`."""

    games: Games = field(default_factory=dict)
    spare: tuple[str, ...] = ()
    """The declarations that only embedded games read."""
    embeds: bool = False
    """Whether `begin` and `resume` are acts. Until one is used, a log's own may be so called."""
    begun: tuple[str, ...] = field(default=(), compare=False)
    """While moves are being read, the games yet to be left, the innermost first."""

    @cached_property
    def parts(self) -> tuple[Protocol, ...]:
        return tuple(part for parts in self.games.values() for part in parts)

    def _all(self, words: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(w for part in self.parts for w in getattr(part.language, words)))

    @cached_property
    def acts(self) -> tuple[str, ...]:  # type: ignore[override]
        return (*self._all("acts"), *(SWITCHES if self.embeds else ()))

    @cached_property
    def keywords(self) -> tuple[str, ...]:  # type: ignore[override]
        return self._all("keywords")

    @cached_property
    def later_keywords(self) -> tuple[str, ...]:  # type: ignore[override]
        return self._all("later_keywords")

    @cached_property
    def envelope(self) -> tuple[str, ...]:  # type: ignore[override]
        return self._all("envelope")

    def part(self, kind: type[Kind]) -> Kind | None:
        return next(filter(None, (each.language.part(kind) for each in self.games[OUTER])), None)

    # Declarations

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        games, faults, spare = dict[str, tuple[Protocol, ...]](), dict[int, InputError](), {}
        readers = dict[int, Scanner]()
        for name, parts in self.games.items():
            done = [declared(part, agents, declarations, self.parts, faults) for part in parts]
            games[name] = tuple(part for part, _ in done)
            for n, scanner in (pair for _, read in done for pair in read.items()):
                if readers.setdefault(n, scanner) is scanner and name != OUTER:
                    spare[n] = scanner.text[: scanner.at].strip()
        for n in sorted(faults.keys() - readers.keys()):
            raise faults[n]
        for n, scanner in readers.items():
            declarations[n].scanner.move_to(scanner.at)
        lines = tuple(spare[n] for n in sorted(spare))
        return replace(self, agents=agents, games=games, spare=lines)

    def declarations(self) -> Iterator[str]:
        written = set[str]()
        for part in self.games[OUTER]:
            yield from (lines := [x for x in part.language.declarations() if x not in written])
            written.update(lines)
        yield from self.spare

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterator[str]:
        for language in (part.language for part in self.parts):
            yield from language.agents_named(
                [d for d in declarations if d.keyword in language.keywords]
            )

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        said = list(map(unwrapped, moves))
        return dict.fromkeys(
            doubt
            for name, parts in self.games.items()
            for own in (part.language for part in parts)
            for doubt in own.doubts([m for game, m in said if game == name and m.act in own.acts])
        )

    # Moves

    def after(self, move: Move) -> Self:
        if move.act == RESUME:
            return replace(self, begun=self.begun[1:])
        if move.act != BEGIN:
            return self
        if len(self.begun) >= MAX_NESTING:
            hint = "each begin needs its resume, unless the next game is to be within it"
            raise InputError(f"games may nest at most {MAX_NESTING} deep", hint=hint)
        return replace(self, begun=(move.content, *self.begun))

    @cached_property
    def _readers(self) -> list[tuple[str, Language]]:
        """The game in force, then those suspended, and then the rest."""
        names = dict.fromkeys((*self.begun, OUTER, *self.games))
        return [(name, part.language) for name in names for part in self.games[name]]

    def through(self, act: str, read: Callable[[Language], Any]) -> Any:
        if act in SWITCHES:
            return read(self)
        faults = []
        for name, language in (pair for pair in self._readers if act in pair[1].acts):
            try:
                return _wrapped(name, act, read(language))
            except InputError as error:
                faults.append(error)
        raise faults[0]

    def content(self, act: str, value: Any) -> Any:
        if act in SWITCHES:
            return super().content(act, value)
        return self.through(act, lambda language: language.content(act, value))

    def parse_arguments(self, act: str, scanner: Scanner) -> Any:
        if act in SWITCHES:
            return super().parse_arguments(act, scanner)
        start = scanner.at

        def read(language: Language) -> Any:
            scanner.move_to(start)
            return language.parse_arguments(act, scanner)

        return self.through(act, read)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        if self.embeds and at_switch(scanner):
            return (RESUME, None) if scanner.keyword(RESUME) else (BEGIN, self._begun(scanner))
        word = scanner.peek()
        owners = [pair for pair in self._readers if word in pair[1].acts]
        # An argument starts with its conclusion, which may be any word.
        arguers = [pair for pair in self._readers if "since" in pair[1].acts]
        for name, language in (*owners, *arguers):
            with suppress(InputError):
                act, content = language.parse(ahead := copy(scanner))
                if ahead.done or act == "say" or ahead.peek() == "given":
                    scanner.move_to(ahead.at)
                    return act, _wrapped(name, act, content)
        argues = any(each in scanner.text.lower() for each in (" since", " because"))
        for name, language in owners or arguers * argues:
            act, content = language.parse(scanner)  # for its own account of the fault
            return act, _wrapped(name, act, content)
        raise scanner.expected("an act", suggestion(word, self.acts))

    def grounds(self, act: str, scanner: Scanner) -> tuple[Any, ...]:
        owners = (language for _, language in self._readers if act in language.acts)
        return next(filter(None, (language.grounds(act, scanner) for language in owners)), ())

    def _begun(self, scanner: Scanner) -> str:
        scanner.keyword(BEGIN)
        start, name = scanner.at, game_named(scanner)
        if name == OUTER or name not in self.games:
            hint = "begin takes a protocol's name, which a chat's setup lists under `embeds`"
            raise scanner.error(f"{name} is not a protocol that can be begun here", start, hint)
        return name

    def _speaking(self, name: str, act: str) -> Iterator[Language]:
        if act in ("say", "end"):
            return (language for _, language in self._readers if act in language.acts)
        return (part.language for part in self.games[name] if act in part.language.acts)

    def show(self, move: Move) -> str:
        if move.act in SWITCHES:
            return f"{BEGIN} {move.content}" if move.act == BEGIN else RESUME
        name, own = unwrapped(move)
        return next(self._speaking(name, move.act)).show(own)

    def addressed(self, move: Move) -> Move:
        if move.act in SWITCHES:
            return move
        name, own = unwrapped(move)
        used = {part for part in self.envelope if getattr(move, part) is not None}
        languages = list(self._speaking(name, move.act))
        for language in (each for each in languages if used.issubset(each.envelope)):
            return language.addressed(own)._replace(content=move.content)
        part = min(used.difference(languages[0].envelope))
        raise InputError(f"moves under {languages[0].name} have no {part}")


def _wrapped(name: str, act: str, content: Any) -> Any:
    """Talk and the end of time belong to whichever game is in force."""
    return content if name == OUTER or act in ("say", "end") else Embedded(name, content)
