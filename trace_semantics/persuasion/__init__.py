"""Persuasion dialogues: the systems of Prakken's chapter.

They share a `language`, `replies`, `topics`, a `glossary` and the tests of `structure`, which
`family` gathers. `general`, with its `roles`, is the framework itself; `ppd`, `pwa` and `prakken`
are the three systems. `discussion` has the same locutions and no rules.
"""
