"""The Argument Interchange Format, in JSON, as a `discussion`.

`reader` finds the maps in a file. `graph` has a map's nodes and edges, `order` puts its locutions
in turn, and `moves` says what each of them does. `writer` makes a map of any dialogue that has
arguments.
"""
