"""Offers that divide items between two agents."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from .claims import OPPOSITE, Claim, Clause, claims
from .division import Division, Heard, Shares, UnclearError, division
from .lots import Mark, Stock, lots, stock
from .said import Said, Talk, Turn
from .sentences import Sentence, sentences

_RECALLED = 3
"""How many messages back `the rest` or `two of them` may refer."""
_TAIL = 600
"""How many of a message's last characters are recalled."""
LOG = []


class _Scene(NamedTuple):
    """What gives sense to a message. Counts are the speaker's."""

    goods: Stock
    running: Shares
    speaker: str
    earlier: Sequence[Turn]
    """The last few messages, newest first."""


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    topic = talk.topic
    if not (topic.items and turn.in_full and turn.speaker in topic.agents):
        return []
    goods = stock(topic)

    def turned(counts: Mapping[str, object]) -> Shares:
        """From the first agent's counts to the speaker's, or back."""
        first = turn.speaker == topic.agents[0]
        known = ((i, n) for i, n in counts.items() if i in goods.totals and isinstance(n, int))
        return {item: n if first else goods.totals[item] - n for item, n in known}

    earlier = [each for each, _ in reversed(talk.said[-_RECALLED:])]
    scene = _Scene(goods, turned(talk.running), turn.speaker, earlier)
    marks = [lots(sentence.words, goods) for sentence in sentences]
    if not (heard := _offered(list(_referred(_heard(marks), scene)))):
        return []
    span = sentences[heard[0].sentence].span()[0], sentences[heard[-1].sentence].span()[1]
    try:
        shares = _offer(heard, marks, scene)
    except UnclearError:
        return [Said("unread", span)]
    return [Said("propose", span, turned(shares))] if shares else []


def _heard(marks: Sequence[Sequence[Mark]]) -> Iterator[Heard]:
    """A heading such as `You get:` holds for the lines of a list beneath it."""
    heading: Clause | None = None
    for k, own in enumerate(marks):
        kinds = [mark.kind for mark in own if mark.kind not in ("stop", "aside")]
        listed = next((kind for kind in kinds if kind != "colon"), "") == "lot"
        clause = heading if heading and listed else Clause()
        yield from (Heard(claim, k) for claim in claims(own, clause))
        heading = clause if clause is heading or kinds[-1:] == ["colon"] else None


def _recalled(turn: Turn, goods: Stock) -> list[Heard]:
    return list(_heard([lots(each.words, goods) for each in sentences(turn.text[-_TAIL:])]))


def _last_item(scene: _Scene) -> str:
    """The one item that the talk was last about, if there was just one."""
    for turn in scene.earlier:
        if named := [h for h in _recalled(turn, scene.goods) if h.claim.lot.item]:
            items = {h.claim.lot.item for h in named if h.sentence == named[-1].sentence}
            return items.pop() if len(items) == 1 else ""
    return ""


def _referred(heard: Iterator[Heard], scene: _Scene) -> Iterator[Heard]:
    """With the item that each `two`, `them` or `the other one` stands for."""
    last: str | None = None
    for claim, sentence in heard:
        lot = claim.lot
        if lot.of == "it":
            if claim.verb not in ("get", "give", "want", "split", "swap", "add"):
                continue
            if lot.amount == "bare" and claim.verb != "split":
                continue
            if not (last := _last_item(scene) if last is None else last):
                continue
            claim = claim._replace(lot=lot._replace(item=last))
        last = lot.item or last
        yield Heard(claim, sentence)


def _weight(claim: Claim) -> int:
    """2 if a claim makes an offer, 1 if it counts only as part of one, and 0 if it is talk."""
    lot, verb = claim.lot, claim.verb
    if verb in ("mention", "denied") or lot.amount in ("some", "extra"):
        return 0
    if lot.of in ("everything", "nothing"):
        return int(verb in ("get", "give"))
    if lot.amount == "bare" and verb != "split":
        return 0
    if lot.amount == "the":
        return 0 if claim.background else 2 if verb in ("get", "give", "swap", "split") else 0
    if claim.background or verb in ("have", "like"):
        return int(lot.amount == "number" or not claim.background)
    if verb == "tag" and lot.amount == "plural":
        return 1
    return 2


def _offered(heard: Sequence[Heard]) -> list[Heard]:
    weights = [_weight(claim) for claim, _ in heard]
    return [h for h, weight in zip(heard, weights, strict=True) if weight] * (2 in weights)


def _owned(heard: Sequence[Heard], x: str) -> list[Heard]:
    owners = {"x": x, "y": OPPOSITE[x]}
    return [Heard(c._replace(owner=owners.get(c.owner, c.owner)), k) for c, k in heard]


def _offer(heard: Sequence[Heard], marks: Sequence[Sequence[Mark]], scene: _Scene) -> Shares:
    if any(claim.alternative for claim, _ in heard[1:]):
        raise UnclearError
    cues = {mark.kind for k in {each.sentence for each in heard} for mark in marks[k]}
    talk = sum(mark.kind == "word" for own in marks for mark in own)
    totals = scene.goods.totals

    def reading(x: str) -> Shares:
        return _completed(division(_owned(heard, x), totals, scene.running), cues, talk, scene, heard)

    owners = {claim.owner for claim, _ in heard}
    if not owners & {"x", "y"}:
        return reading("speaker")
    said = owners & {"speaker", "hearer"}
    if len(said) == 2:
        return _offer([h for h in heard if h.claim.owner not in ("x", "y")], marks, scene)
    readings = {}
    for x in ("speaker", "hearer"):
        with suppress(UnclearError):
            readings[x] = reading(x)
    if not readings:
        raise UnclearError
    if said:
        (side,) = said
        items = [c.lot.item for c, _ in heard if c.owner == side]
        shared = any(c.lot.item in items for c, _ in heard if c.owner == "x")
        if (shared or "" in items) and OPPOSITE[side] in readings:
            return readings[OPPOSITE[side]]

    def distance(x: str) -> float:
        return sum(abs(n - scene.running.get(i, n)) / totals[i] for i, n in readings[x].items())

    return readings[min(readings, key=distance)]


def _kept(owner: str, scene: _Scene) -> Shares:
    """What the latest offer outright gave to someone, which `the rest` is then the rest of."""
    for turn in scene.earlier:
        side = owner if turn.speaker == scene.speaker else OPPOSITE[owner]
        heard = _offered(_recalled(turn, scene.goods))
        if items := {c.lot.item for c, _ in heard if c.owner in (side, "x")}:
            return {i: n for i, n in scene.running.items() if i in items or "" in items}
    raise UnclearError


def _completed(found: Division, cues: set[str], talk: int, scene: _Scene, heard) -> Shares:
    """With what an offer implies for the items that it leaves out."""
    named, rest, totals = found.named, found.rest, scene.goods.totals
    if rest == "both":
        return named
    if rest and not named and any(c.lot.of == "rest" for c, _ in heard):
        named = _kept(OPPOSITE[rest], scene)
    if not rest and len(found.sides) == 1 and "both" not in found.sides and len(named) < len(totals):
        (side,) = found.sides
        whole = {i: n * (side == "hearer") for i, n in totals.items()} | dict(named)
        entire = all(n in (0, totals[i]) for i, n in named.items())
        agrees = all(scene.running.get(i) == n for i, n in named.items())
        f = dict(n=len(named), entire=entire, agrees=agrees, side=side, run=min(len(scene.running),3), only="only" in cues, also="also" in cues or found.amends, terse=talk<5, want=all(c.verb=="want" for c,_ in heard), plural=any(c.lot.amount=="plural" for c,_ in heard))
        LOG.append((f, whole, {**scene.running, **named}, scene.speaker))
        if f["also"] and scene.running:
            return named
        if len(named) > 1 or f["plural"] or (talk < 5 and (entire or f["only"])):
            rest = OPPOSITE[side]
    if not rest:
        return named
    return {item: n * (rest == "speaker") for item, n in totals.items()} | dict(named)
