"""A page to step through.

`story` gathers what it tells, `animation` its moving pictures, and `html` fills the template.
`listing` makes the table of a corpus's dialogues.
"""
