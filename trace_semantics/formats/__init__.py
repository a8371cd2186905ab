"""File formats, each a module that reads to a `Transcript`."""
