"""Checking a dialogue while it goes on, as a guard inside an agent's loop."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from ..deals.language.moves import DealLanguage
from ..dialogue import Check, Move, Outcome, Result, Transcript
from ..dialogue.envelope import make_move, show_move, spoken_after, with_grounds
from ..dialogue.result import CHECKS, checks_under, judge
from ..dialogue.transcript import tidy
from ..formats.cells import issues_of
from ..formats.embedding import admitting, begun_by
from ..formats.options import Options, adjusted, reading
from ..guard.run import Findings, Plan, Run
from ..syntax import InputError
from ..syntax.wording import counted
from .inspect import Agents, stores
from .load import load, loads

if TYPE_CHECKING:
    from ..guard.listener import Listener
    from ..guard.position import Position

_FOR_MESSAGES = ("acts", "pattern", "columns", "decimal")


def _names_a_file(given: object) -> bool:
    return isinstance(given, str) and given.endswith(".dlg") and "\n" not in given


class Monitor:
    """A dialogue in progress, from a transcript, a file or `.dlg` text, with or without moves.

    >>> monitor = Monitor("agents: ann, bob\\nprivate bob: pizza < no-deal")
    >>> _ = monitor.push("ann", "propose", "pizza")
    >>> [f.check for f in monitor.would_break("bob", "accept") if f.verdict == "fails"]
    ['serious', 'rational']

    With `agent`, it takes that side: it reports only that agent's faults, its conduct among them.
    """

    def __init__(
        self,
        dialogue: Transcript | str | PathLike[str],
        *,
        agent: str | None = None,
        checks: Check | Iterable[Check] = (),
        **options: Unpack[Options],
    ) -> None:
        self._reading = replace(reading(options), protocol=None, setup=None, reader=None)
        options = cast(Options, {k: v for k, v in options.items() if k not in _FOR_MESSAGES})
        if isinstance(dialogue, PathLike) or _names_a_file(dialogue):
            dialogue = load(Path(cast(str, dialogue)), **options)
        elif isinstance(dialogue, str):
            dialogue = loads(dialogue, **options)
        elif isinstance(dialogue, Transcript):
            dialogue = adjusted(dialogue, options)
        else:
            message = f"a monitor needs a transcript or .dlg text, not {type(dialogue).__name__}"
            raise InputError(message, hint="read it with load first")
        if not dialogue.agents:
            raise InputError("a monitor must know the agents", hint="declare `agents: ann, bob`")
        self._prose = bool(options.get("prose") or options.get("prose_model"))
        if self._prose:
            from ..prose.moves import NO_OFFER

            lasting = (each for each in dialogue.warnings if not each.startswith(NO_OFFER))
            dialogue = replace(dialogue, warnings=tuple(lasting))  # an offer may yet come
        language, self._own_checks = dialogue.protocol.language, CHECKS.plugged_in(checks)
        self._agent = None if agent is None else make_move(language, 1, agent, "say").speaker
        self._opening, self._replied = dialogue, frozenset[int]()
        self._take_up(dialogue)

    def _take_up(self, dialogue: Transcript) -> None:
        self._start(dialogue)
        self._messages = max((move.message or 0 for move in dialogue.moves), default=0)
        self._listener: Listener | None = None
        if self._prose or any(move.span or move.unread for move in dialogue.moves):
            self._listen()

    def _start(self, dialogue: Transcript) -> None:
        protocol, plugins, agent = dialogue.protocol, self._own_checks, self._agent
        self._checks = checks_under(protocol, plugins, self._agent)
        self._plugins = {check.name for check in plugins}
        live = [
            check
            for check in checks_under(protocol, plugins)
            if check.name in self._plugins or not (check.collective if agent else check.conduct)
        ]
        self._run = Run(dialogue, live, dialogue.moves)
        self._language = spoken_after(protocol.language, dialogue.moves)

    def would_break(
        self,
        speaker: str | None,
        act: str,
        content: Any = None,
        to: str | int | None = None,
        *,
        words: str = "",
        given: str | Sequence[str] = (),
    ) -> Findings:
        """The findings that this move would bring if it came next. Nothing changes."""
        return self._told((speaker, act, content, to, words, given), keep=False)

    def push(
        self,
        speaker: str | None,
        act: str,
        content: Any = None,
        to: str | int | None = None,
        *,
        words: str = "",
        given: str | Sequence[str] = (),
    ) -> Findings:
        """Record a move, legal or not, and return the findings that it brings."""
        return self._told((speaker, act, content, to, words, given), keep=True)

    def would_say(self, speaker: str, message: Any) -> Findings:
        """The findings that this draft would bring if it came next. Nothing changes."""
        return self._hear(speaker, message, keep=False)

    def hear(self, speaker: str, message: Any) -> Findings:
        """Record a message, as text or in any chat shape, and return the findings that it brings.

        Nothing in the message can make it raise: what cannot be read is recorded as unread.
        """
        return self._hear(speaker, message, keep=True)

    def acts(self, speaker: str | None = None) -> list[str]:
        """The acts that an agent, by default the monitor's own, may legally make now."""
        from ..guard.choices import examples

        language, speaker = self._negotiation("acts"), self._agent_named(speaker)

        def legal(act: str, content: Any) -> bool:
            run, move = self._before(Move(self._run.time + 1, speaker, act, content))
            return move.act == act and not run.replay.step(move).breaches

        tried = examples(language, self._run.bargaining()).items()
        return [act for act, contents in tried if any(legal(act, each) for each in contents)]

    def offers(
        self, speaker: str | None = None, *, given: Mapping[str, Any] | None = None
    ) -> list[Any]:
        """The offers on which no check would fail the agent now. `given` fixes some issues.

        One numeric issue comes as a range, `(low, high)`, with both ends included.
        """
        from ..guard.choices import examples, passing

        language, speaker = self._negotiation("offers"), self._agent_named(speaker)
        example = examples(language, self._run.bargaining())["propose"][0]
        run, move = self._before(Move(self._run.time + 1, speaker, "propose", example))

        def faults(offer: Any) -> frozenset[tuple[str, str | None]]:
            found = run.make(move._replace(act="propose", content=offer), keep=False)
            failed = (f for f in found if f.verdict == "fails" and f.agent in (speaker, None))
            return frozenset((finding.check, finding.rule) for finding in failed)

        return passing(language.setup, run.bargaining(), given or {}, faults)

    def tools(self, form: str = "openai") -> list[dict[str, Any]]:
        """A tool for each act, for `openai`, `openai-responses` or `anthropic`."""
        from ..guard.tools import definitions

        return definitions(self._negotiation("tools"), form)

    def moves(self, speaker: str | None = None) -> list[str]:
        """The legal lines, with … for a free choice: an agent's, else its own, else everyone's."""
        named = speaker is not None or self._agent is not None
        agents = [self._agent_named(speaker)] if named else self._language.agents
        position = self._position()
        return [line for agent in agents for line, _ in position.options(agent)]

    def play(self, line: str) -> Findings:
        """Make the move in a line of a transcript, by the monitor's own agent if it names none.

        One that is unreadable or illegal raises `InputError`, which says why, and changes nothing.
        """
        from ..guard.lines import begun_in, completed, move_in, refusal

        line = completed(line, self._language, self._agent)
        monitor = self._admitting(begun_in(line, self._language))
        move = move_in(line, monitor._language, self._run.time)
        if breaches := monitor._run.replay.step(move).breaches:
            raise refusal(breaches, monitor._run.opening.protocol.family.glossary)
        findings = monitor._make(move, keep=True)
        vars(self).update(vars(monitor))
        return findings

    def reply(self, *, seed: int = 0) -> list[str]:
        """Let the program move for the others until it is this side's turn; return their lines."""
        from ..guard.opponent import replies

        lines = []
        for line in replies(self._position, self._agent_named(None), seed):
            before = self._run.time
            self.play(line)
            self._replied |= set(range(before + 1, self._run.time + 1))
            lines.append(line)
        return lines

    def undo(self) -> list[str]:
        """Take back the last move that `reply` did not make, and those since; return their lines.

        The moves that the monitor started with stay.
        """
        moves, opening, language = self._run.moves, self._opening, self._language
        own = (k for k, move in enumerate(moves) if move.time not in self._replied)
        if (last := max(own, default=-1)) < len(opening.moves):
            return []
        protocol = admitting(opening.protocol, begun_by((m.act, m.content) for m in moves[:last]))
        self._take_up(replace(opening, protocol=protocol, moves=tuple(moves[:last])))
        self._replied = frozenset(time for time in self._replied if time <= self._run.time)
        return [show_move(move, language) for move in moves[last:]]

    def _position(self) -> "Position":
        from ..guard.position import Position

        return Position(self._run, self._language)

    def _negotiation(self, wanted: str) -> DealLanguage:
        if deals := (language := self._language).part(DealLanguage):
            return deals
        raise InputError(f"{wanted} are listed for negotiations, and this is under {language.name}")

    def _agent_named(self, name: str | None) -> str:
        if name is None and self._agent is None:
            raise InputError("this monitor takes no side", hint="name the speaker")
        language = self._run.opening.protocol.language
        return str(make_move(language, 1, self._agent if name is None else name, "say").speaker)

    def _told(self, row: tuple[Any, ...], *, keep: bool) -> Findings:
        monitor = self._admitting(begun_by([row[1:3]]))
        findings = monitor._make(monitor._move(*row), keep=keep)
        if keep and monitor is not self:
            vars(self).update(vars(monitor))
        return findings

    def _admitting(self, games: Iterable[str]) -> "Monitor":
        """The first `begin` of a game brings its checks, so a copy hears the moves again."""
        monitor, protocol = self, self._run.opening.protocol
        if (wider := admitting(protocol, games)) is not protocol:
            (monitor := copy(self))._start(replace(self.transcript, protocol=wider))
        return monitor

    def _move(
        self,
        speaker: str | None,
        act: str,
        content: Any,
        to: str | int | None,
        words: str,
        given: str | Sequence[str],
    ) -> Move:
        if not isinstance(words, str):
            raise InputError(f"words are text, not {type(words).__name__}")
        language = self._language
        move = make_move(language, self._run.time + 1, speaker, act, content, to)
        language.after(move)  # games may not nest too deep
        move = move if given == () else with_grounds(move, given, language)
        return move._replace(words=tidy(f"{move.words}\n{words}")) if words else move

    def _listen(self) -> None:
        if self._listener is None and issues_of(self._run.opening.protocol.language):
            from ..guard.listener import Listener

            self._listener = Listener(self._run)

    def _hear(self, speaker: str, message: Any, *, keep: bool) -> Findings:
        from ..guard.messages import taken_apart

        speaker, language = self._agent_named(speaker), self._language
        words, moves = taken_apart(speaker, message, language, self._reading)
        self._listen()
        talk = Move(0, speaker, "say", words=words, message=self._messages + 1)
        self._messages += keep
        return self._follow(self._plan(talk, moves, keep=keep), keep=keep)

    def _make(self, move: Move, *, keep: bool) -> Findings:
        if self._listener is None:
            return self._follow(Plan(self._run, (move,)), keep=keep)
        talk, moves = Move(0, move.speaker, "say"), [move]
        if self._prose and move.speaker and move.words:
            talk = (move if move.act == "say" else talk)._replace(
                words=move.words, message=self._messages + 1
            )
            moves = [] if move.act == "say" else [move._replace(words="")]
            self._messages += keep
        return self._follow(self._plan(talk, moves, keep=keep), keep=keep)

    def _plan(self, talk: Move, moves: list[Move], *, keep: bool) -> Plan:
        if self._listener is None:
            return Plan.of(self._run, talk, moves)
        return (self._listener if keep else self._listener.fork()).plan(self._run, talk, moves)

    def _before(self, move: Move) -> tuple[Run, Move]:
        """The run in which a move would be made, and the move as it would be recorded."""
        run, (*firsts, last), _ = self._plan(Move(0, move.speaker, "say"), [move], keep=False)
        return run.again(*firsts) if firsts else run, last

    def _follow(self, plan: Plan, *, keep: bool) -> Findings:
        run, findings = plan.run.after(plan.moves, keep=keep)
        self._run, findings = run if keep else self._run, findings + plan.doubts
        self._language = spoken_after(self._language, plan.moves if keep else ())
        if self._agent is None:
            return findings
        return tuple(
            finding
            for finding in findings
            if finding.agent == self._agent
            or (finding.agent is None and finding.check in self._plugins)
        )

    @property
    def outcome(self) -> Outcome:
        """How the dialogue stands, were it to stop here."""
        return self._run.replay.game.close(self._run.replay.state, self._run.time)[0]

    @property
    def transcript(self) -> Transcript:
        """The declarations and the moves so far."""
        return replace(self._run.opening, moves=tuple(self._run.moves))

    def stores(self, *, at: float | None = None, agent: Agents = None) -> dict[str, Any]:
        """Each agent's stores at a time, by default now."""
        return stores(self._run.trace(), at=at, agent=agent)

    def result(self) -> Result:
        """Every check on the dialogue so far, as `check` gives it."""
        return judge(self._run.trace(), self._checks, agent=self._agent)

    def _repr_html_(self) -> str:
        from ..render.notebook import in_progress

        return in_progress(self._run.trace(), self._agent, self.moves())

    def __repr__(self) -> str:
        return f"<Monitor: {counted(len(self._run.moves), 'move')}, {self.outcome}>"
