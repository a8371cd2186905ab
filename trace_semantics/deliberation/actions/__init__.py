"""Persuasion and deliberation about what to do, after Kirchev, Atkinson and Bench-Capon."""
