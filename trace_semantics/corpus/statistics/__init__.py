"""Tests of significance. Import these only when one is asked for, since they need scipy.

`tests` has the mathematics of comparing groups, and `groups` applies it to an audit's measures.
"""
