"""The rule codes and notation of the deliberation games, in plain words."""

from ..dialogue.legend import Glossary

_COMMITMENTS = {"commitments": "what an agent has stood up for, and not taken back"}
_STAGES = {
    "L1": "a dialogue is opened once, by its first move",
    "L2": "enter once, after the opening and before any other move",
    "L3": "propose a thing once, and an action only after some background",
    "L4": "assert a thing once, and evaluate only an action that was put forward",
    "L5": "compare only actions that have been evaluated",
    "L6": "ask another agent to justify only what it still asserts",
    "L6-reply": "justify or retract when asked to, and justify only then",
    "L7": "call a vote only on an action that was put forward",
    "L7-reply": "answer a call to vote at once, and hold one vote at a time",
    "L8": "reject only an action on which another has called a vote",
    "L9": "retract only a move of your own that still stands",
    "L10": "withdraw only after entering, and make no move afterwards",
    "confirmed": "do not take back an action that you have confirmed",
    "stage-order": "a stage comes after the stages that it builds on",
    "closed": "no move follows the end",
}
_ACTIONS = {
    "ended": "no move follows an agreement",
    "not-provable": "claim or concede only what you can prove",
    "provable": "do not question or retract what you can prove",
    "already-committed": "do not raise what somebody already holds",
    "no-other-committed": "challenge or concede only what another holds",
    "opposite": "do not concede the opposite of what you hold",
    "not-committed": "defend or retract only what you hold",
    "not-a-criterion": "speak only of what bears on your own choice",
    "not-known": "give only reasons that you know",
    "deliberation-only": "a concession has reasons only in a deliberation",
    "not-preferable": "speak for an option only if you favour it or find it acceptable",
    "preferable": "speak against an option only if you neither favour nor accept it",
    "acceptable": "the speaker can prove that the option meets the goal",
    "disclosure": "the speaker reveals the rule by which it judges",
    "since": "given as a reason",
    "concede-since": "given as a reason for conceding",
}
_NORMS = {
    "closed": "no move follows the end",
    "locution": "make only the kinds of move that the protocol has",
    "unpermitted": "make a move only when some rule of the protocol permits it",
    "turn": "move only in your turn",
    "target": "a reply names an earlier move, and nothing else does",
    "own-move": "do not reply to yourself",
    "reply": "give a kind of reply that the earlier move allows",
    "repetition": "do not make the same move twice",
}
_STORE_OF_NORMS = {
    "proposals": "what the agent has proposed, and is still on the table",
    "permissions": "the moves that it may make, under the name of the rule that says so",
    "obligations": "the moves of which it must make one",
    "prohibitions": "the moves that it must not make",
}
STAGES = Glossary(_STAGES, stores=_COMMITMENTS)
ACTIONS = Glossary(_ACTIONS, {"p <- q, r": "p holds if q and r do"}, stores=_COMMITMENTS)
NORMS = Glossary(
    _NORMS, other="a duty or ban that the protocol's file sets", stores=_STORE_OF_NORMS
)
