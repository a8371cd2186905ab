"""`discussion`, for real talk: it describes, and does not referee.

`game` has its language and what each move commits its speaker to; `family` its stores and views.
"""
