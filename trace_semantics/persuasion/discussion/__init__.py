"""`discussion`, for real talk: it describes, and does not referee.

`game` has its language and what each move commits its speaker to, and `said` what each argues.
`measures` counts for an audit, `views` draws the argument map, and `family` gathers them.
"""
