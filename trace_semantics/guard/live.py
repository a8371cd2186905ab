"""A dialogue that is going on: its run, the words in force, and who listens to its prose."""

from collections.abc import Iterable, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from ..dialogue import Check, Move, Transcript
from ..dialogue.envelope import make_move, spoken_after, with_grounds
from ..dialogue.result import checks_under
from ..dialogue.transcript import tidy
from ..formats.cells import issues_of
from ..formats.embedding import admitting
from ..formats.format import Reading
from ..syntax import InputError
from .run import Findings, Plan, Run

if TYPE_CHECKING:
    from .listener import Listener


class Live:
    """With an `agent`, it tells only of that side. With `prose`, it reads each move's words."""

    def __init__(
        self, dialogue: Transcript, plugins: Sequence[Check], agent: str | None, *, prose: bool
    ) -> None:
        self.plugins, self.agent, self.prose = plugins, agent, prose
        self._plugged = {check.name for check in plugins}
        self._start(dialogue)
        self.messages = max((move.message or 0 for move in dialogue.moves), default=0)
        self.listener: Listener | None = None
        if prose or any(move.span or move.unread for move in dialogue.moves):
            self._listen()

    def _start(self, dialogue: Transcript) -> None:
        checks = [
            check
            for check in checks_under(dialogue.protocol, self.plugins)
            if check.name in self._plugged
            or not (check.collective if self.agent else check.conduct)
        ]
        self.run = Run(dialogue, checks, dialogue.moves)
        self.language = spoken_after(dialogue.protocol.language, dialogue.moves)

    @property
    def transcript(self) -> Transcript:
        return replace(self.run.opening, moves=tuple(self.run.moves))

    def twin(self) -> Self:
        """One that goes on by itself. The moves and the protocol never change, so are shared."""
        other = copy(self)
        other.run, other.listener = self.run.again(), deepcopy(self.listener)
        return other

    def admitting(self, games: Iterable[str]) -> Self:
        """The first `begin` of a game brings its checks, so a copy hears the moves again."""
        live, protocol = self, self.run.opening.protocol
        if (wider := admitting(protocol, games)) is not protocol:
            (live := copy(self))._start(replace(self.transcript, protocol=wider))
        return live

    def move(
        self,
        speaker: str | None,
        act: str,
        content: Any,
        to: str | int | None,
        words: str,
        given: str | Sequence[str],
    ) -> Move:
        """The next move, from Python's values."""
        if not isinstance(words, str):
            raise InputError(f"words are text, not {type(words).__name__}")
        move = make_move(self.language, self.run.time + 1, speaker, act, content, to)
        self.language.after(move)  # games may not nest too deep
        move = move if given == () else with_grounds(move, given, self.language)
        return move._replace(words=tidy(f"{move.words}\n{words}")) if words else move

    def hear(self, speaker: str, message: Any, reading: Reading, *, keep: bool) -> Findings:
        from .messages import taken_apart

        words, moves = taken_apart(speaker, message, self.language, reading)
        self._listen()
        talk = Move(0, speaker, "say", words=words, message=self.messages + 1)
        self.messages += keep
        return self._follow(self._plan(talk, moves, keep=keep), keep=keep)

    def make(self, move: Move, *, keep: bool) -> Findings:
        if self.listener is None:
            return self._follow(Plan(self.run, (move,)), keep=keep)
        talk, moves = Move(0, move.speaker, "say"), [move]
        if self.prose and move.speaker and move.words:
            talk = (move if move.act == "say" else talk)._replace(
                words=move.words, message=self.messages + 1
            )
            moves = [] if move.act == "say" else [move._replace(words="")]
            self.messages += keep
        return self._follow(self._plan(talk, moves, keep=keep), keep=keep)

    def before(self, speaker: str, act: str, content: Any) -> tuple[Run, Move]:
        """The run in which a move would be made, and the move as it would be recorded."""
        move = Move(self.run.time + 1, speaker, act, content)
        run, (*firsts, last), _ = self._plan(Move(0, speaker, "say"), [move], keep=False)
        return run.again(*firsts) if firsts else run, last

    def _listen(self) -> None:
        if self.listener is None and issues_of(self.run.opening.protocol.language):
            from .listener import Listener

            self.listener = Listener(self.run)

    def _plan(self, talk: Move, moves: list[Move], *, keep: bool) -> Plan:
        if self.listener is None:
            return Plan.of(self.run, talk, moves)
        return (self.listener if keep else self.listener.fork()).plan(self.run, talk, moves)

    def _follow(self, plan: Plan, *, keep: bool) -> Findings:
        run, findings = plan.run.after(plan.moves, keep=keep)
        self.run, findings = run if keep else self.run, findings + plan.doubts
        self.language = spoken_after(self.language, plan.moves if keep else ())
        if self.agent is None:
            return findings
        return tuple(
            finding
            for finding in findings
            if finding.agent == self.agent
            or (finding.agent is None and finding.check in self._plugged)
        )
