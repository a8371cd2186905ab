"""The deliberation framework of McBurney, Hitchcock and Parsons (2007)."""
