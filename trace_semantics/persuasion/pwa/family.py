"""The protocol `pwa`, whose arguments are those of its own logic."""

from dataclasses import replace

from ...dialogue import Framework, Protocol, Trace
from ..family import PERSUASION
from .framework import framework
from .game import PWA, effective
from .language import PWALanguage
from .logic import Logic


def _framework(trace: Trace) -> Framework:
    return framework(effective(trace), Logic(trace.protocol.game.language.setup.levels))


PROTOCOLS = [Protocol(PWA(PWALanguage("pwa")), replace(PERSUASION, framework=_framework))]
