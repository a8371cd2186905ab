"""The command `tracesem`: arguments and terminal output only.

`results` sets out verdicts and stores.
`commands` has the table of commands, with `check`, `stores` and `draw`; each of the others is
imported when it runs. `options` has the flags that they share, `screen` the printing, `gate`
what came of `--require`, `signals` the stopping, `sitting` the loop of `play --as`, and
`keyboard` its input. `figures` has the flag `--plot`.
"""

import atexit
import gc

# Modules and our values hold few cycles, and looking for them costs much, also on the way out.
gc.set_threshold(50_000)
atexit.register(gc.freeze)

from .commands import main  # noqa: E402

__all__ = ["main"]
