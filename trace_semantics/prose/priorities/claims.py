"""What each clause claims about its speaker's own priorities."""

from collections.abc import Iterator, Sequence

from ..leanings import Claim
from .clauses import Clause, Mention

_PERSONS = {"me": "me", "you": "you", "asks_you": "you", "asks": "you"}
_COMPARING = frozenset(("than", "over", "outranks", "under"))
_VALUING = frozenset(("need", "greater", "lesser", "top", "outranks", "under", "prefers"))
_HANDING = frozenset(("give", "give_me", "give_you"))
_VERBS = _HANDING | {"need", "take", "split"}
PLACE_CUES = frozenset(("top", "most", "first", "second", "third", "bottom", "least"))
_PREDICATES = _VERBS | _VALUING | PLACE_CUES | {"spare"}
_OF_A_FRAGMENT = PLACE_CUES | {"items", "extra", "also", "really", "is", "it", "me", "for_me"}
_LOOSE_WORDS = 3
"""The most words besides cues and items in a fragment, such as `probably the tea, I guess`."""
_SHADES = ("also", "really")
_OPPOSITE = {"take": "give", "give": "take"}


def claims(clause: Clause, meant: tuple[str, ...], *, asks: bool) -> Iterator[Claim]:
    """`meant` are the items that `it` would stand for."""
    cues = clause.cues
    if "heard" in cues:
        return
    person = _subject(cues)
    own = person != "you" and "for_you" not in cues and not asks and clause.opener != "if"
    if own and "order" in cues and len(clause.lists) == 1:
        yield Claim("order", names(clause.lists[0]))
    elif own and (claim := _compared(clause) or _placed(clause, meant) or _valued(clause)):
        yield claim
    elif clause.lists:
        verb = _verb(cues, person) or "mention" * own
        if verb not in ("", "split") and (own or verb != "need" or clause.lists[0][0].amount):
            yield from _shares(clause, verb)


def names(listed: Sequence[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([mention.item for mention in listed]))


def place(clause: Clause) -> str:
    """The place in an order that a clause speaks of, if any."""
    cues = clause.cues
    if PLACE_CUES.isdisjoint(cues) or not _HANDING.isdisjoint(cues) or "spare" in cues:
        return ""
    values = "need" in cues or "top" in cues or _is_fragment(clause)
    if "second" in cues or "third" in cues:
        return "second" if "second" in cues else "third"
    if "bottom" in cues or ("least" in cues and values):
        return "bottom"
    return "top" if values else ""


def _is_fragment(clause: Clause) -> bool:
    return (
        clause.others <= _LOOSE_WORDS
        and len(clause.lists) == 1
        and _OF_A_FRAGMENT.issuperset(clause.cues)
        and all(mention.amount in ("", "extra") for mention in clause.lists[0])
    )


def _subject(cues: Sequence[str]) -> str:
    """The person nearest before the verb, as in `I know you need it`, or else the first after."""
    person, verb = "", False
    for cue in cues:
        verb = verb or cue in _PREDICATES
        if verb and person:
            break
        person = _PERSONS.get(cue, person)
    return person


def _is_denied(cues: Sequence[str]) -> bool:
    """A `not` after the last verb, or before a new subject, denies something else."""
    if "not" not in cues:
        return False
    after = cues[cues.index("not") + 1 :]
    return after[:2] != ["me", "need"] and not _PREDICATES.isdisjoint(after)


def _compared(clause: Clause) -> Claim | None:
    cues = clause.cues
    if "nothing" in cues and len(clause.lists) == 1 and {"greater", "than"}.issubset(cues):
        return Claim("top", names(clause.lists[0]))
    if len(clause.lists) < 2:
        return None
    chooses = "over" in cues and not any(each.amount for each in clause.lists[0])
    if _VALUING.isdisjoint(cues) and not (chooses and "take" in cues):
        return None
    first = cues.index("items")
    before = cues[: cues.index("items", first + 1)]
    compares = "prefers" in before or not _COMPARING.isdisjoint(before[first:])
    if not compares or "you" in before[first:] or not _HANDING.isdisjoint(before):
        return None
    high, low = map(names, clause.lists[:2])
    if "not" in before or "under" in before:
        unequal = "not" in before and "under" in before
        return Claim("over", low, high) if unequal else Claim("mention", ())
    if "lesser" in before or "none" in before:
        return Claim("over", low, high)
    return Claim("over", high, low)


def _placed(clause: Clause, meant: tuple[str, ...]) -> Claim | None:
    if not (kind := place(clause)):
        return None
    items = names(clause.lists[0]) if clause.lists else meant if "it" in clause.cues else ()
    if _is_denied(clause.cues):
        kind = "spare" if kind == "top" else "mention"
    return Claim(kind, items, (), ("also",) * ("also" in clause.cues)) if items else None


def _valued(clause: Clause) -> Claim | None:
    """What a clause hints of its items as a whole, whatever their amounts."""
    if not clause.lists:
        return None
    cues, items = clause.cues, names(clause.lists[0])
    denied = _is_denied(cues)
    if "lesser" in cues or "spare" in cues:
        wanted = "spare" in cues and not {"wish", "need"}.isdisjoint(cues[: cues.index("spare")])
        return Claim("need" if denied or wanted else "spare", items)
    if not _HANDING.isdisjoint(cues):
        return Claim("need", items) if denied else None
    if "greater" in cues or (denied and ("need" in cues or "under" in cues)):
        return Claim("spare" if denied else "need", items)
    if _is_fragment(clause) and cues[:2] != ["items", "is"]:
        return Claim("then" if clause.opener == "then" else "named", items)
    return None


def _verb(cues: Sequence[str], person: str) -> str:
    """Whether the speaker would `need`, `take`, `give` or `split` the items of a clause."""
    if "not" in cues[: cues.index("items")] and ("need" not in cues or _is_denied(cues)):
        return ""
    if "give_me" in cues or "give_you" in cues:
        return "take" if "give_me" in cues else "give"
    verb = next((verb for verb in ("give", "split", "need", "take") if verb in cues), "")
    if verb == "need":
        return "" if person == "you" or "for_you" in cues else verb
    if "for_me" in cues or "for_you" in cues:
        return "give" if "for_you" in cues else "take"
    if person != "you" or verb == "split":
        return verb
    return "" if "asks" in cues else _OPPOSITE.get(verb, "")


def _shares(clause: Clause, verb: str) -> Iterator[Claim]:
    """To ask for much of an item, or to give much of it away, hints at its worth."""
    sides = [(verb, clause.lists[0])]
    if len(clause.lists) > 1 and "for" in clause.cues and verb in _OPPOSITE:
        sides.append((_OPPOSITE[verb], clause.lists[1]))
    for side, listed in sides:
        wished = side in ("need", "take")
        shades = tuple([s for s in _SHADES if wished and s in clause.cues])
        for k, (item, amount) in enumerate(listed):
            kind = f"{side}_{amount}" if amount else side
            yield Claim(kind, (item,), (), (*shades, "later") if side == "take" and k else shades)
