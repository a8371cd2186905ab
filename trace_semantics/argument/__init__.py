"""Arguments apart from any game.

`tree` labels a reply tree in and out, and `relevance` keeps that up move by move. `grounded` is
Dung's semantics for any framework. `framework` and `picture` export and draw a tree.
"""
