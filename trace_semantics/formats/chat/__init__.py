"""Chats, read in two steps: a format gives `messages`, and readers find the `moves` in them.

`reader` takes a file apart into chats. `shapes` says where each framework keeps things, and `turns`
reads its messages by that table. `inspect_logs` and `telemetry` open two containers, and `history`
joins the requests that repeat one conversation. `text` reads typed talk, by its `openings`.

`tags` finds moves by pattern, `calls` in tool calls, and `own` by a user's function.
"""
