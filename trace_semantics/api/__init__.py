"""The functions behind the commands, each a few lines over the layers below.

`trace_semantics` exports them: `load` and `convert` read and write, `check` and `monitor` judge,
`inspect`, `report` and `tables` show, and `explore`, `compare`, `synthesis` and `theorems` search.
`semantics` gives a dialogue's meaning as a value, `equivalence` compares two, and `values` draws
the mathematics by itself. `figures` plots an audit.
"""
