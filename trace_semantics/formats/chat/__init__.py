"""Chats, read in two steps: a format gives `messages`, and readers find the `moves` in them.

`reader` takes a file apart into chats. `tags` finds moves by pattern, `calls` in tool calls, and
`own` by a user's function.
"""
