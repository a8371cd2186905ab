"""Games made of games: `A + B` side by side, and one within another from `begin` to `resume`.

| Module         | Has                                                                  |
|----------------|----------------------------------------------------------------------|
| `declarations` | one transcript's declarations, shared out among its games            |
| `switches`     | `begin` and `resume`, which every reader looks out for               |
| `language`     | the words of all the games, read by the one in force                 |
| `game`         | a stack of games, which hands each move to the part that has its act |
| `parts`        | an ordinary trace for each part and each episode                     |
| `overheard`    | what the other games add to the store of one that describes talk     |
| `checks`       | the parts' observers, each hearing only its own steps                |
| `views`        | the parts' pictures                                                  |
| `commitments`  | what the parts commit agents to, for one public theory               |
| `family`       | these gathered, with stores and measures; `combined` and `embedding` |

Nothing here knows any one family.
"""
