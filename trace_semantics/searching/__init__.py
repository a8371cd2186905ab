"""Going on from a dialogue under any game that can list its moves.

`onward` gives the start. `explore` counts what can follow or plays it, and `compare` looks for a
dialogue that only one of two games allows.
"""
