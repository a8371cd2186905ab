"""Who says a move, to whom, and in reply to what."""

from collections.abc import Sequence
from typing import Any

from ..syntax import InputError, suggestion
from .protocol import Protocol
from .transcript import Move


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


def show_move(move: Move, protocol: Protocol[Any], text: str = "") -> str:
    """A move's envelope and content, without its time or words. `text` replaces the content."""
    derived = " (derived)" if move.derived else ""
    if move.speaker is None:
        return f"{move.act}{derived}:"
    listener = f" -> {protocol.quoted(move.listener)}" if move.listener else ""
    target = f" [{move.target}]" if move.target else ""
    text = text or protocol.show(move)
    return f"{protocol.quoted(move.speaker)}{listener}{target}{derived}: {text}"
