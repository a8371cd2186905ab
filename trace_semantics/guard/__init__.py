"""The machinery of a monitor: a dialogue that is judged while it goes on.

| Module      | Job                                                                  |
|-------------|----------------------------------------------------------------------|
| `run`       | a replay and its referee, which can try moves without keeping them   |
| `messages`  | one message of any shape, as words and the moves in its calls or tags |
| `hearing`   | the readers of prose, fed one message at a time                      |
| `listener`  | which moves a message adds to a run, and which it takes back         |
| `choices`   | an agent's legal acts, and the offers that would pass                |
| `tools`     | its acts as definitions of tools                                     |
"""
