"""Prakken's protocol of 2005: explicit replies, relevance, and defeasible arguments."""
