"""Going on from a dialogue under any game that can list its moves.

`explore` counts what can follow or plays it, and `compare` looks for a dialogue that only one of
two games allows, and `stores` for one that leaves them different stores. `plugins` makes a
user's rule part of the game. `winning` says who can force a win, and how.
"""
