"""A negotiation's text: its `setup` of declarations, its `moves`, and `statements` of issues."""
