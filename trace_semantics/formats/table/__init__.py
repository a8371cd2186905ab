"""A row for each move or each message, as CSV, JSON Lines or Parquet.

`rows` splits a file, `reader` groups its rows, `records` makes a dialogue of a group, and `writer`
goes the other way. `talk` makes a chat of a group that has no acts.
`ending` weighs a last row that may be cut off, `merged` notices several
dialogues under one id, and `ours` knows the tables that we wrote.
"""
