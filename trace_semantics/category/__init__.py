"""Finite categories and functors, with law checks that return witnesses.

`thin` has a `Category` as rows of `bitsets`, and `tabulated` one given by its table. `functor`
maps between them, and `natural` between functors. `laws` tests all these, quickly by an `ascent`
where they hold. `constructions` builds more, `isomorphisms` matches two up, `entailment` makes one
of a theory, and `export` gives a graph.

A category has an identity for each object and a composite for each path:

>>> chain = Category.generated("abc", [("a", "b"), ("b", "c")])
>>> ("a", "a") in chain, ("a", "c") in chain
(True, True)
>>> list(violations(chain))
[]

A supplied category is taken as it is, so it can break the laws:

>>> broken = Category.of("abc", [("a", "b"), ("b", "c"), *zip("abc", "abc")])
>>> print(next(violations(broken)))
composition: a → b and b → c have no composite a → c

A functor sends arrows to arrows:

>>> print(next(violations(Functor.inclusion(chain, Category.generated("abc", [("a", "b")])))))
functor: b → c has no image b → c
"""

from typing import TYPE_CHECKING

from .._lazy import imported
from .functor import Functor
from .laws import Violation, is_lawful, two_way_arrows, violations
from .thin import Category

if TYPE_CHECKING:
    from .constructions import join, meet, opposite, product, subcategory
    from .export import to_networkx, to_sympy
    from .isomorphisms import Isomorphism, isomorphism
    from .natural import NaturalTransformation
    from .tabulated import TabulatedCategory

__all__ = [
    "Category",
    "Functor",
    "Isomorphism",
    "NaturalTransformation",
    "TabulatedCategory",
    "Violation",
    "is_lawful",
    "isomorphism",
    "join",
    "meet",
    "opposite",
    "product",
    "subcategory",
    "to_networkx",
    "to_sympy",
    "two_way_arrows",
    "violations",
]

# Checking a dialogue needs none of these, so each is imported at its first use.
_HOMES = {
    "constructions": "join meet opposite product subcategory",
    "export": "to_networkx to_sympy",
    "isomorphisms": "Isomorphism isomorphism",
    "natural": "NaturalTransformation",
    "tabulated": "TabulatedCategory",
}

if not TYPE_CHECKING:  # or a misspelt name would pass a type checker

    def __getattr__(name: str) -> object:
        return imported(name, _HOMES, globals())


def __dir__() -> list[str]:
    return __all__
