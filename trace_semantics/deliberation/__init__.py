"""Deliberation dialogues: norms, reply tables, the MHP locutions, and Diners' Discourse."""
