"""What came of `--require`, as text."""

from collections.abc import Iterable

from ..corpus.gate import Standing
from . import screen


def tell(standings: Iterable[Standing], agent: str | None, *, with_met: bool = False) -> None:
    """What is amiss goes to standard error, so that it is seen beside JSON too."""
    side = "" if agent is None else f" of {agent} (--agent leaves out the collective checks)"
    for standing in standings:
        if not standing.of:
            screen.notice("warning", f"--require {standing}{side}")
        elif standing.short:
            screen.notice("error", f"--require {standing}")
        elif with_met:
            screen.say(f"--require {standing}")
