"""What each agent has stated and privately holds, as categories.

`statements` keeps an agent's standing statements (TS8), and `arrows` stamps them (TS5 to TS7).
`revision` finds what a change of mind drops, within a stretch of the `depths`.
`categories` builds the stores at a time. `changes` and `dropped` say what each move did to them.
`frontier` has what all who remain prefer, and the proposals that this leaves unbeaten.

`order` adds the statements about issues, which make an `issue_order`, decided by `flows`. A `web`
joins the two kinds, and `consensus` searches several agents' orders at once. `limits` are kept
apart, and `about_issues` gathers all these to be shown.
"""
