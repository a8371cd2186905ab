"""Statements about issues, which need no proposal: what they hold, and how they are written."""

from typing import Any, NamedTuple

from ...dialogue import Move
from ...syntax import InputError, Scanner, quote, suggestion
from ...syntax.numbers import Number, numeral
from ...syntax.scanner import composed
from ..notation import parse_offer, to_proposal, to_value
from ..proposal import RESERVED, Domain, Issues, Proposal, Range, Stray, Terms, Value, show_issue
from .setup import Setup

_SIGNS = {"<=": "<=", ">=": ">=", "≤": "<=", "≥": ">="}
_LIMIT = "write: limit price <= 50, or limit price >= 40"


class Priority(NamedTuple):
    """The speaker would give a unit of the item `less` for one of the item `more`."""

    less: str
    more: str

    def __str__(self) -> str:
        return f"{quote(self.more, RESERVED)} over {quote(self.less, RESERVED)}"


class Ranking(NamedTuple):
    """All else equal, the speaker prefers one value of an issue to another."""

    issue: str
    less: Value
    more: Value

    def __str__(self) -> str:
        more, less = (show_issue(self.issue, value) for value in (self.more, self.less))
        return f"{{{more}}} over {{{less}}}"


class Limit(NamedTuple):
    """The speaker prefers no deal to any outcome that does not keep to this."""

    issue: str
    sign: str
    bound: Number

    def __str__(self) -> str:
        return f"{quote(self.issue)} {self.sign} {numeral(self.bound)}"

    def excludes(self, value: Value | None) -> bool:
        if value is None or isinstance(value, str):  # as a stray offer's may be
            return False
        return value > self.bound if self.sign == "<=" else value < self.bound

    def crossed_by(self, proposal: Proposal) -> bool:
        return isinstance(proposal, Terms) and self.excludes(proposal.values.get(self.issue))


Preference = Priority | Ranking
ABOUT_ISSUES = (Priority, Ranking, Limit)


def ranks_proposals(move: Move) -> bool:
    """Whether this is the paper's `prefer`, of one whole proposal over another."""
    return move.act == "prefer" and type(move.content) not in ABOUT_ISSUES


def parse_preference(scanner: Scanner, setup: Setup, *, call: bool = False) -> Any:
    """Read `MORE over LESS`, or in the paper's notation `LESS, MORE`."""
    start, first = scanner.at, _parse_side(scanner, setup)
    if call:
        scanner.expect(",")
    elif not scanner.keyword("over"):
        raise scanner.expected("'over'", "write: prefer THIS over THAT")
    second = _parse_side(scanner, setup)
    try:
        return _preference(*((first, second) if call else (second, first)), setup)
    except InputError as error:
        raise scanner.error(error.message, start, error.hint) from None


def _parse_side(scanner: Scanner, setup: Setup) -> Proposal:
    if len(setup.issues) > 1 and setup.items and (scanner.peek() or scanner.at_quote()):
        return scanner.among("an item", setup.items)
    return parse_offer(scanner, setup.issues, whole=False)


def to_preference(value: Any, setup: Setup) -> Any:
    """The content of a `prefer`, from a pair of proposals, of items, or of `{issue: value}`."""
    if isinstance(value, Ranking):
        value = {value.issue: value.less}, {value.issue: value.more}
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError("prefer takes a pair: the less preferred, then the more")
    return _preference(_to_side(value[0], setup), _to_side(value[1], setup), setup)


def _to_side(value: Any, setup: Setup) -> Proposal:
    if len(setup.issues) > 1 and setup.items and isinstance(value, str):
        if (name := composed(value, setup.items)) not in setup.items:
            raise InputError(f"{quote(name)} is not an item", hint=suggestion(name, setup.items))
        return name
    return to_proposal(value, setup.issues, whole=False)


def _is_whole(side: Proposal, issues: Issues) -> bool:
    if len(issues) < 2 or type(side) is Stray:
        return True
    return isinstance(side, Terms) and len(side) == len(issues)


def _preference(
    less: Proposal, more: Proposal, setup: Setup
) -> Preference | tuple[Proposal, Proposal]:
    issues = setup.issues
    if _is_whole(less, issues) and _is_whole(more, issues):
        return less, more
    if isinstance(less, str) and isinstance(more, str):
        return Priority(less, more)
    if isinstance(less, str) or isinstance(more, str):
        raise InputError("an item can be ranked only against another item")
    issue, *others = {**more.values, **less.values}
    if others or Stray in (type(less), type(more)):
        short = less if _is_whole(more, issues) else more
        missing = next(name for name in issues if name not in short.values)
        hint = "prefer takes two whole proposals, or two values of one issue"
        raise InputError(f"this proposal gives no value for {quote(missing)}", hint=hint)
    if issue in setup.items:
        hint = "rank two items, as in: prefer water over food"
        raise InputError(f"{quote(issue)} is an item, and its counts are not ranked", hint=hint)
    return Ranking(issue, less[issue], more[issue])


def _is_numeric(domain: Domain) -> bool:
    return isinstance(domain, Range) or not any(isinstance(value, str) for value in domain)


def _limit(issue: object, sign: object, bound: object, issues: Issues) -> Limit:
    """A limit from its parts. The bound need not be one of the issue's values."""
    if (name := composed(str(issue), issues)) not in issues:
        hint = suggestion(name, issues) if issues else f"declare it: issue {quote(name)}: 0..100"
        raise InputError(f"{quote(name)} is not an issue", hint=hint)
    if not _is_numeric(issues[name]):
        raise InputError(f"{quote(name)} has values that are not numbers, so it takes no limit")
    if not isinstance(sign, str) or sign not in _SIGNS:
        raise InputError(f"{sign!r:.60} is neither <= nor >=", hint=_LIMIT)
    if isinstance(number := to_value(bound), str):
        raise InputError(f"{bound!r:.60} is not a number", hint=_LIMIT)
    return Limit(name, _SIGNS[sign], number)


def to_limit(value: Any, issues: Issues) -> Limit:
    if not isinstance(value, tuple | list) or len(value) != 3:
        raise InputError('limit takes an issue, a sign and a number, as in ("price", "<=", 50)')
    return _limit(value[0], value[1], value[2], issues)


def parse_limit(scanner: Scanner, issues: Issues) -> Limit:
    start = scanner.at
    if scanner.done or not (scanner.peek() or scanner.at_quote()):
        raise scanner.expected("an issue", _LIMIT)
    issue = scanner.name()
    if (sign := next(filter(scanner.take, _SIGNS), None)) is None:
        raise scanner.expected("'<=' or '>='", _LIMIT)
    bound = scanner.number()
    try:
        return _limit(issue, sign, bound, issues)
    except InputError as error:
        raise scanner.error(error.message, start, error.hint) from None
