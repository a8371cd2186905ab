"""Many dialogues at once.

`walking` finds the files and `discovery` their dialogues, leaving out our own `copies`. `workers`
checks them in batches on `pools` of `processes` or a `cluster`, and `records` keeps a row of each,
with the `measures` that any dialogue has. `frames` gives rows to pandas.
An `Audit` holds the rows: `rows` writes them, `summary` and `intervals` sum them up, and `wording`
sets that out as tables, which `legend` explains. `gate` holds dialogues to required rates.
"""
