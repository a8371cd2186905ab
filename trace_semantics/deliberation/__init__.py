"""Dialogues about what to do.

`norms` runs protocol files, `mhp` is McBurney, Hitchcock and Parsons' framework, and `actions` has
Kirchev's two games. Each can be read as a negotiation, by counting `support`. `glossary` has
the rules of them all in plain words.
"""
