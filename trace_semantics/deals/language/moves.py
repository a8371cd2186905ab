"""The moves of every deal protocol, from and to text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from ...dialogue import Language, Move
from ...syntax import Declaration, InputError, Scanner
from ...syntax.wording import counted
from ..notation import misfit, parse_offer, show_offer, to_proposal
from ..proposal import Issues, Stamped, Stray, show
from .setup import KEYWORDS, Setup, parse_setup, show_setup
from .statements import ABOUT_ISSUES, parse_limit, parse_preference, to_limit, to_preference

if TYPE_CHECKING:
    from ...syntax.formulas import Formula

_PROSPECTS = re.compile(r"fp|future[-_ ]?prospects?", re.I)


@dataclass(frozen=True)
class DealLanguage(Language):
    """`propose` holds a proposal, `accept` and `reject` one or none, `prefer` (less, more).

    A statement about issues holds a `Priority` or a `Ranking` if it is a `prefer`, else a `Limit`.
    """

    setup: Setup = field(default_factory=Setup)

    acts = ("propose", "accept", "reject", "prefer", "limit", "withdraw", "enter", "say", "end")
    keywords = KEYWORDS
    later_keywords = ("item", "words")

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, setup=parse_setup(agents, declarations))

    def declarations(self) -> Iterable[str]:
        return show_setup(self.setup, self.quoted)

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        """Bare names that count as two proposals, but were probably meant as one."""
        for agent, private in self.setup.privates.items():
            keys = (key for order in private.orders for key in order.no_better.objects)
            for name in dict.fromkeys(key for key in keys if isinstance(key, str)):
                if _PROSPECTS.fullmatch(name) and all(move.content != name for move in moves):
                    yield (
                        f"{show(name)} in {agent}'s order counts as a proposal, not as future "
                        "prospects; rank the deal that is expected, with its time, as in "
                        f"`private {self.quoted(agent)}: no-deal < pizza < curry^9`"
                    )
        if self.setup.issues:  # they catch such slips themselves
            return
        seen: dict[str, str] = {}
        written = (k.proposal if isinstance(k, Stamped) else k for k in _written(self.setup, moves))
        for name in dict.fromkeys(name for name in written if isinstance(name, str)):
            bare = re.sub(r"(?<=\D)[-_ ]+(?=\D)", "", name.casefold())
            if bare == "nodeal" or (name == "ND" and all(m.content != name for m in moves)):
                hint = "for no deal, write no-deal without quotes"
                yield f"{show(name)} counts as a proposal; {hint}"
            elif (other := seen.setdefault(bare, name)) != name:
                yield f"{show(other)} and {show(name)} count as two proposals"

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act, issues = scanner.choice("an act", self.acts[:-1]), self.setup.issues
        if act == "prefer":
            return act, parse_preference(scanner, self.setup)
        if act == "limit":
            return act, parse_limit(scanner, issues)
        if act == "accept" and _at_grounds(scanner):
            return act, None
        if act == "propose" or (act in ("accept", "reject") and not scanner.done):
            return act, parse_offer(scanner, issues)
        return act, None

    def grounds(self, act: str, scanner: Scanner) -> tuple["Formula", ...]:
        if act not in ("propose", "accept") or not scanner.keyword("given"):
            return ()
        return _formulas(scanner)

    def parse_arguments(self, act: str, scanner: Scanner) -> Any:
        if act not in ("propose", "accept", "reject", "prefer", "limit"):
            return None
        scanner.expect(",")
        if act == "prefer":
            return parse_preference(scanner, self.setup, call=True)
        return (parse_limit if act == "limit" else parse_offer)(scanner, self.setup.issues)

    def content(self, act: str, value: Any) -> Any:
        if isinstance(value, str) and (act == "limit" or (act == "prefer" and " over " in value)):
            return super().content(act, value)
        if act == "prefer":
            return to_preference(value, self.setup)
        if act == "limit":
            return to_limit(value, self.setup.issues)
        if act == "propose" and value is None:
            raise InputError("propose needs a proposal")
        if act in ("propose", "accept", "reject") and value is not None:
            return to_proposal(value, self.setup.issues)
        if value is not None:
            raise InputError(f"{act} takes no content")
        return None

    def show(self, move: Move) -> str:
        if isinstance(move.content, ABOUT_ISSUES):
            return f"{move.act} {move.content}"
        if move.act == "prefer":
            return f"prefer {show_offer(move.content[1])} over {show_offer(move.content[0])}"
        text = move.act if move.content is None else f"{move.act} {show_offer(move.content)}"
        return f"{text} given {', '.join(map(str, move.grounds))}" if move.grounds else text


def _formulas(scanner: Scanner) -> tuple["Formula", ...]:
    from ...syntax.formulas import parse_formula

    return tuple(dict.fromkeys(scanner.listed(lambda: parse_formula(scanner))))


def _at_grounds(scanner: Scanner) -> bool:
    """Whether `given` comes next, and is not the name of a proposal."""
    if scanner.peek() != "given":
        return False
    (ahead := copy(scanner)).keyword("given")
    if ahead.peek() != "given":
        return not ahead.done
    with suppress(InputError):
        return bool(_formulas(ahead)) and ahead.done
    return False


def _written(setup: Setup, moves: Sequence[Move]) -> Iterator[object]:
    yield from setup.proposals
    for private in setup.privates.values():
        yield from private.expects
        for order in private.orders:
            yield from (key for chain in order.chains for tier in chain for key in tier)
    for move in moves:
        yield from move.content if move.act == "prefer" else (move.content,)


def strays(issues: Issues, moves: Sequence[Move]) -> Iterator[str]:
    """One warning for all the offers that lie outside the issues."""
    if found := [move for move in moves if type(move.content) is Stray]:
        first = found[0]
        more = f", like {counted(len(found) - 1, 'later move')}" if found[1:] else ""
        yield (
            f"at time {first.time}, {first.speaker}'s {show(first.content)} lies outside the "
            f"declared issues ({misfit(first.content, issues)}){more}; it stands, and is valued "
            "where the formulas allow"
        )
