"""The rules of the deal protocols.

`general` is the paper's class D over a `state`. `offers` and `unvoted` (with Zeuthen's protocol)
narrow it, and `auctions` and `bids` narrow `unvoted`. `candidates` lists moves for a search.
"""
