"""Persuasion and deliberation about what to do, after Kirchev, Atkinson and Bench-Capon.

`clauses`, `theory` and `prover` are the logic. `setup` and `language` read a transcript.
`game` applies the `rules`. Agents choose an option by `policy`, and what to say of it by `debate`.
`points`, `needs` and `views` say how each option stands, `grounds` serves the public theories, and
`family` gathers them.
"""
