"""The rules of the deal protocols.

`general` is the paper's class D over a `state`. `offers`, `auctions` and `zeuthen` narrow it, the
last two by way of `unvoted`. `candidates` lists moves for a search.
"""
