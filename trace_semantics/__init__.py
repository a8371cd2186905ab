"""Turn a dialogue into mathematics one can check.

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

from .api import notebook as _notebook
from .api.audit import Audit, audit
from .api.check import Result, check
from .api.compare import Comparison, compare
from .api.convert import convert
from .api.explore import Exploration, explore, play
from .api.inspect import belief_theory, changes, draw, stores, views
from .api.load import build, dumps, load, load_all, loads
from .api.monitor import Monitor
from .api.report import report
from .api.synthesis import synthesise
from .api.theorems import Searched, search, theorems
from .deals import (
    FP,
    ND,
    Stamped,
    Terms,
    forget_stamps,
    persistence,
    preferences,
    private_store,
    public_store,
    sincerity,
    ties,
)
from .dialogue import Finding, InputError, Move, Trace, Transcript, replay

__all__ = [
    "FP",
    "ND",
    "Audit",
    "Comparison",
    "Exploration",
    "Finding",
    "InputError",
    "Monitor",
    "Move",
    "Result",
    "Searched",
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
    "preferences",
    "private_store",
    "public_store",
    "replay",
    "report",
    "search",
    "sincerity",
    "stores",
    "synthesise",
    "theorems",
    "ties",
    "views",
]

_notebook.register()
