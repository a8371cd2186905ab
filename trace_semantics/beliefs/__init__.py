"""Lebbink, Witteman and Meyer's game of offering information and agreeing to disagree.

`syntax` and `language` read it. `universe` numbers the propositions, `rules` has the paper's
definitions, `objections` words a breach, and `game` plays them. `constructs` gives the theories,
`awareness` the check, and `views` the pictures. `observed` plays a dialogue that was only heard,
over a `closure`. `commitments` serves the public theories, `glossary` has the plain words, and
`family` gathers them all.
"""
