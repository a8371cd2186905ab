"""A row for each move, as CSV or JSON Lines.

`rows` splits a file, `reader` groups its rows, `records` makes a dialogue of a group, and `writer`
goes the other way. `ending` weighs a last row that may be cut off, `merged` notices several
dialogues under one id, and `ours` knows the tables that we wrote.
"""
