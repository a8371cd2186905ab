"""The pictures of a negotiation.

`stores` arranges `panels`, each a shortened Hasse diagram, and `frames` steps through them.
`heard` gathers what the panels need of an agent's moves.
`outcomes` plots what the offers are worth. `about_issues` is the panel of
what an agent has said about issues. `marks` finds the deal and what beats it, and `consensus` draws
what all prefer.
"""
