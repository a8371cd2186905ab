"""Exhaustive search for counterexamples, and the paper's propositions as claims for it.

`cases` lists dialogues and `profiles` private orders. `search` tries claims on them, such as the
`propositions` with their `hypotheses`.
"""
