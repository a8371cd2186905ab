"""Checking a dialogue while it goes on, as a guard inside an agent's loop."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

from ..dialogue import Check, Outcome, Result, Transcript
from ..dialogue.envelope import make_move, show_move
from ..dialogue.result import CHECKS, checks_under, judge
from ..formats.embedding import admitting, begun_by
from ..formats.options import Options, adjusted, reading
from ..guard.live import Live
from ..guard.run import Findings
from ..syntax import InputError
from ..syntax.wording import counted
from .inspect import Agents, stores
from .load import load, loads

if TYPE_CHECKING:
    from ..guard.position import Position

_FOR_MESSAGES = ("acts", "pattern", "columns", "decimal")


def _opened(dialogue: Transcript | str | PathLike[str], options: Options) -> Transcript:
    options = cast(Options, {k: v for k, v in options.items() if k not in _FOR_MESSAGES})
    if isinstance(dialogue, str) and (not dialogue.endswith(".dlg") or "\n" in dialogue):
        return loads(dialogue, **options)
    if isinstance(dialogue, str | PathLike):
        return load(Path(dialogue), **options)
    if isinstance(dialogue, Transcript):
        return adjusted(dialogue, options)
    message = f"a monitor needs a transcript or .dlg text, not {type(dialogue).__name__}"
    raise InputError(message, hint="read it with load first")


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
        dialogue = _opened(dialogue, options)
        if not dialogue.agents:
            raise InputError("a monitor must know the agents", hint="declare `agents: ann, bob`")
        if prose := bool(options.get("prose") or options.get("prose_model")):
            from ..prose.moves import NO_OFFER

            lasting = (each for each in dialogue.warnings if not each.startswith(NO_OFFER))
            dialogue = replace(dialogue, warnings=tuple(lasting))  # an offer may yet come
        language, plugins = dialogue.protocol.language, CHECKS.plugged_in(checks)
        self._agent = None if agent is None else make_move(language, 1, agent, "say").speaker
        self._opening, self._replied = dialogue, frozenset[int]()
        self._live = Live(dialogue, plugins, self._agent, prose=prose)

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _live=self._live.twin())
        return other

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
        return self._live.hear(self._agent_named(speaker), message, self._reading, keep=False)

    def hear(self, speaker: str, message: Any) -> Findings:
        """Record a message, as text or in any chat shape, and return the findings that it brings.

        Nothing in the message can make it raise: what cannot be read is recorded as unread.
        """
        return self._live.hear(self._agent_named(speaker), message, self._reading, keep=True)

    def acts(self, speaker: str | None = None) -> list[str]:
        """The acts that an agent, by default the monitor's own, may legally make now."""
        from ..guard.options import acts

        return acts(self._live, self._agent_named(speaker))

    def offers(
        self, speaker: str | None = None, *, given: Mapping[str, Any] | None = None
    ) -> list[Any]:
        """The offers on which no check would fail the agent now. `given` fixes some issues.

        One numeric issue comes as a range, `(low, high)`, with both ends included.
        """
        from ..guard.options import negotiation, offers

        language = negotiation(self._live.language, "offers")
        return offers(self._live, language, self._agent_named(speaker), given or {})

    def tools(self, form: str = "openai") -> list[dict[str, Any]]:
        """A tool for each act, for `openai`, `openai-responses` or `anthropic`."""
        from ..guard.options import negotiation
        from ..guard.tools import definitions

        return definitions(negotiation(self._live.language, "tools"), form)

    def moves(self, speaker: str | None = None) -> list[str]:
        """The legal lines, with … for a free choice: an agent's, else its own, else everyone's."""
        named = speaker is not None or self._agent is not None
        agents = [self._agent_named(speaker)] if named else self._live.language.agents
        position = self._position()
        return [line for agent in agents for line, _ in position.options(agent)]

    def play(self, line: str) -> Findings:
        """Make the move in a line of a transcript, by the monitor's own agent if it names none.

        One that is unreadable or illegal raises `InputError`, which says why, and changes nothing.
        """
        from ..guard.lines import begun_in, completed, move_in, own_breaches, refusal

        line = completed(line, self._live.language, self._agent)
        live = self._live.admitting(begun_in(line, self._live.language))
        move = move_in(line, live.language, live.run.time)
        if breaches := own_breaches(live.run.replay.step(move)):
            raise refusal(breaches, live.run.opening.protocol.family.glossary)
        findings, self._live = live.make(move, keep=True), live
        return findings

    def reply(self, *, seed: int = 0) -> list[str]:
        """Let the program move for the others until it is this side's turn; return their lines."""
        from ..guard.opponent import replies

        lines = []
        for line in replies(self._position, self._agent_named(None), seed):
            before = self._live.run.time
            self.play(line)
            self._replied |= set(range(before + 1, self._live.run.time + 1))
            lines.append(line)
        return lines

    def undo(self) -> list[str]:
        """Take back the last move that `reply` did not make, and those since; return their lines.

        The moves that the monitor started with stay.
        """
        moves, opening, language = self._live.run.moves, self._opening, self._live.language
        own = (k for k, move in enumerate(moves) if move.time not in self._replied)
        if (last := max(own, default=-1)) < len(opening.moves):
            return []
        protocol = admitting(opening.protocol, begun_by((m.act, m.content) for m in moves[:last]))
        dialogue = replace(opening, protocol=protocol, moves=tuple(moves[:last]))
        self._live = Live(dialogue, self._live.plugins, self._agent, prose=self._live.prose)
        self._replied = frozenset(time for time in self._replied if time <= self._live.run.time)
        return [show_move(move, language) for move in moves[last:]]

    def _position(self) -> "Position":
        from ..guard.position import Position

        return Position(self._live.run, self._live.language)

    def _agent_named(self, name: str | None) -> str:
        if name is None and self._agent is None:
            raise InputError("this monitor takes no side", hint="name the speaker")
        language = self._live.run.opening.protocol.language
        return str(make_move(language, 1, self._agent if name is None else name, "say").speaker)

    def _told(self, row: tuple[Any, ...], *, keep: bool) -> Findings:
        live = self._live.admitting(begun_by([row[1:3]]))
        findings = live.make(live.move(*row), keep=keep)
        self._live = live if keep else self._live
        return findings

    @property
    def outcome(self) -> Outcome:
        """How the dialogue stands, were it to stop here."""
        run = self._live.run
        return run.replay.game.close(run.replay.state, run.time)[0]

    @property
    def transcript(self) -> Transcript:
        """The declarations and the moves so far."""
        return self._live.transcript

    def stores(self, *, at: float | None = None, agent: Agents = None) -> dict[str, Any]:
        """Each agent's stores at a time, by default now."""
        return stores(self._live.run.trace(), at=at, agent=agent)

    def result(self) -> Result:
        """Every check on the dialogue so far, as `check` gives it."""
        trace = self._live.run.trace()
        checks = checks_under(trace.protocol, self._live.plugins, self._agent)
        return judge(trace, checks, agent=self._agent)

    def _repr_html_(self) -> str:
        from ..render.notebook import in_progress

        return in_progress(self._live.run.trace(), self._agent, self.moves())

    def __repr__(self) -> str:
        return f"<Monitor: {counted(len(self._live.run.moves), 'move')}, {self.outcome}>"
