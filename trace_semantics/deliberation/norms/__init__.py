"""Norm-governed dialogue: protocols written as data files, and the one engine that runs them.

`file` and `statements` read a file into `rules`. `language` reads moves about `subjects`. `game`
judges them by the norm `store` and the table of `replies`, over a `state`. `contents`,
`arguments`, `machine`, `views` and `deals` show and translate a dialogue, `grounds` serves the
public theories, and `family` gathers them.
"""
