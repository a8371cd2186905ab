"""A negotiation's text: its `setup` of declarations, and its `moves`."""
