"""Exhaustive search for counterexamples, and the paper's propositions as claims for it."""
