"""Negotiations: McBurney and Parsons' proposal stores, and the checks on a deal."""

from .examples import Dutch, English, Zeuthen
from .general import General, Monotonic
from .offers import Alternating, LatestOffer
from .proposal import FP, ND, Stamped, Terms
from .stores import (
    forget_stamps,
    persistence,
    preferences,
    private_store,
    public_store,
    sincerity,
    ties,
)

PROTOCOLS = (General(), Monotonic(), LatestOffer(), Alternating(), Zeuthen(), Dutch(), English())

__all__ = [
    "FP",
    "ND",
    "Stamped",
    "Terms",
    "forget_stamps",
    "persistence",
    "preferences",
    "private_store",
    "public_store",
    "sincerity",
    "ties",
]
