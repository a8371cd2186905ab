"""The machinery of a monitor: a dialogue that is judged while it goes on.

| Module      | Job                                                                  |
|-------------|----------------------------------------------------------------------|
| `run`       | a replay and its referee, which can try moves without keeping them   |
| `live`      | a run with its listener: what a monitor holds, and how it is copied  |
| `messages`  | one message of any shape, as words and the moves in its calls or tags |
| `hearing`   | the readers of prose, fed one message at a time                      |
| `listener`  | which moves a message adds to a run, and which it takes back         |
| `options`   | an agent's legal acts, and the offers that would pass                |
| `choices`   | the contents to try for each act, and the search among offers        |
| `tools`     | its acts as definitions of tools                                     |
| `lines`     | a move as a person types it                                          |
| `position`  | the games in force, and the lines that may come next                 |
| `forms`     | answers and forms, where a game cannot list its moves                |
| `opponent`  | the program's side of a game against a person                        |
| `bargainer` | how it negotiates by declared values                                 |
| `secrets`   | what a player is not shown of the others                             |
"""
