"""Negotiations: McBurney and Parsons' proposal stores, and the checks on a deal.

| Where                   | Holds                                                    |
|-------------------------|----------------------------------------------------------|
| `proposal`, `notation`  | proposals and issues, and how they are written           |
| `language`              | declarations and moves, from and to text                 |
| `games`                 | the rules of each protocol                               |
| `stores`                | the public and private categories (TS1 to TS19)          |
| `utility`               | private values, and the search of a space of outcomes    |
| `checks`, `measures`    | whether a deal was sound, and what it was worth          |
| `offers`                | what each move was worth, and what each agent conceded   |
| `prices`, `grounds`     | an auction's prices; the facts that a deal rests on      |
| `glossary`              | what each rule and phrase means, in plain words          |
| `views`                 | the pictures                                             |
| `synthesis`, `theorems` | the paper's propositions, built and searched             |
| `family`                | all of these gathered, with the protocols by name        |
"""
