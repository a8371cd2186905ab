"""The reply table and the rotation of turns, for the protocols that have them."""

from collections.abc import Iterator, Sequence

from ...argument.tree import Link, labels
from ...dialogue import Breach, Move
from ...syntax.wording import listing
from .rules import Reply, Rules
from .state import State
from .subjects import FREE, Literal, Subject


def out_of_turn(rules: Rules, state: State, move: Move, agents: Sequence[str]) -> Iterator[Breach]:
    """A turn is any number of moves, or one skip. It passes when the next agent speaks."""
    if rules.turns != "rotation":
        return
    last = state.last
    coming = agents[(agents.index(str(last.speaker)) + 1) % len(agents) if last else 0]
    holder = last.speaker if last and not state.skips else None
    if move.speaker == coming or (move.speaker == holder and not rules.does(move.act, "skips")):
        return
    if move.speaker == holder:
        message = f"{holder} has moved in this turn, and so cannot skip it."
    else:
        message = f"It is {coming}'s turn" + (f", unless {holder} goes on." if holder else ".")
    yield Breach("turn", message, (last.time,) if last else ())


def _rows(rules: Rules, state: State, speaker: str | None, target: Move) -> Iterator[Reply]:
    above = state.made.get(target.target or 0)
    challenged = above is not None and above.move.speaker == speaker
    return (
        r for r in rules.replies if r.target == target.act and (challenged or not r.for_challenged)
    )


def kind_of(rules: Rules, state: State, move: Move) -> str | None:
    """What the first row that fits makes of the move."""
    if move.act in rules.replying and (made := state.made.get(move.target or 0)):
        for row in _rows(rules, state, move.speaker, made.move):
            bindings = row.target_subject.matches(made.move.content, {})
            if row.act == move.act and any(
                True for binding in bindings for _ in row.subject.matches(move.content, binding)
            ):
                return row.kind
    return None


def invited(
    rules: Rules, state: State, speaker: str | None, target: Move
) -> Iterator[tuple[str, Subject | None]]:
    """The replies that a move takes from an agent."""
    for row in _rows(rules, state, speaker, target):
        forms = rules.locution[row.act].forms
        for binding in row.target_subject.matches(target.content, {}):
            subject = row.subject.filled(binding) or (Subject(FREE) if forms else None)
            if subject and not subject.joint and not subject.fits(forms):
                subject = Subject(subject.head, "since", (FREE,))
            if subject is None or subject.fits(forms):
                yield row.act, subject


def invitations(rules: Rules, state: State, speaker: str) -> dict[tuple[str, Literal], list[int]]:
    """For a locution and the head of its subject, the times of the moves that invite it."""
    found: dict[tuple[str, Literal], list[int]] = {}
    for target, _ in state.recent if rules.replies else ():
        for act, subject in invited(rules, state, speaker, target):
            found.setdefault((act, subject.head if subject else FREE), []).append(target.time)
    return found


def misdirected(rules: Rules, state: State, move: Move) -> Iterator[Breach]:
    """Outside the reply table a target is free, and only guides the argument map."""
    made = state.made.get(move.target or 0)
    if move.target and not made:
        yield Breach("target", f"No move was made at time {move.target} to reply to.")
    elif move.act not in rules.replying:
        if made and rules.replies:
            yield Breach("target", f"{move.act} replies to nothing.", (made.move.time,))
    elif not made:
        yield Breach("target", f"{move.act} needs the [time] of the move that it replies to.")
    elif made.move.speaker == move.speaker:
        yield Breach("own-move", f"{move.speaker} replies to their own move.", (made.move.time,))
    elif kind_of(rules, state, move) is None:
        open_ = invited(rules, state, move.speaker, made.move)
        texts = dict.fromkeys(f"{act} {subject or ''}".rstrip() for act, subject in open_)
        takes = listing(texts or ["no reply"], "or")
        message = f"From {move.speaker}, the move at time {move.target} takes {takes}."
        yield Breach("reply", message, (made.move.time,))


def links(rules: Rules, state: State) -> list[Link]:
    """The reply trees. A surrender gives up the attacks of its own speaker, and nobody else's."""
    takes_replies = {reply.target for reply in rules.replies}
    made = [m for m in reversed(list(state.recent)) if m.kind or m.move.act in takes_replies]
    gave_up = {(move.speaker, move.target) for move, kind in made if kind == "surrender"}
    pressed = {m.target for m, k in made if k == "attack" and (m.speaker, m.target) not in gave_up}
    tree = []
    for move, kind in made:
        if kind == "attack" and (move.speaker, move.target) in gave_up:
            kind = "waived"
        elif kind == "surrender" and move.target in pressed:
            kind = "concession"
        tree.append(Link(move.time, move.target if kind else None, kind or "attack"))
    return tree


def standing(rules: Rules, state: State) -> list[str]:
    """The live proposals that are in, the oldest first."""
    status = labels(links(rules, state))
    return list(dict.fromkeys(a for time, _, a in state.proposals() if status.get(time, True)))
