"""Categories as the values of other libraries.

>>> chain = Category.generated("abc", [("a", "b"), ("b", "c")])
>>> list(to_networkx(chain, hasse=True).edges)
[('a', 'b'), ('b', 'c')]
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .thin import Category, T

if TYPE_CHECKING:
    import networkx


def to_networkx(category: Category[T], *, hasse: bool = False) -> networkx.DiGraph[T]:
    """A graph of the objects and every arrow but the identities, or only the Hasse arrows."""
    import networkx

    graph: networkx.DiGraph[T] = networkx.DiGraph()
    graph.add_nodes_from(category.objects)
    graph.add_edges_from(category.hasse() if hasse else category.arrows())
    return graph


def to_sympy(category: Category[Any], name: str = "C") -> Any:
    """A `sympy.categories.Category`, with one commutative diagram that names every arrow.

    Composites are listed, since `Diagram` does not derive them all.
    """
    from sympy import FiniteSet, categories

    objects = {item: categories.Object(str(item)) for item in category.objects}
    if len(set(objects.values())) < len(objects):
        raise ValueError("two objects print alike, and sympy tells objects apart by name")
    morphisms = [categories.IdentityMorphism(item) for item in objects.values()]
    morphisms += [
        categories.NamedMorphism(objects[a], objects[b], f"{a} → {b}") for a, b in category.arrows()
    ]
    diagrams = [categories.Diagram(morphisms)] if morphisms else []
    return categories.Category(name, FiniteSet(*objects.values()), diagrams)
