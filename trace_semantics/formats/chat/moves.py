"""From a chat's messages to a transcript: who spoke, and which moves the readers find."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...deals.language.moves import DealLanguage
from ...dialogue import Language, Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place, suggestion
from ...syntax.wording import clipped, counted, listing
from .. import cells
from ..amounts import Marks
from ..cells import folded
from ..dlg.reader import MAX_MOVES, too_many_moves
from ..format import Reading, expecting
from ..setup import agents_meant, declared, fields_meant
from . import tags
from .calls import Tools, spoken
from .messages import Call, Chat, Found, Message, public
from .own import found_by

MOST_FAULTS = 5


def transcript(chat: Chat, reading: Reading) -> Transcript:
    turns, results = _turns(chat.messages, reading)
    if len(turns) > MAX_MOVES:  # each is a move at least
        raise too_many_moves(Place(chat.source, turns[MAX_MOVES].line))
    fields = fields_meant(reading, dict(_fields(chat.data, Marks(reading.decimal))))
    fields = _with_models(fields, turns)
    start = declared(reading, list(dict.fromkeys(turn.speaker for turn in turns)), fields)
    with expecting(f"chat {chat.id}", chat.source):
        finder = _Finder(start.protocol.language, reading, turns)
    for position, turn in enumerate(turns):
        try:
            finder.hear(position, turn)
        except InputError as error:
            place = Place(chat.source, turn.line)
            raise InputError(f"message {turn.number}: {error.message}", place, error.hint) from None
    warnings = (*start.warnings, *chat.doubts, *finder.doubts(results), *finder.why_no_offer(chat))
    warnings += tuple(_idle_speakers(chat.messages, turns, reading))
    moves, fields = tuple(finder.moves), {**start.fields, **fields}
    return replace(
        start, moves=moves, id=chat.id, fields=fields, source=chat.source, warnings=warnings
    )


class _Finder:
    """Every reader at work on one chat, and the moves that they have found."""

    def __init__(self, language: Language, reading: Reading, turns: Sequence[Message]) -> None:
        self.language, self.reading = language, reading
        self.patterns = tags.compiled(reading, language)
        self.tools = Tools(language, reading, self.patterns)
        self.own = found_by(reading.reader, turns, language) if reading.reader else {}
        self.moves, self.faults, self.offer_unread = list[Move](), list[str](), False

    def hear(self, position: int, turn: Message) -> None:
        language, reading = self.language, self.reading
        if turn.speaker not in language.agents:
            hint = f"{suggestion(turn.speaker, language.agents)}; --speakers THEIRS=OURS renames"
            raise InputError(f"{turn.speaker} is not an agent", hint=hint)
        text = "" if turn.refusal else turn.text
        tagged = tags.tagged(text, self.patterns, language, Marks(reading.decimal))
        called, words = list[Found](), tidy(turn.text)
        for call in turn.calls if reading.acts or not reading.reader else ():
            whole, within = self.tools.read(call), self._tags_in(call)
            called += [each._replace(to=whole.to) for each in within] or [whole]
            words = tidy(f"{words} {spoken(call)}") if within else words
        for found in merged(tagged, [*called, *self.own.get(position, ())]):
            self.moves.append(
                move_of(len(self.moves) + 1, turn, self._sound(turn, found), words, language)
            )
            words = ""
            self.language = self.tools.language = self.language.after(self.moves[-1])
        if len(self.moves) > MAX_MOVES:
            raise too_many_moves()

    def _tags_in(self, call: Call) -> list[Found]:
        text = spoken(call) if self.tools.speaks(call) else ""
        return tags.tagged(text, self.patterns, self.language, Marks(self.reading.decimal))

    def _sound(self, turn: Message, found: Found) -> Found:
        """An answer to an unread offer must not be taken for an answer to the one before."""
        if self.offer_unread and found.act in ("accept", "reject") and not found.fault:
            found = found._replace(fault="it answers an offer that could not be read")
        if found.act == "propose":
            self.offer_unread = bool(found.fault)
        if found.fault:
            what = clipped(found.span, 80)
            self.faults.append(f"message {turn.number}: {what} is unread, since {found.fault}")
        return found

    def doubts(self, results: Sequence[Message]) -> Iterator[str]:
        yield from self.faults[:MOST_FAULTS]
        if more := len(self.faults[MOST_FAULTS:]):
            yield f"{counted(more, 'more move')} could not be read"
        yield from self.tools.doubts()
        yield from cells.amounts_as_names(self.language, self.moves)
        if hits := [each for each in results if any(tags.matches(each.text, self.patterns))]:
            where = listing((each.number for each in hits), most=4)
            yield (
                f"a pattern matches in the result of a tool, which is skipped (message {where}); "
                f"if an agent speaks there, give --speakers {hits[0].speaker}=AGENT"
            )

    def why_no_offer(self, chat: Chat) -> Iterator[str]:
        deals = self.language.part(DealLanguage)
        if self.reading.prose or any(
            move.act == "propose" if deals else move.act != "say" for move in self.moves
        ):
            return
        offering = [pair for pair in self.patterns if pair[0] == "propose" or not deals]
        if not self.moves:
            why = "no agent speaks"
        elif self.faults:
            why = "what looked like one could not be read"
        elif any(any(tags.matches(message.text, offering)) for message in chat.messages):
            why = "the pattern matches only in private reasoning, a refusal or a tool's result"
        elif self.reading.reader:
            why = "the reader gave none"
        elif offering:
            why = "the pattern matches no message"
        elif absent := self.tools.never_called("propose"):
            why = f"--acts maps {listing(absent)} to propose, and no such tool is called"
        elif any(message.calls for message in chat.messages):
            why = f"no tool is mapped to {'propose' if deals else 'an act'}; give --acts TOOL=ACT"
        else:
            english = "read plain English with --prose, or " * bool(deals)
            why = f"every message is read as talk; {english}find the moves with --pattern ACT=REGEX"
        yield f"no {'offer' if deals else 'move'} was found: {why}"


def _turns(messages: Sequence[Message], reading: Reading) -> tuple[list[Message], list[Message]]:
    """What agents said in public, under their own names; and the results that nobody speaks."""
    given, turns, results = set(map(folded, reading.speakers)), list[Message](), list[Message]()
    for message in messages:
        if message.role != "tool" or folded(message.speaker) in given:
            turns.append(message)
        elif "tool" in given:
            turns.append(message._replace(speaker="tool"))
        else:
            results.append(message)
    meant = agents_meant(reading, {turn.speaker for turn in turns})
    return [t._replace(speaker=meant[t.speaker], text=public(t.text)) for t in turns], results


def _idle_speakers(
    messages: Sequence[Message], turns: Sequence[Message], reading: Reading
) -> Iterator[str]:
    """A name that is absent does no harm if its agent speaks here under another of those given."""
    heard = {folded(message.speaker) for message in messages}
    heard |= {"tool" for message in messages if message.role == "tool"}
    renamed = not heard.isdisjoint(map(folded, reading.speakers))
    speaking = {folded(turn.speaker) for turn in turns if renamed}
    idle = [
        theirs
        for theirs, ours in reading.speakers.items()
        if folded(theirs) not in (*heard, "tool") and folded(ours) not in speaking
    ]
    if idle and turns:
        names = listing(dict.fromkeys(message.speaker for message in messages), most=6)
        yield f"--speakers names {listing(idle)}, but this chat has only {names}"


def _fields(data: Mapping[str, Any], marks: Marks, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, dict) and prefix.count(".") < 5:
            yield from _fields(value, marks, prefix if key == "metadata" else f"{prefix}{key}.")
        elif key and not isinstance(value, list | dict) and (text := cells.datum(value, marks)):
            yield prefix + key, text


def _with_models(fields: Mapping[str, str], turns: Sequence[Message]) -> dict[str, str]:
    """A chat's `model` is its assistant's. A blank keeps it from being charged to the others."""
    models = {f"{turn.speaker}.model": turn.model for turn in reversed(turns) if turn.model}
    assistants = {turn.speaker for turn in turns if turn.role == "assistant"}
    if assistants and (model := fields.get("model")):
        speakers = dict.fromkeys(turn.speaker for turn in turns)
        models = {f"{name}.model": model * (name in assistants) for name in speakers} | models
    return {**fields, **{name: text for name, text in models.items() if name not in fields}}


def merged(tagged: Sequence[Found], others: Sequence[Found]) -> list[Found]:
    """A move that is both tagged and called is made once. A message with none is talk."""
    fuller = {each.act: each for each in others if each.content is not None}
    tagged = [fuller.get(each.act, each) if each.content is None else each for each in tagged]
    said = [(each.act, each.content) for each in tagged]
    bare = {act for act, content in said if content is None}
    new = (
        e
        for e in others
        if (e.act, e.content) not in said and not (e.act in bare and e.act != "propose")
    )
    return [*tagged, *new] or [Found("say")]


def move_of(time: int, turn: Message, found: Found, words: str, language: Language) -> Move:
    act = "say" if found.fault else found.act
    listener, target = (None, found.to) if isinstance(found.to, int) else (found.to, None)
    move = Move(
        time,
        None if act == "end" else turn.speaker,
        act,
        None if found.fault else found.content,
        words or tidy(found.span) * (act == "say"),
        listener,
        target,
        line=turn.line,
        message=turn.number,
        span=found.span,
        unread=bool(found.fault),
    )
    return language.addressed(move)
