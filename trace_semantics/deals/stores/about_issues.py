"""What an agent has said about issues, as a small order: items, values, and limits below ND."""

from collections.abc import Iterable
from typing import NamedTuple

from ...category import Category
from ...dialogue import Step
from ...syntax import quote
from ...syntax.numbers import numeral
from ..games.general import General
from ..language.statements import ABOUT_ISSUES, Limit
from ..proposal import ND, Distinguished, show
from .issue_order import Node, Said, side
from .limits import Held, Limits
from .order import StatedOrder

Point = Node | Limit | Distinguished
"""A limit stands for the outcomes beyond it."""


class Link(NamedTuple):
    less: Point
    more: Point
    time: int
    derived: bool
    rule: str

    def __str__(self) -> str:
        return f"{name(self.less)} → {name(self.more)}"


def name(point: Point) -> str:
    if isinstance(point, Limit):
        beyond = ">" if point.sign == "<=" else "<"
        return f"{quote(point.issue)} {beyond} {numeral(point.bound)}"
    return point.name if isinstance(point, Distinguished) else show(side(point))


def link(stated: Said | Held) -> Link:
    if isinstance(stated, Held):
        return Link(stated.limit, ND, stated.time, stated.derived, "limit")
    return Link(*stated.ends, stated.time, stated.derived, stated.content.rule)


class Stance:
    """All that one agent has stated, fed its legal steps."""

    def __init__(self, game: General, agent: str, steps: Iterable[Step] = ()) -> None:
        self.order, self.limits = StatedOrder(game.language, agent), Limits()
        self.monotonic = game.monotonic
        self.dropped: list[Link] = []
        """The statements about issues that have dropped, oldest first."""
        for step in steps:
            self.hear(step)

    def hear(self, step: Step) -> bool:
        """Whether the step dropped an uttered preference."""
        move = step.move
        reversal = self.order.hear(move, self.monotonic)
        gone = [held for held in self.limits.hear(step) if held.limit != move.content]
        self.dropped += (*map(link, self.order.dropped), *map(link, gone))
        return reversal is not None

    def links(self) -> list[Link]:
        """The statements about issues that stand, oldest first."""
        standing = (*map(link, self.order.issues), *map(link, self.limits))
        return sorted(standing, key=lambda each: each.time)

    def category(self) -> Category[Point]:
        arrows = [(each.less, each.more) for each in self.links()]
        return Category.generated((point for arrow in arrows for point in arrow), arrows)


def about_issues(step: Step) -> bool:
    return type(step.move.content) in ABOUT_ISSUES and not step.breaches
