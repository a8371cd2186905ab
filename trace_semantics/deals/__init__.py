"""Negotiations: McBurney and Parsons' proposal stores, and the checks on a deal."""

from .proposal import FP, ND, Stamped, Terms
from .stores.categories import (
    forget_stamps,
    persistence,
    preferences,
    private_store,
    public_store,
    sincerity,
    ties,
)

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
