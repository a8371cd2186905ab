"""The deliberation framework of McBurney, Hitchcock and Parsons (2007).

`sentences` is the language, `rules` the preconditions, `state` the effects and stages, and `game`
plays them. `deals` translates a dialogue, `views` shows its stages, and `family` gathers them.
"""
