"""What an agent privately values.

A `formula` is read into an `expression` over exact `arithmetic`. `private` compares two objects by
it or by an order, and `serious` is Definition 4. `shape` and `linear` find the structure by which
`space` searches all outcomes without listing them.
"""
