"""The rule codes and notation of beliefs, in plain words."""

from ..dialogue.legend import Glossary

_RULES = {
    "Definition 1": "offer only news that you believe, and want the listener to believe",
    "Definition 2": "grant only an offer that you believe, and only once",
    "Definition 3": "deny only an offer that you do not believe, and only once",
    "Definition 4": "a follow-up offer is news that you believe, and completes an earlier one",
    "Definition 5": "both remember an offer, and the listener believes it if it can",
    "Definition 6": "both remember that an offer was granted",
    "Definition 7": "both remember that an offer was denied",
    "Condition 1": "agree to disagree only when aware of a disagreement",
    "Condition 2": "state your own view before agreeing to disagree",
    "Condition 3": "offer all your arguments before agreeing to disagree",
    "Condition 4": "deny all the other's arguments before agreeing to disagree",
    "Condition 5": "agree to disagree about a thing only once",
    "3.2": "a disagreement that an agent believes in is a real one",
    "3.4": "both remember an agreement to disagree",
}
_NOTATION = {
    "t, f, u, i": "true, false, unknown, and inconsistent (both true and false)",
    "imp(p, q)": "if p, then q",
    "B_x": "what x believes",
    "D_x^B_y": "what x wants y to believe",
    "I_x": "what x has denied believing",
    "Δ(x,y)": "what x has agreed to disagree with y about",
    "M_x …": "x's picture of …, from what was said; M_x M_y … is its picture of y's picture",
}
_TERMS = {":t": "is true", ":f": "is false", ":i": "is both true and false", "imp(": "if …, then …"}
GLOSSARY = Glossary(_RULES, _NOTATION, terms=_TERMS)
