"""The checks on a negotiation.

`bargaining` judges each move, with the help of `concessions` and `revealed`. `pareto` and `stated`
judge the ending, and `laws` the stores themselves.
"""
