"""A person's game at the terminal: a loop over a monitor."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import trace_semantics as api

from ..dialogue import Move
from ..dialogue.legend import by_verdict
from ..guard.lines import completed, is_form, speaker_in
from ..guard.opponent import obstacle
from ..guard.secrets import REVEALING, declarations_seen, stores_seen
from ..render.telling import questions, with_words
from ..syntax import InputError
from ..syntax.wording import counted, listing
from . import keyboard, results, screen
from .screen import say

PAGE, FORMS, RECALLED = 15, 8, 20
_PICK = re.compile(r"([0-9]{1,9})\.?(\s+--.*)?")
_COMMANDS = {
    "moves": "list the legal moves again",
    "more": "list more of them",
    "pass": "let the program move",
    "undo": "take back your last move, and the replies to it",
    "stores": "show what each agent is committed to",
    "history": "show the moves so far",
    "help": "show this",
    "quit": "stop here, with the verdicts",
}


def _few_first(lines: list[str]) -> list[str]:
    """So that `accept` is not lost behind a hundred proposals."""
    kinds = {line: line.partition(": ")[2].partition(" ")[0] for line in lines}
    counts = Counter(kinds.values())
    return sorted(lines, key=lambda line: counts[kinds[line]] > PAGE // 2)


class Sitting:
    def __init__(self, monitor: api.Monitor, player: str, seed: int) -> None:
        self.monitor, self.player, self.seed = monitor, player, seed
        self.others = [agent for agent in monitor.transcript.agents if agent != player]
        self.numbered, self.forms, self.pages = list[str](), list[str](), 0
        self.told, self.standing = list[str](), monitor.outcome.summary
        self.by_hand = dict[str, str]()
        """The games in which people play every side, and why."""
        self.automatic = self.shared = self.over = False

    def run(self, save: Callable[[], None]) -> None:
        """Until the person leaves. The game is saved before each wait for a line."""
        self._open()
        while True:
            save()
            if (text := keyboard.line(f"{self.player}> ")) is None or (
                command := self._command(text)
            ) == "quit":
                break
            try:
                if command:
                    getattr(self, f"_{command}")()
                elif self.over:
                    break
                elif text and not text.startswith("#"):
                    self._move(text)
            except InputError as error:
                screen.error(error)
        if not self.over:
            self._verdicts("Stopped here")

    def _command(self, text: str) -> str | None:
        """An act of the same name comes first, and then the command takes a slash."""
        word = text.lower().removeprefix("/")
        word = {"?": "help", "exit": "quit"}.get(word, word)
        acts = self.monitor.transcript.protocol.language.acts
        return word if word in _COMMANDS and text.lower() not in acts else None

    def _spelt(self, command: str) -> str:
        return command if self._command(command) else f"/{command}"

    def _open(self) -> None:
        transcript = self.monitor.transcript
        say(f"{transcript.id}: you are {self.player}, under {transcript.protocol.name}.")
        say(f"  {line}" for line in declarations_seen(transcript.protocol.language, self.player))
        say(f"Type a move or its number. Commands: {', '.join(map(self._spelt, _COMMANDS))}.")
        self._cast()
        moves = transcript.moves
        say([f"  ({counted(len(moves) - RECALLED, 'earlier move')})"] * (len(moves) > RECALLED))
        self._show(moves[-RECALLED:])
        waits = moves[-1].speaker == self.player if moves else transcript.agents[0] != self.player
        self._go_on(reply=waits or not self.monitor.moves())
        if self.over and len(moves) == self._count():
            say("No move can follow those in the file; remove some to start earlier.")

    def _cast(self) -> None:
        """Say who plays the others. The program never takes over a game that people have begun."""
        games = {game.trace.protocol.name: game for game in self.monitor._position().games}
        for name, game in games.items():
            if why := obstacle(game, self.player):
                self.by_hand.setdefault(name, why)
        played = [name for name in games if name not in self.by_hand]
        reasons = [self.by_hand[name] for name in games if name in self.by_hand]
        self.automatic, self.shared = bool(played), bool(reasons)
        others = listing(self.others, most=6)
        lines = [f"The program plays {others}."]
        if reasons:
            lines = [f"The program plays {others} only in {listing(played)}."] * self.automatic + [
                f"People play {'both' if len(self.others) == 1 else 'all'} sides: {reasons[0]}.",
                f"Start a line with its speaker, as in `{self.others[0]}: …`. "
                f"A line with none is {self.player}'s.",
            ]
        say(lines if lines != self.told else ())
        self.told = lines

    def _move(self, text: str) -> None:
        if pick := _PICK.fullmatch(text):
            if not 1 <= int(pick[1]) <= len(self.numbered):
                hint = f"`{self._spelt('moves')}` lists them"
                raise InputError(f"no move has the number {pick[1]}", hint=hint)
            text = self.numbered[int(pick[1]) - 1] + (pick[2] or "")
        language, count = self.monitor.transcript.protocol.language, self._count()
        speaker = speaker_in(completed(text, language, self.player), language)
        if speaker in self.others and not self.shared:
            raise InputError(f"the program plays {speaker}, and you are {self.player}")
        findings = self.monitor.play(text)
        self._show(self.monitor.transcript.moves[count:])
        faults = (f for f in findings if f.verdict == "fails" and f.check not in REVEALING)
        say(f"    note: {fault.message} [{fault.check}]" for fault in faults)
        self._go_on(reply=speaker == self.player)

    def _count(self) -> int:
        return len(self.monitor.transcript.moves)

    def _go_on(self, *, reply: bool) -> None:
        self._cast()
        count = self._count()
        if reply and self.automatic:
            try:
                self.monitor.reply(seed=self.seed)
            except InputError as error:  # a limit on its work
                say(f"The program cannot move, since {error.message}. Type the others' moves too.")
                self.shared = True
            self._show(self.monitor.transcript.moves[count:])
        own = self.monitor.moves()
        theirs = [
            line for a in self.others if self.shared or not own for line in self.monitor.moves(a)
        ]
        self.over, summary = not (own or theirs), self.monitor.outcome.summary
        if self.over:
            self.numbered, self.forms = [], []
            self._verdicts("The game is over")
            say(f"Press Enter to leave, or type `{self._spelt('undo')}` to try another way.")
            return
        if reply and self.automatic and count == self._count():
            say(f"No move from {listing(self.others, 'or', most=6)}.")
            self.shared |= not own  # or else nobody could go on
        if summary != self.standing and self.monitor.outcome.status != "open":
            say(f"If you quit now: {summary}.")
        self.standing = summary
        spoke = any(move.speaker == self.player for move in self.monitor.transcript.moves[-1:])
        lines = ([*theirs, *own] if spoke else [*own, *theirs]) if self.shared else own
        self.numbered = _few_first([line for line in lines if not is_form(line)])
        self.forms = list(filter(is_form, lines))
        self._moves()

    def _show(self, moves: Iterable[Move]) -> None:
        language = self.monitor.transcript.protocol.language
        say(f"t={move.time}  {with_words(move, language)}" for move in moves)

    def _verdicts(self, lead: str) -> None:
        """On the player's own side, since the others' would give their values away."""
        result = self.monitor.result()
        asks = questions(result.trace.protocol)
        groups = by_verdict(check for check in result.details if check.name not in REVEALING)
        say(["", f"{lead}: {result.outcome}.", f"Verdicts on {self.player}:"])
        for verdict in ("fails", "unknown", "holds"):
            for check in groups.get(verdict, ()):
                say(f"  {verdict:<7}  {check.name}: {asks.get(check.name, '')}")
                say(f"{'':13}{finding.message}" for finding in check.findings[:3])
        say(["  nothing to judge"] * groups.keys().isdisjoint(("fails", "unknown", "holds")))

    # The commands

    def _moves(self) -> None:
        self.pages = 0
        self._more()

    def _more(self) -> None:
        first, forms = self.pages * PAGE, self.forms[self.pages * FORMS :][:FORMS]
        page, self.pages = self.numbered[first : first + PAGE], self.pages + 1
        say(f"{number:>4}  {line}" for number, line in enumerate(page, first + 1))
        say(f"{'or' if self.numbered else 'type':>4}  {line}" for line in forms)
        if left := len(self.numbered[first + PAGE :]) + len(self.forms[self.pages * FORMS :]):
            say(f"      and {left:,} more: type `{self._spelt('more')}`")
        elif not (page or forms):
            say("There are no more moves." if first or self.over else "You have no move; pass.")

    def _pass(self) -> None:
        if not self.automatic:
            raise InputError("people play every side here", hint=f"type `{self.others[0]}: MOVE`")
        self._go_on(reply=True)

    def _undo(self) -> None:
        if not (lines := self.monitor.undo()):
            raise InputError("you have made no move to take back")
        say(f"Took back {line}" for line in reversed(lines))
        self._go_on(reply=False)

    def _stores(self) -> None:
        trace = self.monitor._position().run.trace()
        results.stores(trace, stores_seen(self.monitor.stores(), self.player))

    def _history(self) -> None:
        self._show(self.monitor.transcript.moves)

    def _help(self) -> None:
        language = self.monitor.transcript.protocol.language
        say(["Type a listed move's number, or a line as in a transcript, with or without"])
        say([f"`{self.player}:`. Fill in each … yourself. Words may follow ` -- `."])
        say(["`[2] MOVE` replies to the move at t=2."] * ("target" in language.envelope))
        say(["`-> NAME MOVE` says it to one agent."] * ("listener" in language.envelope))
        say(["`begin PROTOCOL` starts a game within this one, and `resume` returns."])
        say([f"Acts: {', '.join(language.acts)}", ""])
        screen.pairs({self._spelt(name): text for name, text in _COMMANDS.items()})
