"""Whether the last row of a CSV file is all there, when no line break says so.

Many whole files end that way, so the row is weighed against those above it.
"""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from ..cells import folded

Cells = Sequence[str]

_BARE_ACTS = frozenset({"accept", "reject", "withdraw", "enter", "say", "end"})
_CUT_CHARACTER = re.compile("[\udcc2-\udcf4][\udc80-\udcbf]{0,2}$")


def telling(names: Cells) -> int:
    """The column whose few values tell a row from other text: the act, or else the speaker."""
    return names.index("act" if "act" in names else "speaker")


def known_acts(names: Cells, above: Collection[Cells], mapped: Collection[str]) -> set[str]:
    at = telling(names)
    if "act" not in names:
        return {folded(row[at]) for row in above if row[at:]}
    return {"propose", *_BARE_ACTS, *mapped, *(folded(row[at]) for row in above if row[at:])}


def _opens(cells: Cells, names: Cells, above: Sequence[Cells]) -> bool:
    if "dialogue" not in names:
        return False
    at = names.index("dialogue")
    return all(cells[at] not in row[at : at + 1] for row in above)


def ending(
    cells: Cells, names: Cells, above: Sequence[Cells], acts: Collection[str]
) -> Literal["whole", "doubtful", "torn"]:
    """`names` are the columns'. A doubtful row reads well, but its last cell may be cut short."""
    if len(cells) > len(names):
        return "whole"
    if _CUT_CHARACTER.search(cells[-1]):
        return "torn"
    column, last, row = (
        names[len(cells) - 1],
        folded(cells[-1]),
        dict(zip(names, cells, strict=False)),
    )
    missing, act = names[len(cells) :], folded(row.get("act", ""))
    if "tracesem" in names:  # we write every cell
        return "torn" if missing or (row.get("declarations") and not last) else "whole"
    if {"dialogue", "time", "speaker", "act"}.intersection(missing):
        return "torn"
    reaching = [other for other in above if len(other) >= len(cells)]
    seen = [folded(other[len(cells) - 1]) for other in reaching]
    if "act" not in names and column != "speaker":
        known_whole = not missing and (column == "text" or last in seen)
        return "torn" if "text" in missing else "whole" if known_whole else "doubtful"
    if column in ("act", "speaker"):
        known = acts if column == "act" else seen
        if last not in known and any(name.startswith(last) for name in known):
            return "torn"
    if missing:
        if "act" not in names:
            return "torn" if "text" in missing else "doubtful"
        if any(len(other) < len(names) for other in above):  # typed without the empty cells
            return "doubtful"
        bare = not "".join(cells[names.index("act") + 1 :]).strip()
        return "doubtful" if bare and act in _BARE_ACTS else "torn"
    if column in ("act", "speaker", "text", "comment") or seen[-2:] == [last, last]:
        return "whole"
    if column != "dialogue" and last[-1:].isalpha() and last in seen:  # a word that is known
        return "whole"
    if column != "dialogue" and _opens(cells, names, above):
        return "doubtful"  # other dialogues are no measure of this one
    if column == "time":
        return "torn" if seen and len(last) < min(map(len, seen[-2:])) else "doubtful"
    if len(seen) > 1 and seen[-1] == seen[-2] and seen[-1].startswith(last):  # a constant, cut
        return "torn" if last or act not in _BARE_ACTS else "doubtful"
    if last:
        return "doubtful"
    at = names.index("act")
    alike = [cell for cell, other in zip(seen, reaching, strict=True) if folded(other[at]) == act]
    needed = all(alike) if alike else act == "propose" and not any(cells[at + 1 :])
    return "torn" if column == "dialogue" or (needed and act not in _BARE_ACTS) else "whole"
