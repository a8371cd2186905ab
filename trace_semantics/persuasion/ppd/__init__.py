"""Walton and Krabbe's permissive persuasion dialogue.

Its `game` applies the `rules` to a `state`, with the inferences of `logic`; `language` reads it.
`views` has the table of turns, and `family` gathers them.
"""
