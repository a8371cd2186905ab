"""Offers that divide items between two agents.

`lots` finds how many of what, `claims` for whom, and `division` adds them up. Here they meet the
talk so far, which tells what words refer to and what an offer implies for the items it leaves out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from .claims import OPPOSITE, Claim, claims
from .division import Division, Shares, UnclearError, changes, division
from .lots import Mark, Stock, lots, stock
from .phrases import phrases
from .said import Said, Talk, Turn
from .sentences import Sentence, sentences

_RECALLED = 3
"""How many messages back `the rest` or `two of them` may refer."""
_TAIL = 600
"""How many of a message's last characters are recalled."""
_TERSE = 5
"""With fewer unknown words than this, a text is little but its claims."""
LOG = []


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
        shares = _offer(offered, scene)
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
    named_in = -1
    for claim in scene.claims:
        lot = claim.lot
        if lot.of != "it":
            last, named_in = (lot.item, claim.sentence) if lot.item else (last, named_in)
            yield claim
        elif claim.verb in ("get", "give", "want", "split", "add") and not claim.denied:
            if lot.amount == "bare" and claim.verb != "split":
                if claim.sentence != named_in or claim.verb == "want":
                    continue
                lot = lot._replace(amount="them")
            last = _last_item(scene) if last is None else last
            if last and lot.count <= scene.goods.totals[last]:
                yield claim._replace(lot=lot._replace(item=last))


def _unknown_words(marks: Iterable[Mark]) -> int:
    return sum(mark.kind == "word" for mark in marks)


def _weight(claim: Claim, marks: Sequence[Mark]) -> int:
    """2 if a claim makes an offer, 1 if it counts only as part of one, and 0 if it is talk."""
    lot, verb, numbered = claim.lot, claim.verb, claim.lot.amount == "number"
    if claim.denied or verb == "mention" or lot.amount in ("some", "them") or lot.of == "unknown":
        return 0
    if lot.of == "it" and not lot.item:
        return 0
    if claim.background:
        return int(numbered)
    if lot.of in ("everything", "nothing"):
        return int(verb in ("get", "give"))
    if lot.amount in ("bare", "the") and verb != "split":
        moves = lot.amount == "the" and verb in ("get", "give", "swap", "have")
        return 0 if not moves else 1 if claim.owner == "x" or verb == "have" else 2
    if verb in ("list", "tag") and not numbered:
        return 1 + (_unknown_words(marks) < 2)
    return 1 if verb == "have" or (verb == "like" and not numbered) else 2


def _offered(every: Iterable[Claim], marks: Sequence[Sequence[Mark]]) -> list[Claim]:
    weighed = [(claim, _weight(claim, marks[claim.sentence])) for claim in every]
    offers = any(weight == 2 for _, weight in weighed)
    return [claim for claim, weight in weighed if weight and offers]


def _owned(offered: Sequence[Claim], x: str) -> list[Claim]:
    owners = {"x": x, "y": OPPOSITE[x]}
    return [claim._replace(owner=owners.get(claim.owner, claim.owner)) for claim in offered]


def _offer(offered: Sequence[Claim], scene: _Scene) -> Shares:
    """A list with no owner goes the way that fits the rest of the message, or the last offer."""
    if offered[-1].uncertain and (offered[1:] or not scene.marks[offered[0].sentence][0].kind == "or"):
        raise UnclearError
    totals = scene.goods.totals
    said = [claim for claim in offered if claim.owner not in ("x", "y")]
    if len(said) == len(offered):
        return _implied(said, scene)
    sure = division(said, totals, scene.running)
    swaps = any(claim.owner == "y" for claim in offered)
    likelier = OPPOSITE[said[0].owner] if said else "hearer" if swaps else "speaker"
    likelier = OPPOSITE[sure.rest] if sure.rest else likelier.replace("both", "speaker")
    readings = list[Shares]()
    for x in (likelier, OPPOSITE[likelier])[: 1 if sure.rest else 2]:
        with suppress(UnclearError):
            reading = _implied(_owned(offered, x), scene)
            if sure.named.items() <= reading.items():
                readings.append(reading)
    if not readings:
        if not said:
            raise UnclearError
        return _implied(said, scene)

    def distance(shares: Shares) -> float:
        return sum(abs(n - scene.running.get(i, n)) / totals[i] for i, n in shares.items())

    return min(readings, key=distance)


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
    totals, running, named = scene.goods.totals, scene.running, found.named
    side = offered[0].owner
    if found.halved or any(claim.owner != side for claim in offered) or side == "both":
        return False
    first = scene.marks[offered[0].sentence]
    cues = {mark.kind for k in {claim.sentence for claim in offered} for mark in scene.marks[k]}
    terse = sum(map(_unknown_words, scene.marks)) < _TERSE
    adds = "also" in cues or first[0].kind == "and" or changes(offered[0])
    entire = all(n in (0, totals[item]) for item, n in named.items())
    agrees = named.items() <= running.items()
    listed = len({c.lot.item for c in offered if not c.background and c.lot.of != "it"})
    plural = any(c.lot.amount == "plural" for c in offered)
    f = dict(n=listed, entire=entire, agrees=agrees, side=side, run=min(len(running),3), only="only" in cues, also=adds, terse=terse, want=all(c.verb=="want" for c in offered), plural=plural, cond="if" in cues)
    if len(named)<len(totals): LOG.append((f, {i: n * (side == "hearer") for i, n in totals.items()} | dict(named), {**running, **named}, scene.speaker))
    if running and adds:
        return False
    if listed > 1:
        return terse or not (agrees or running.keys() & (totals.keys() - named.keys()) and len(running) < len(totals))
    if not entire or ("if" in cues and running and not plural):
        return False
    if running and side == "hearer":
        return plural and not agrees or "only" in cues
    return plural or terse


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
