"""The rule codes and notation of the persuasion games, in plain words."""

from ..dialogue.legend import Glossary

_RULES = {
    "opening": "open the dialogue with the move that the game prescribes",
    "first-move": "the agent who plays White moves first",
    "turn": "move only in your turn",
    "turn-limit": "no move follows the last turn",
    "ended": "no move follows the end",
    "over": "no move follows the end",
    "target": "reply to an earlier legal move of another agent",
    "own-move": "do not reply to yourself",
    "reply": "give a kind of reply that the earlier move allows",
    "relevance": "reply only where it could change who is winning",
    "repetition": "do not repeat a move",
    "conceded": "do not challenge what you have conceded",
    "argument": "an argument's conclusion follows from its premises",
    "rule-name": "one name stands for one rule",
    "defeat": "a counterargument defeats what it answers",
    "not-asserted": "challenge or take back only what is asserted",
    "own-commitment": "do not challenge or concede what you hold yourself",
    "no-commitment": "concede or retract only what is held, or was asked about",
    "listener-committed": "do not ask or argue for what the listener already holds",
    "counterargument": "argue only for your own assertions and their premises",
    "no-conflict": "demand a resolution only of commitments that conflict",
    "unasked": "claim only in answer to a question",
    "unanswered": "give every reply that is due before your turn ends",
    "implied": "concede what follows from your own commitments",
    "still-implied": "do not retract what still follows from your commitments",
    "procedure": "answer the claim or challenge in hand",
    "assertion": "claim exactly when your declared standard of proof allows it",
    "acceptance": "concede exactly when your declared standard of proof allows it",
    "support": "give reasons that you hold, that agree, and that just prove the claim",
    "support-choice": "give only the kind of argument that you declared",
    "declared": "held from the start",
    "since": "given in an argument",
    "premise": "given as a reason in an argument",
    "hidden premise": "the unspoken step from an argument's reasons to its conclusion",
}
_STORES = {
    "commitments": "what an agent has claimed or conceded, and not taken back",
    "assertions": "what an agent has claimed, and must defend if challenged",
    "concessions": "what it has granted, and need not defend",
    "labels": "each move by its time: in if it stands, out if an attack on it stands",
    "relevant_targets": "the moves to which a reply could change who is winning",
}
_NOTATION = {"~p": "not p", "p -> q": "if p, then q", "p => q": "if p, then as a rule q"}
GLOSSARY = Glossary(_RULES, _NOTATION, terms={"~": "not", "->": "implies"}, stores=_STORES)
