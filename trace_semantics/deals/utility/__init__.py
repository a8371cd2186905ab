"""What an agent privately values.

A `formula` is read into an `expression` over exact `arithmetic`. `private` compares two objects by
it or by an order, and `serious` is Definition 4. `shape` and `linear` find the structure by which
`space` searches all outcomes without listing them, from a `survey` of the utilities. A large search
is a `program`, on which `highs` advises and `simplex` decides; `readable` shortens its answer.
`claims` tests a statement about issues against these values. `nash` finds the bargaining solution.
"""
