"""The functions behind the commands. `trace_semantics` exports them."""
