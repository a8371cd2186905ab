"""Lebbink, Witteman and Meyer's game of offering information and agreeing to disagree."""
