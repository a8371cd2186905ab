"""Walton and Krabbe's permissive persuasion dialogue."""
