"""The command `tracesem`: arguments and terminal output only.

`commands` has the table of commands, with `check`, `stores` and `draw`. Each of the others is
imported when it runs: `audit`, `compare`, `convert`, `explore`, `play`, `report` and `theorems`.

`options` has the flags that they share, `figures` the flag `--plot`, and `signals` the stopping.
`screen` prints: `results` sets out verdicts and stores, `tables` an audit, and `gate` what came of
`--require`. `sitting` is the loop of `play --as`, and `keyboard` its input.
"""

import atexit
import gc

# Modules and our values hold few cycles, and looking for them costs much, also on the way out.
gc.set_threshold(50_000)
atexit.register(gc.freeze)

from .commands import main  # noqa: E402

__all__ = ["main"]
