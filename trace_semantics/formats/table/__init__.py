"""A row for each move, as CSV or JSON Lines.

`rows` splits a file, `reader` groups its rows, `records` makes a dialogue of a group, and `writer`
goes the other way.
"""
