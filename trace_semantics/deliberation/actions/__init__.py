"""Persuasion and deliberation about what to do, after Kirchev, Atkinson and Bench-Capon.

`clauses`, `theory` and `prover` are the logic. `setup` and `language` read a transcript.
`game` applies the `rules`, and agents play by `policy`. `points`, `needs` and `views` say how each
option stands, and `family` gathers them.
"""
