"""Each declaration goes to every game that has its keyword.

Games may share a keyword and not its form, as with `believes`. Such a line goes to those that can
read it, and is at fault only if none can.
"""

from collections.abc import Iterable, Sequence
from copy import copy

from ..dialogue import Protocol
from ..syntax import Declaration, InputError, Scanner

Read = dict[int, Scanner]
"""By a declaration's position, a scanner that has read it."""


def scanned(lines: Iterable[str]) -> list[Declaration]:
    """Lines that a language wrote, ready to be read again."""
    scanners = (Scanner(text, line=number) for number, text in enumerate(lines, 1))
    return [Declaration(scanner.keyword(scanner.peek()) or "", scanner) for scanner in scanners]


def declared(
    part: Protocol,
    agents: tuple[str, ...],
    declarations: Sequence[Declaration],
    everyone: Sequence[Protocol],
    faults: dict[int, InputError],
) -> tuple[Protocol, Read]:
    """A part with its own declarations. Why it passed over any that it shares goes in `faults`."""
    others = (each.language for each in everyone if type(each.language) is not type(part.language))
    shared = {keyword for language in others for keyword in language.keywords}
    own = {n: d for n, d in enumerate(declarations) if d.keyword in part.language.keywords}
    while True:
        fresh = {n: Declaration(keyword, copy(scanner)) for n, (keyword, scanner) in own.items()}
        optional = {n: scanner for n, (keyword, scanner) in fresh.items() if keyword in shared}
        try:
            ready = part.declare(agents, list(fresh.values()))
        except InputError as error:
            unfit = {n: error for n, each in optional.items() if each.line == error.place.line}
            if not unfit:
                raise
        else:
            what = "the end of the declaration"
            unfit = {n: each.expected(what) for n, each in optional.items() if not each.done}
            if not unfit:
                return ready, {n: scanner for n, (_, scanner) in fresh.items()}
        for n, fault in unfit.items():
            faults.setdefault(n, fault)
            del own[n]
