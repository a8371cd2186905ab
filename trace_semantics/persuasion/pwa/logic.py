"""The arguments that a base yields, and how well each stands up.

An argument is a minimal consistent set of premises that entails its conclusion. A counterargument
negates a premise, so it is a conflict of the base with that premise left out.

With a stronger belief against its premise, an argument satisfies only the first attitude:

>>> from trace_semantics.syntax.formulas import atom, implication
>>> p, q = atom("p"), atom("q")
>>> base = Logic({complement(p): 2}).base([p, implication(p, q), complement(p)])
>>> [base.listed(premises) for premises in base.supports(q)]
[(<p>, <p -> q>)]
>>> {attitude: base.allows(attitude, q) for attitude in ASSERTION}
{'confident': True, 'careful': False, 'thoughtful': False}
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from ...argument.grounded import grounded
from ...category.bitsets import members
from ...dialogue.budget import Budget
from ...syntax.formulas import Formula, complement
from .conflicts import MAX_WORK, STEP, Sets, conflicts, too_much_reasoning

DEFAULT_LEVEL = 1

Premises = tuple[Formula, ...]


@dataclass(frozen=True)
class Base:
    """What an agent reasons from. Inside, a set of premises is a bitset of positions."""

    formulas: Premises
    levels: Sequence[int]
    budget: Budget
    _supports: dict[Formula, list[int]] = field(default_factory=dict)

    def listed(self, premises: int) -> Premises:
        return tuple(self.formulas[position] for position in members(premises))

    def strength(self, premises: int) -> float:
        """The level of the weakest premise."""
        return min((self.levels[position] for position in members(premises)), default=inf)

    def supports(self, conclusion: Formula) -> list[int]:
        """The premises of each argument for a conclusion."""
        if conclusion not in self._supports:
            denial, last = complement(conclusion), 1 << len(self.formulas)
            found = conflicts((*self.formulas, denial), self.budget, known=self._conflicts)
            self._supports[conclusion] = sorted(each ^ last for each in found.sets)
        return self._supports[conclusion]

    @cached_property
    def _conflicts(self) -> Sets:
        return conflicts(self.formulas, self.budget)

    @cached_property
    def conflicts(self) -> list[int]:
        return sorted(self._conflicts.sets)

    @cached_property
    def counterarguments(self) -> list[tuple[int, int, float]]:
        """The premises of each, the position that it negates, and its strength."""
        self.budget.spend(STEP * sum(each.bit_count() ** 2 for each in self.conflicts))
        pairs = ((each ^ 1 << at, at) for each in self.conflicts for at in members(each))
        return [(premises, at, self.strength(premises)) for premises, at in pairs]

    @cached_property
    def _strongest_against(self) -> Mapping[int, float]:
        return {at: level for _, at, level in sorted(self.counterarguments, key=lambda c: c[2])}

    @cached_property
    def _doubted(self) -> frozenset[tuple[int, float]]:
        """The premises that an argument of some strength cannot defend.

        Arguments of one strength that share a premise share its defeaters. So the defeats go
        through a pair of nodes, `holds` and `fails`, and are not listed for each two arguments.
        """
        levels = set(self.levels)
        self.budget.spend(STEP * len(levels) * len(self.counterarguments))
        stakes = [(at, level) for at in self._strongest_against for level in levels]

        def defeats() -> Iterator[tuple[object, object]]:
            yield from ((("holds", *stake), ("fails", *stake)) for stake in stakes)
            for premises, at, strength in self.counterarguments:
                yield from ((premises, ("holds", at, x)) for x in levels if x <= strength)
                yield from ((("fails", own, strength), premises) for own in members(premises))

        nodes = [(side, *stake) for stake in stakes for side in ("holds", "fails")]
        labels = grounded([*nodes, *(each[0] for each in self.counterarguments)], defeats())
        return frozenset(stake for stake in stakes if labels["holds", *stake] != "in")

    def unbeaten(self, premises: int) -> bool:
        """Whether no counterargument is strictly stronger."""
        strength, against = self.strength(premises), self._strongest_against
        return all(against.get(at, -inf) <= strength for at in members(premises))

    def acceptable(self, premises: int) -> bool:
        """Whether the argument is in the grounded extension."""
        strength = self.strength(premises)
        return all((at, strength) not in self._doubted for at in members(premises))

    def meets(self, attitude: str, premises: int) -> bool:
        self.budget.spend(STEP * premises.bit_count())
        return ATTITUDES[attitude][0](self, premises)

    def allows(self, attitude: str, formula: Formula) -> bool:
        return any(self.meets(attitude, premises) for premises in self.supports(formula))


ASSERTION = ("confident", "careful", "thoughtful")
ACCEPTANCE = ("credulous", "cautious", "skeptical")
_DEMANDS: tuple[tuple[Callable[[Base, int], bool], str], ...] = (
    (lambda base, premises: True, "argument"),
    (Base.unbeaten, "argument free of stronger counterarguments"),
    (Base.acceptable, "acceptable argument"),
)
ATTITUDES = dict(zip(ASSERTION + ACCEPTANCE, _DEMANDS * 2, strict=True))
"""What each attitude asks of an argument, as a test and in words."""


@dataclass(frozen=True)
class Logic:
    """The reasoning of one dialogue: each base is worked out once, and all share a limit."""

    levels: Mapping[Formula, int]
    budget: Budget = field(default_factory=lambda: Budget(MAX_WORK, too_much_reasoning))
    _bases: dict[Premises, Base] = field(default_factory=dict)

    def base(self, formulas: Iterable[Formula]) -> Base:
        if (key := tuple(dict.fromkeys(formulas))) not in self._bases:
            levels = [self.levels.get(formula, DEFAULT_LEVEL) for formula in key]
            self._bases[key] = Base(key, levels, self.budget)
        return self._bases[key]
