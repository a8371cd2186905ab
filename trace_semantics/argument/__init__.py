"""Arguments apart from any game.

`tree` labels a reply tree in and out, and `relevance` keeps that up move by move. `grounded` is
Dung's semantics for any framework. `attacks` derives a framework from what moves say, and
`framework` from a tree whose game defines its labels. `picture` draws both.
"""
