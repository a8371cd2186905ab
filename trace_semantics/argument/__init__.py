"""Arguments apart from any game: reply trees, in and out, and grounded semantics."""
