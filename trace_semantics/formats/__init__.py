"""Files to and from transcripts.

A `source` is a file, and a `format` reads its dialogues: `dlg`, `table`, `chat`, `aif` or one
of the `platforms`. `memory` makes sources of a program's own `values`.
`options` has the formats by name and `protocols` the protocols. `setup`, `cells`,
`amounts` and `torn` serve tables and chats, `translate` reads a deliberation as a negotiation, and
`embedding` admits games within games. `output` writes, and `spreadsheet` keeps cells as text.
`apx` and `iccma` are for argumentation solvers.
"""
