"""The persuasion system of Parsons, Wooldridge and Amgoud.

`classical`, `conflicts` and `logic` find arguments and their status. `game` follows the
`procedure`, and `objections` words a breach. `setup` and `language` read it; `framework` exports.
"""
