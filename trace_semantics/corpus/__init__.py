"""Many dialogues at once.

`walking` finds the files and `discovery` their dialogues, leaving out our own `copies`. `workers`
checks them in batches on `pools` of `processes` or a `cluster`, and `records` keeps a row of each,
with the `measures` that any dialogue has. `frames` gives rows to pandas.
An `Audit` holds the rows in a `spool`: `rows` writes them, and `summary` sums them up in a `tally`
for each group, with `intervals` and the tests of `statistics`. `wording` sets the whole out as
tables; `groups` is the table of groups by measures, and `layouts` its text.
`legend` explains them all. `gate` holds dialogues to required rates.
`figures` sums up what is drawn, from the `sides` that records keep.
`baseline` compares an audit with an earlier one.
"""
