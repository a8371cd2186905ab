"""Public theories: what each agent's standing commitments say, in any family of games.

A `stance` is one agent's commitments with all that follows from them. `public` has everyone's, with
their disputes, and `history` has that at each time. `checks` applies the `judgements`, and
`drawings` has their `views` and `grounds`. `family` adds all this to a family, which has only to
give its `Commitments`.
"""
