"""A dialogue from the preferences that it should leave (Proposition 3).

`orders` reads them, `proposers` decides who offers what under TS7, and `script` writes the moves.
"""
