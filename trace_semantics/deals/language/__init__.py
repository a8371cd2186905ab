"""A negotiation's text: its `setup` of declarations, its `moves`, and `name_warnings` for slips."""
