"""The pictures of a negotiation.

`stores` arranges `panels`, each a `hasse` diagram that `shorten` keeps legible; `frames` steps
through them. `outcomes` plots what the offers are worth.
"""
