"""What the moves of a discussion say, for its attacks and supports."""

from collections.abc import Iterator

from ...dialogue import Trace
from ...dialogue.said import Said
from ...syntax.formulas import Argument, complement
from ..replies import said_by
from .game import LINKS


def said(trace: Trace) -> Iterator[Said]:
    """To support q is to argue for it, and to attack q is to argue for its complement."""
    for move, _, _, breaches in trace.steps:
        if move.content is None or breaches:
            continue
        text = trace.protocol.language.show(move)
        if move.act == "attack":
            conclusion, premises = move.content
            move = move._replace(content=Argument(complement(conclusion), premises))
        yield said_by(move._replace(act="since") if move.act in LINKS else move, text, move.target)
