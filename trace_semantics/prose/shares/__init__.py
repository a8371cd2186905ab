"""Offers that divide items between two agents.

`lots` finds how many of what, `claims` for whom, and `division` adds them up. Here they meet the
talk so far, which tells what words refer to and what an offer implies for the items it leaves out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..phrases import phrases
from ..said import Said, Talk, Turn
from ..sentences import Sentence, sentences
from .claims import OPPOSITE, Claim, claims
from .division import Division, Shares, UnclearError, changes, division
from .lots import Mark, Stock, lots, stock

_RECALLED = 3
"""How many messages back `the rest` or `two of them` may refer."""
_TAIL = 600
"""How many of a message's last characters are recalled."""
_TERSE = 5
"""With fewer unknown words than this, a text is little but its claims."""
_REFERRING = ("get", "give", "want", "split", "add")


class _Scene(NamedTuple):
    """A message, and what gives sense to it. Counts are the speaker's."""

    speaker: str
    marks: Sequence[Sequence[Mark]]
    claims: Sequence[Claim]
    """All of them, even those that are only talk."""
    goods: Stock
    running: Shares
    earlier: Sequence[Turn]
    """The last few messages, newest first."""


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    topic = talk.topic
    if not (topic.items and turn.in_full and turn.speaker in topic.agents):
        return []
    goods, pronouns = stock(topic), _pronouns(turn.speaker, topic.agents)
    marks = [lots([pronouns.get(word, word) for word in each.words], goods) for each in sentences]
    if not (every := list(claims(marks))):
        return []

    def turned(counts: Mapping[str, object]) -> Shares:
        """From the first agent's counts to the speaker's, or back."""
        first = turn.speaker == topic.agents[0]
        known = ((i, n) for i, n in counts.items() if i in goods.totals and isinstance(n, int))
        return {item: n if first else goods.totals[item] - n for item, n in known}

    earlier = [each for each, _ in reversed(talk.said[-_RECALLED:])]
    scene = _Scene(turn.speaker, marks, every, goods, turned(talk.running), earlier)
    if not (offered := _offered(_referred(scene), marks)):
        return []
    span = sentences[offered[0].sentence].span()[0], sentences[offered[-1].sentence].span()[1]
    try:
        shares = _amendment(_offer(offered, scene), offered, scene)
    except UnclearError:
        return [Said("unread", span)]
    return [Said("propose", span, turned(shares))] if shares else []


def _pronouns(speaker: str, agents: Sequence[str]) -> Mapping[str, str]:
    """An agent's name stands for `me` or `you`, unless it is also a word such as `a` or `will`."""
    named = {agent.lower(): "me" if agent == speaker else "you" for agent in agents}
    return {name: word for name, word in named.items() if not phrases("shares").at([name], 0)}


def _recalled(turn: Turn, goods: Stock) -> list[list[Mark]]:
    return [lots(each.words, goods) for each in sentences(turn.text[-_TAIL:])]


def _last_item(scene: _Scene) -> str:
    """The one item that the talk was last about, if there was just one."""
    for turn in scene.earlier:
        for marks in reversed(_recalled(turn, scene.goods)):
            if items := {mark.lot.item for mark in marks} - {""}:
                return items.pop() if len(items) == 1 else ""
    return ""


def _referred(scene: _Scene) -> Iterator[Claim]:
    """The claims, with the item that each `two`, `them` or `the other one` stands for."""
    last: str | None = None
    named_in, claimed = -1, ""
    for claim in scene.claims:
        lot = claim.lot
        if lot.of != "it":
            if lot.item:
                last, named_in = lot.item, claim.sentence
                claimed = lot.item if lot.amount == "number" else claimed
            yield claim
        elif claim.verb in _REFERRING or (claim.verb == "person" and lot.amount == "number"):
            if lot.amount == "bare" and claim.verb != "split":
                if claim.sentence != named_in or claim.verb == "want":
                    continue
                lot = lot._replace(amount="them")
            last = _last_item(scene) if last is None else last
            asked = named_in == claim.sentence or _unknown_words(scene.marks[named_in]) < _TERSE
            item = last if asked else claimed or last
            if item and lot.many <= scene.goods.totals[item]:
                yield claim._replace(lot=lot._replace(item=item))


def _unknown_words(marks: Iterable[Mark]) -> int:
    return sum(mark.kind == "word" for mark in marks)


def _weight(claim: Claim, marks: Sequence[Mark]) -> int:
    """2 if a claim makes an offer, 1 if it counts only as part of one, and 0 if it is talk."""
    lot, verb, numbered = claim.lot, claim.verb, claim.lot.amount == "number"
    if claim.denied or verb == "mention" or lot.amount == "some" or lot.of == "unknown":
        return 0
    if lot.of == "it" and not lot.item:
        return 0
    if claim.background:
        return int(numbered)
    if lot.of == "everything" or lot.amount == "them":
        plain = lot.of == "everything" and not _unknown_words(marks)
        return (verb in ("get", "give", "person")) * (1 + plain)
    if lot.amount in ("bare", "the") and verb != "split":
        moves = lot.amount == "the" and verb in ("get", "give", "swap", "have", "person")
        return 0 if not moves else 1 if claim.owner == "x" or verb == "have" else 2
    if verb in ("list", "tag") and not numbered:
        return 1 + (_unknown_words(marks) < 2)
    return 1 if verb == "have" or (verb == "like" and not numbered) else 2


def _offered(every: Iterable[Claim], marks: Sequence[Sequence[Mark]]) -> list[Claim]:
    weighed = [(claim, _weight(claim, marks[claim.sentence])) for claim in every]
    if not (firm := [claim for claim, weight in weighed if weight == 2]):
        return []
    last = firm[-1].sentence
    kept = [c for c, weight in weighed if weight and not (_is_theirs(c) and c.sentence < last)]
    only_asks = len(kept) == 1 and _is_theirs(kept[0]) and kept[0].lot.amount == "plural"
    return [] if only_asks else kept


def _is_theirs(claim: Claim) -> bool:
    """Whether it tells what the other wants. A later sentence may counter that."""
    return (claim.owner, claim.verb) == ("hearer", "want")


def _owned(offered: Sequence[Claim], x: str) -> list[Claim]:
    owners = {"x": x, "y": OPPOSITE[x]}
    return [claim._replace(owner=owners.get(claim.owner, claim.owner)) for claim in offered]


def _guesses(offered: Sequence[Claim], said: Sequence[Claim], rest: str) -> Sequence[str]:
    """Whose a list with no owner may be, the likelier first."""
    if rest:
        return [OPPOSITE[rest]]
    if said and any((claim.owner, claim.verb) == ("x", "swap") for claim in offered):
        return [OPPOSITE[said[0].owner]]
    if any(claim.owner == "y" for claim in offered):  # `this for that` most often gives this
        asked = {claim.owner for claim in offered if claim.lot.yours}
        return ["speaker"] if "x" in asked else ["hearer"] if asked else ["hearer", "speaker"]
    return ["hearer", "speaker"] if said and said[0].owner == "speaker" else ["speaker", "hearer"]


def _offer(offered: Sequence[Claim], scene: _Scene) -> Shares:
    """A list with no owner goes the way that fits the rest of the message, or the last offer."""
    first = offered[0]
    instead = scene.marks[first.sentence][0].kind == "or"  # it replaces an earlier message's offer
    if any(c.uncertain and not (instead and c.sentence == first.sentence) for c in offered):
        raise UnclearError
    totals = scene.goods.totals
    said = [claim for claim in offered if claim.owner not in ("x", "y")]
    if len(said) == len(offered):
        return _implied(said, scene)
    sure, readings = division(said, totals, scene.running), list[Shares]()
    for x in _guesses(offered, said, sure.rest):
        with suppress(UnclearError):
            reading = _implied(_owned(offered, x), scene)
            if sure.named.items() <= reading.items():
                readings.append(reading)

    def distance(shares: Shares) -> float:
        return sum(abs(n - scene.running.get(i, n)) / totals[i] for i, n in shares.items())

    if readings:
        return min(readings, key=distance)
    unowned = [claim for claim in offered if claim.owner in ("x", "y")]
    if not said or (unowned[-1] is offered[-1] and (unowned[1:] or unowned[0].verb == "do")):
        raise UnclearError
    return _implied(said, scene)


def _amendment(shares: Shares, offered: Sequence[Claim], scene: _Scene) -> Shares:
    """Terms that earlier ones would complete must leave no doubt that those are to stay."""
    kept = scene.running.keys() - shares.keys()
    if not (shares and kept and kept | shares.keys() == scene.goods.totals.keys()):
        return shares
    if len(shares) == 1 and shares.items() <= scene.running.items():
        return {}  # to repeat one count is not to agree to the others
    places = {claim.sentence for claim in offered}
    beside = [claim.lot for claim in scene.claims if claim.sentence in places]
    placed = {claim.lot.many for claim in offered if claim.lot.of == "it"}
    counts = {lot.many for lot in beside if lot.amount == "number" and not lot.item}
    swaps = any((claim.verb, claim.lot.amount) == ("swap", "number") for claim in offered)
    # `One for one` may give the new counts, or changes to the old ones.
    if swaps or counts - placed or any(lot.item in kept for lot in beside):
        raise UnclearError
    return shares


def _set_aside(owner: str, scene: _Scene) -> Shares:
    """What someone is to have, when a message gives the other `the rest` and says no more."""
    totals = scene.goods.totals
    spoken_of = [c._replace(owner=owner) for c in scene.claims if c.lot.item]
    if any(claim.lot.amount == "some" for claim in spoken_of):
        raise UnclearError
    if spoken_of:
        return division(spoken_of, totals, scene.running).named
    for turn in scene.earlier:
        side = owner if turn.speaker == scene.speaker else OPPOSITE[owner]
        marks = _recalled(turn, scene.goods)
        if items := {c.lot.item for c in _offered(claims(marks), marks) if c.owner in (side, "x")}:
            return {i: n for i, n in scene.running.items() if i in items or "" in items}
    raise UnclearError


def _is_whole(offered: Sequence[Claim], found: Division, scene: _Scene) -> bool:
    """Whether one side's list is all that it is to have, and no step in a longer bargain."""
    totals, running, named, first = scene.goods.totals, scene.running, found.named, offered[0]
    if found.halved or {claim.owner for claim in offered} not in ({"speaker"}, {"hearer"}):
        return False
    cues = {mark.kind for k in {claim.sentence for claim in offered} for mark in scene.marks[k]}
    goes_on = "also" in cues or scene.marks[first.sentence][0].kind == "and" or changes(first)
    if running and goes_on:
        return False
    terse = sum(map(_unknown_words, scene.marks)) < _TERSE
    repeats = named.items() <= running.items()
    if len({c.lot.item for c in offered if not c.background and c.lot.of != "it"}) > 1:
        by_steps = len(running) < len(totals) and running.keys() - named.keys()
        return terse or not (repeats or by_steps)
    if any(0 < n < totals[item] for item, n in named.items()):
        return False
    plural = any(claim.lot.amount == "plural" for claim in offered)  # `the hats`, not `3 sand`
    if running and first.owner == "hearer":
        return "only" in cues or ((plural or terse) and not repeats and "if" not in cues)
    return plural or (terse and (not running or "only" in cues or first.verb == "want"))


def _implied(offered: Sequence[Claim], scene: _Scene) -> Shares:
    """The terms, with what they imply for the items that they leave out."""
    totals, running = scene.goods.totals, scene.running
    named, rest, halved = found = division(offered, totals, running)
    if named and any(running.get(item) in (0, totals[item]) for item in halved):
        raise UnclearError  # it is not to keep its value, and has no new one
    if rest and not named and any(claim.lot.of == "rest" for claim in offered):
        named = _set_aside(OPPOSITE[rest], scene)
    unsettled, unwanted = set(halved), dict[str, int]()
    if not rest and named and _is_whole(offered, found, scene):
        rest = OPPOSITE[offered[0].owner]
        for claim in scene.claims:
            if claim.denied and claim.verb == "want" and claim.owner == "speaker":
                unwanted[claim.lot.item] = 0
            elif claim.lot.amount == "some" and claim.verb in ("get", "give", "want"):
                unsettled.add(claim.lot.item)
    if not rest:
        return named
    left = {item: unwanted.get(item, n * (rest == "speaker")) for item, n in totals.items()}
    return {item: n for item, n in left.items() if item not in unsettled} | dict(named)
