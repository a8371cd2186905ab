"""Bilattices, and theories over them.

A `Bilattice` is two orders, each a `Lattice`, and `violations` tests its laws. A `Theory` closes
`Fact`s and `Rule`s over `Term`s. `disagree` and `resolutions` compare two values.

>>> T, F, U, I = Belnap
>>> FOUR.knowledge.join(T, F), FOUR.truth.meet(U, I), FOUR.negate(T), FOUR.conflate(U)
(i, f, f, i)
>>> list(violations(FOUR))
[]
>>> X = Variable("X")
>>> fast_is_unsafe = Rule(Fact(Term("fast", X), T), Fact(Term("safe", X), F))
>>> theory = Theory([Fact(Term("fast", "car"), T), fast_is_unsafe])
>>> theory.value(Term("safe", "car"))
f
>>> disagree(T, F), disagree(I, T), resolutions(T, F)
(True, False, [f])
"""

from .disagreement import disagree, resolutions
from .lattice import Lattice
from .laws import Violation, violations
from .structure import FOUR, Belnap, Bilattice, product
from .terms import Fact, Proposition, Rule, Term, Variable
from .theory import Derivation, EndlessClosure, Theory

__all__ = [
    "FOUR",
    "Belnap",
    "Bilattice",
    "Derivation",
    "EndlessClosure",
    "Fact",
    "Lattice",
    "Proposition",
    "Rule",
    "Term",
    "Theory",
    "Variable",
    "Violation",
    "disagree",
    "product",
    "resolutions",
    "violations",
]
