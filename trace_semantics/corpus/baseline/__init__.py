"""A corpus against an earlier one.

`pairing` finds each dialogue's partner, `scores` says what each side of a pair achieved, and
`change` tests one measure over the pairs. `comparison` sums that up, and `wording` sets it out.
"""
