"""Persuasion dialogues: the systems of Prakken's chapter.

They share a `language`, `replies`, `topics` and the tests of `structure`, which
`family` gathers. `general`, with its `roles`, is the framework itself; `ppd`, `pwa` and `prakken`
are the three systems, and `commitments` serves their public theories. `discussion` has the same
locutions and no rules.
"""
