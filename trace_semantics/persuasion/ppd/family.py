"""The protocol `ppd`, whose players have two stores each."""

from dataclasses import replace

from ...dialogue import Protocol
from ..family import PERSUASION
from .game import PPD
from .language import STORES, PPDLanguage
from .views import VIEWS

_FAMILY = replace(PERSUASION, store_names=STORES, views=lambda game: VIEWS)
PROTOCOLS = [Protocol(PPD(PPDLanguage("ppd")), _FAMILY)]
