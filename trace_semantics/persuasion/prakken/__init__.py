"""Prakken's protocol of 2005: explicit replies, relevance, and defeasible arguments.

Its `game` applies the `rules`, with defeat from `logic`; `language` reads it. `family` adds who is
winning after each move.
"""
