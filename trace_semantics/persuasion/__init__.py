"""Persuasion dialogues: the systems of Prakken's chapter."""
