"""A theory as a category: its propositions, with an arrow from each to what it gives.

>>> from bilattice import Belnap, Rule, Term
>>> rain, wet = Fact(Term("rain"), Belnap.T), Fact(Term("wet"), Belnap.T)
>>> before = Theory([rain, Rule(rain, wet)])
>>> list(entailments(before).arrows())
[(rain:t, wet:t)]

To learn more is an inclusion, even where it brings a contradiction:

>>> from . import Functor, is_lawful
>>> after = before | [Fact(Term("wet"), Belnap.F)]
>>> is_lawful(Functor.inclusion(entailments(before), entailments(after)))
True
"""

from bilattice import Fact, Proposition, Theory

from .thin import Category


def entailments(theory: Theory) -> Category[Proposition]:
    """A fact gives each weaker one about its term, and the conclusion of each rule that it meets.

    Facts that say nothing hold of every term, so they are left out.
    """
    order = theory.over.knowledge
    informative = [value for value in theory.over.values if value != order.bottom]
    facts = [
        Fact(term, value)
        for term, held in theory.values.items()
        for value in informative
        if order.leq(value, held)
    ]
    objects: dict[Proposition, None] = dict.fromkeys([*facts, *theory.rules])
    arrows: list[tuple[Proposition, Proposition]] = [
        (fact, Fact(fact.term, value))
        for fact in facts
        for value in informative
        if order.leq(value, fact.value)
    ]
    applied = ((each.fact, each.conclusion) for each in theory.applications)
    arrows += ((a, b) for a, b in applied if a in objects and b in objects)
    return Category.generated(objects, arrows)
