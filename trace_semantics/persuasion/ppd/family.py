"""The protocol `ppd`, whose players have two stores each."""

from collections.abc import Mapping
from dataclasses import replace

from ...dialogue import Protocol
from ...viewing import Drawing
from ..family import PERSUASION
from .game import PPD
from .language import STORES, PPDLanguage
from .views import TURNS


def _views(game: PPD) -> Mapping[str, Drawing]:
    return {**PERSUASION.views(game), "commitments": TURNS}


_FAMILY = replace(PERSUASION, store_names=STORES, views=_views)
PROTOCOLS = [Protocol(PPD(PPDLanguage("ppd")), _FAMILY)]
