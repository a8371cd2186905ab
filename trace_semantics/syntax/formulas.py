"""The topic language: propositional formulas, defeasible rules, and priorities between rules.

From the tightest binding to the loosest: `>`, `~`, `&`, `|`, then `->` and `=>`, which group to
the right.

>>> print(parse_formula(Scanner("¬a ∧ (b or c) → d")))
~a & (b | c) -> d
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .scanner import Scanner, quote

LOCUTIONS = ("claim", "why", "since", "concede", "retract", "question", "resolve", "say")
_RESERVED = frozenset({*LOCUTIONS, "not", "and", "or"})
_BINDING = {"=>": 0, "->": 0, "|": 1, "&": 2, "~": 3, ">": 4, "": 5}
_SIGNS = {"~": "¬", "&": "∧", "|": "∨", "->": "→", "=>": "⇒"}
_SIGN = re.compile(r'"(?:\\.|[^"\\])*"|[~&|]|[-=]>')


class Formula(NamedTuple):
    """An atom has a `name` and no connective. A rule, `=>`, may have a name too."""

    connective: str
    parts: tuple[Formula, ...] = ()
    name: str = ""

    def __str__(self) -> str:
        sign, parts, name = self
        if not sign:
            return quote(name, _RESERVED)
        loosest = _BINDING[sign] + (sign != "~")
        texts = [f"({p})" if _BINDING[p.connective] < loosest else str(p) for p in parts]
        if sign == "~":
            return f"~{texts[0]}"
        return f" {sign}{f'[{atom(name)}]' if name else ''} ".join(texts)

    def __repr__(self) -> str:
        return f"<{self}>"


class Argument(NamedTuple):
    """`conclusion since premises`."""

    conclusion: Formula
    premises: tuple[Formula, ...]

    def __str__(self) -> str:
        return f"{self.conclusion} since {', '.join(map(str, self.premises))}"


def atom(name: str) -> Formula:
    return Formula("", (), name)


def complement(formula: Formula) -> Formula:
    """¬φ for φ, and φ for ¬φ."""
    return formula.parts[0] if formula.connective == "~" else Formula("~", (formula,))


def plain(formula: Formula) -> Formula:
    """Without double negations in front."""
    while formula.connective == "~" and formula.parts[0].connective == "~":
        formula = formula.parts[0].parts[0]
    return formula


def conjunction(parts: Sequence[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Formula("&", tuple(parts))


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if formula.connective == "&" else (formula,)


def implication(antecedent: Formula, consequent: Formula) -> Formula:
    return Formula("->", (antecedent, consequent))


def typeset(text: str) -> str:
    """With the signs of logic. A name in quotes stays as it is.

    >>> typeset('~a & "R&D" -> b | c')
    '¬a ∧ "R&D" → b ∨ c'
    """
    return _SIGN.sub(lambda match: _SIGNS.get(match[0], match[0]), text)


def parse_formula(scanner: Scanner, *, rules: bool = False) -> Formula:
    """Defeasible rules and priorities are read only if the system has `rules`."""

    def only_with_rules(start: int, what: str) -> None:
        if not rules:
            hint = "write -> for an implication, or use prakken-2005"
            raise scanner.error(f"this protocol has no {what}", start, hint)

    def name() -> str:
        if (word := scanner.peek()) in _RESERVED:
            raise scanner.expected("a formula", f'as a name, it takes quotes: "{word}"')
        if scanner.text.startswith(("!", "-"), scanner.at) and not scanner.done:
            raise scanner.expected("a formula", "a negation is ~a, or not a")
        return scanner.name("a formula")

    def simple() -> Formula:
        if scanner.take("~") or scanner.keyword("not"):
            with scanner.nested():
                return Formula("~", (simple(),))
        if scanner.take("("):
            with scanner.nested():
                inner = conditional()
            scanner.expect(")")
            return inner
        first, start = atom(name()), scanner.at
        if not scanner.take(">"):
            return first
        only_with_rules(start, "priorities")
        return Formula(">", (first, atom(name())))

    def joined(sign: str, word: str, part: Callable[[], Formula]) -> Formula:
        parts = [part()]
        while scanner.take(sign) or scanner.keyword(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else Formula(sign, tuple(parts))

    def conditional() -> Formula:
        left, start = joined("|", "or", lambda: joined("&", "and", simple)), scanner.at
        sign, label = next((s for s in ("->", "=>") if scanner.take(s)), ""), ""
        if not sign:
            return left
        if sign == "=>":
            only_with_rules(start, "defeasible rules")
            if scanner.take("["):
                label = name()
                scanner.expect("]")
        with scanner.nested():
            return Formula(sign, (left, conditional()), label)

    return conditional()
