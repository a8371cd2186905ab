"""The persuasion system of Parsons, Wooldridge and Amgoud.

`classical`, `conflicts` and `logic` find arguments and their status. `game` follows the
`procedure`, and `objections` words a breach. `language` reads it; `family` exports its arguments.
"""
