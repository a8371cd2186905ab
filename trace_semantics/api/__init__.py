"""The functions behind the commands, each a few lines over the layers below.

| Job                      | Modules                                                  |
|--------------------------|----------------------------------------------------------|
| read and write           | `load`, `convert`                                        |
| judge                    | `check`, `monitor`                                       |
| a dialogue's meaning     | `inspect`, `semantics`, `equivalence`                    |
| pictures                 | `drawing`, and `values` for the mathematics by itself    |
| pages                    | `report`, and `contrast` for two dialogues side by side  |
| an audit for a paper     | `tables`, `figures`                                      |
| search                   | `explore`, `compare`, `synthesis`, `theorems`            |
"""
