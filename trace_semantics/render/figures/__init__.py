"""A corpus's figures, drawn with matplotlib. Nothing outside this package imports it.

`drawing` draws each kind on the `paper`, which is one column wide, and `lettering` fits users'
names to it.
"""
