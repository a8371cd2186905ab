"""Norm-governed dialogue: protocols written as data files, and the one engine that runs them."""
