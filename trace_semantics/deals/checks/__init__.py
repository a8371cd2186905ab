"""The checks on a negotiation.

`bargaining` judges each move, with the help of `concessions` and `revealed`. `pareto` and `stated`
judge the ending, and `laws` the stores themselves.

`conduct` finds blunders, and `candour` what an agent lets slip or misstates. `taking` tells them
which offers an agent could have had, `shelf` keeps those ranked, and `values` compares them.
"""
