"""Who says a move, to whom, and in reply to what."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..syntax import InputError, Scanner, suggestion
from ..syntax.scanner import composed
from .language import Language
from .transcript import Move, tidy


def with_listener(move: Move, agents: Sequence[str], *, needed: bool) -> Move:
    """A listener is another agent. Between two agents, one that is needed may be left out."""
    if move.listener is None and not needed:
        return move
    others = [agent for agent in agents if agent != move.speaker]
    if move.listener in others:
        return move
    if move.listener is not None:
        message = f"the listener, {move.listener}, is not another agent"
        raise InputError(message, hint=suggestion(move.listener, others))
    if len(others) != 1:
        hint = f"write {move.speaker} -> LISTENER: …"
        raise InputError(f"{move.act} needs a listener", hint=hint)
    return move._replace(listener=others[0])


def show_move(move: Move, language: Language, text: str = "") -> str:
    """A move's envelope and content, without its time or words. `text` replaces the content."""
    marks = " (derived)" * move.derived + " (unread)" * move.unread
    if move.speaker is None:
        return f"{move.act}{marks}:"
    listener = f" -> {language.quoted(move.listener)}" if move.listener else ""
    target = f" [{move.target}]" if move.target else ""
    text = text or language.show(move)
    return f"{language.quoted(move.speaker)}{listener}{target}{marks}: {text}"


def spoken_after(language: Language, moves: Iterable[Move]) -> Language:
    """The language in which the move after these is read."""
    for move in moves:
        language = language.after(move)
    return language


def make_move(
    language: Language, time: int, speaker: str | None, act: str, value: Any = None, to: Any = None
) -> Move:
    """A move from Python values. The value of `say` or `end` is its words.

    `to` is the listener's name, or the time of the move that this one replies to.
    """
    if (act := str(act).lower()) not in language.acts:
        raise InputError(f"{act} is not an act", hint=suggestion(act, language.acts))
    speaker, to = (composed(x, language.agents) if isinstance(x, str) else x for x in (speaker, to))
    if act != "end" and speaker not in language.agents:
        raise InputError(
            f"{speaker} is not an agent", hint=suggestion(str(speaker), language.agents)
        )
    part = "target" if isinstance(to, int) else "listener"
    if to is not None and part not in language.envelope:
        raise InputError(f"moves under {language.name} have no {part}")
    if part == "target" and (to is True or not 1 <= to < time):
        raise InputError(f"a reply at time {time} needs an earlier time, and {to} is none")
    if act in ("say", "end"):
        move = Move(time, speaker if act == "say" else None, act, None, tidy(str(value or "")))
    else:
        move = Move(time, speaker, act, language.content(act, value))
    return language.addressed(move if to is None else move._replace(**{part: to}))


def with_grounds(move: Move, given: str | Sequence[str], language: Language) -> Move:
    """The move, resting on some formulas: a list of texts, or one text with commas."""
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise InputError('given is a text or a list of texts, such as "dry, ~noisy"')
    grounds = [*move.grounds]
    for scanner in (Scanner(f"given {text}") for text in texts):
        if not (found := language.grounds(move.act, scanner)):
            raise InputError(f"under {language.name}, {move.act} takes no grounds")
        if scanner.at < len(scanner.text):
            raise scanner.expected("the end of the grounds", 'a sentence takes "quotes"')
        grounds += found
    return move._replace(grounds=tuple(dict.fromkeys(grounds))) if grounds else move
