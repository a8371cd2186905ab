"""Acceptances, rejections and walking away."""

from collections.abc import Sequence

from .phrases import phrases
from .said import Said, Talk, Turn
from .sentences import Sentence


def answered(
    turn: Turn, sentences: Sequence[Sentence], talk: Talk, offer: Said | None
) -> list[Said]:
    """All that a message does but its statements, given the offer that it seems to make."""
    if offer:
        return [offer]
    cues = [
        (m.label, s.span(m.start, m.end))
        for s in sentences
        if not s.asks
        for m in phrases("answers").find(s.words)
    ]
    for act in "withdraw", "reject", "accept":
        for label, span in cues:
            if label == act:
                return [Said(act, span)]
    return []
