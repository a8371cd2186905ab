"""Turn a dialogue into mathematics one can check.

`load` or `loads` reads a `Transcript`, `replay` makes a `Trace` of it, and `check` a `Result`.
`stores` and `draw` look inside, `audit` takes a corpus, and a `Monitor` a dialogue in progress.
`category` has the mathematics, and `plugins` adds checks, measures, formats and protocols.

>>> dialogue = loads('''
...     ann: propose pizza
...     bob: propose curry
...     ann: prefer curry over pizza
...     bob: prefer curry over pizza
...     bob: accept pizza
... ''')
>>> check(dialogue).checks["pareto-public"]
'fails'
>>> list(preferences(replay(dialogue), "ann").arrows())
[('pizza', 'curry')]
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from ._lazy import imported

if TYPE_CHECKING:
    from .api.check import check
    from .api.compare import Comparison, compare
    from .api.convert import convert
    from .api.drawing import draw, views
    from .api.equivalence import Equivalence
    from .api.explore import Exploration, explore, play
    from .api.figures import plot
    from .api.inspect import belief_theory, changes, stores
    from .api.load import build, dumps, load, load_all, loads
    from .api.monitor import Monitor
    from .api.report import report
    from .api.semantics import Semantics, semantics
    from .api.synthesis import synthesise
    from .api.tables import write_table
    from .api.theorems import Searched, search, theorems
    from .api.values import to_tikzcd
    from .corpus.audit import Audit, audit
    from .deals.proposal import FP, ND, Stamped, Terms
    from .deals.stores.categories import (
        forget_stamps,
        persistence,
        preferences,
        private_store,
        public_store,
        sincerity,
        ties,
    )
    from .dialogue import Finding, Move, Result, Trace, Transcript, replay
    from .syntax import InputError

__all__ = [
    "FP",
    "ND",
    "Audit",
    "Comparison",
    "Equivalence",
    "Exploration",
    "Finding",
    "InputError",
    "Monitor",
    "Move",
    "Result",
    "Searched",
    "Semantics",
    "Stamped",
    "Terms",
    "Trace",
    "Transcript",
    "audit",
    "belief_theory",
    "build",
    "changes",
    "check",
    "compare",
    "convert",
    "draw",
    "dumps",
    "explore",
    "forget_stamps",
    "load",
    "load_all",
    "loads",
    "persistence",
    "play",
    "plot",
    "preferences",
    "private_store",
    "public_store",
    "replay",
    "report",
    "search",
    "semantics",
    "sincerity",
    "stores",
    "synthesise",
    "theorems",
    "ties",
    "to_tikzcd",
    "views",
    "write_table",
]

# A name's module is imported at its first use, so that a command pays only for its own.
_HOMES = {
    "corpus.audit": "Audit audit",
    "api.check": "check",
    "api.compare": "Comparison compare",
    "api.convert": "convert",
    "api.drawing": "draw views",
    "api.equivalence": "Equivalence",
    "api.explore": "Exploration explore play",
    "api.figures": "plot",
    "api.inspect": "belief_theory changes stores",
    "api.load": "build dumps load load_all loads",
    "api.monitor": "Monitor",
    "api.report": "report",
    "api.tables": "write_table",
    "api.semantics": "Semantics semantics",
    "api.synthesis": "synthesise",
    "api.theorems": "Searched search theorems",
    "api.values": "to_tikzcd",
    "deals.proposal": "FP ND Stamped Terms",
    "deals.stores.categories": "forget_stamps persistence preferences private_store "
    "public_store sincerity ties",
    "dialogue": "Finding Move Result Trace Transcript replay",
    "syntax": "InputError",
}

if not TYPE_CHECKING:  # or a misspelt name would pass a type checker

    def __getattr__(name: str) -> object:
        if name in ("category", "plugins"):
            return import_module(f".{name}", __name__)
        return imported(name, _HOMES, globals())


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    import_module(".render.notebook", __name__).register()
