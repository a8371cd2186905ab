"""The pictures of a negotiation.

`stores` arranges `panels`, each a shortened Hasse diagram, and `frames` steps through them. `hasse`
draws any one category. `outcomes` plots what the offers are worth.
"""
