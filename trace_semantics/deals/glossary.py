"""The rule codes and notation of deals, in plain words."""

from ..dialogue.legend import Glossary

_RULES = {
    "S1": "do not walk away from something better than no deal",
    "S2": "offer nothing worse than no deal, unless a better deal is expected",
    "S3": "accept nothing worse than no deal, or than an expected deal",
    "TS2": "a proposal goes on its maker's public record",
    "TS3": "what is accepted goes on the accepter's record",
    "TS5": "a stated preference goes on its speaker's public record",
    "TS6": "stated preferences chain: b over a and c over b give c over a",
    "TS7": "a new offer concedes, so its maker prefers its earlier offers",
    "TS8": "stated preferences must agree, or the older one is dropped",
    "TS10": "an agent has privately weighed what it proposes",
    "TS11": "an agent privately weighs what others propose",
    "TS15": "a stated preference must be one that is privately held",
    "TS18": "a concession must be no better for its maker than its earlier offers",
    "TS19": "private preferences never go round in a circle",
    "Definition 5": "nothing may beat the deal by what everyone has said",
    "limit": "a stated limit stands until its speaker goes beyond it",
    "priority": "the speaker says that one issue matters more than another",
    "ranking": "the speaker ranks the values of an issue",
    "3.1": "accept or reject only what has been proposed",
    "3.2": "rank only what has been proposed",
    "3.3": "only talk may follow the end",
    "withdrawn": "one who has withdrawn makes no more moves",
    "general": "an agent that enters late makes no move before it enters",
    "monotonic": "an agent that enters late makes no move before it enters",
    "latest-offer": "only the offer on the table can be answered",
    "alternating": "take turns, and answer only the offer on the table",
    "zeuthen": "keep to the rounds in which two agents concede to each other",
    "dutch": "only the seller names prices, and they must fall",
    "english": "only the seller names prices, and they must rise",
    "bids": "each bid beats the last, and only the standing bid can be taken",
}
_STORES = {
    "public": "what the agent has put on record by its moves",
    "preferences": "what it has said that it prefers, with the times left out",
    "private": "what it really prefers, as far as that is declared",
    "objects": "the proposals in a store; arrows are the preferences between them",
    "consensus": "what all who remain have said that they prefer",
    "frontier": "the proposals that the consensus puts below no other",
    "issues": "what it has said about issues; an arrow to ND rules something out",
}
_NOTATION = {
    "a^3": "the proposal a, as brought up at time 3",
    "a → b": "b is preferred to a; a = b is a tie",
    "ND, FP": "no deal, and the prospect of a future deal",
}
_TERMS = {"order or utility": "what an agent really wants; a private or utility line declares it"}
GLOSSARY = Glossary(_RULES, _NOTATION, terms=_TERMS, stores=_STORES)
