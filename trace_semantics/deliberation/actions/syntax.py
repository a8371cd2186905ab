"""Reading and writing moves."""

from ...dialogue import Move
from ...syntax import Scanner, suggestion
from .clauses import Clause, parse_clause
from .rules import PLAIN_ACTS, Said

ACTS = (*PLAIN_ACTS, "since", "concede-since", "say")


def _reason(scanner: Scanner) -> Clause:
    if not scanner.take("("):
        return parse_clause(scanner, rules=False)
    clause = parse_clause(scanner)
    scanner.expect(")")
    return clause


def parse_move(scanner: Scanner) -> tuple[str, Said | None]:
    """`ACT LITERAL`, `LITERAL since REASONS`, or `concede LITERAL since LITERALS`."""
    start, word = scanner.at, scanner.peek()
    act = scanner.keyword(*PLAIN_ACTS, "concede-since", "say")
    if act == "say":
        return act, None
    literal = parse_clause(scanner, rules=False)
    if not scanner.keyword("since"):
        if act not in PLAIN_ACTS:
            hint = "" if act else suggestion(word, ACTS)
            raise scanner.error("expected an act, or CONCLUSION since REASONS", start, hint)
        return act, Said(literal)
    if act is None:
        reasons = scanner.listed(lambda: _reason(scanner))
    elif act.startswith("concede"):
        reasons = scanner.listed(lambda: parse_clause(scanner, rules=False))
    else:
        hint = f"first {act} it, then write {literal} since …"
        raise scanner.error(f"{act} takes no reasons", start, hint)
    return "concede-since" if act else "since", Said(literal, tuple(dict.fromkeys(reasons)))


def show_said(move: Move) -> str:
    if move.content is None:
        return move.act
    literal, reasons = move.content
    if not reasons:
        return f"{move.act} {literal}"
    given = ", ".join(f"({reason})" if reason.body else str(reason) for reason in reasons)
    # In quotes, a property that is named like an act cannot be taken for one.
    written, name = str(literal), literal.head.name
    if move.act == "since" and name.lower() in ACTS and written.startswith(name):
        written = f'"{name}"{written.removeprefix(name)}'
    return f"{'' if move.act == 'since' else 'concede '}{written} since {given}"
