"""Offers that divide items between two agents."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..syntax.numbers import Number
from .claims import OPPOSITE, Claim, claims
from .lots import Lot, Stock, lots, stock, units
from .said import Said, Talk, Turn
from .sentences import Sentence, sentences

Shares = dict[str, int]
"""How many of each item the speaker has."""


class _Heard(NamedTuple):
    claim: Claim
    sentence: int


class Unclear(Exception):
    pass


def read(turn: Turn, parts: Sequence[Sentence], talk: Talk) -> list[Said]:
    topic = talk.topic
    if not (topic.items and turn.in_full and turn.speaker in topic.agents):
        return []
    goods = stock(topic)
    marks = [lots(part.words, goods) for part in parts]
    every = [_Heard(claim, k) for k, each in enumerate(marks) for claim in claims(each)]
    if not every:
        return []
    heard = [h for h in _referred(every, talk, goods) if _counts(h.claim, goods.totals)]
    if not heard:
        return []
    span = parts[heard[0].sentence].span()[0], parts[heard[-1].sentence].span()[1]
    first = turn.speaker == topic.agents[0]
    totals = goods.totals

    def turned(shares):
        return {i: n if first else totals[i] - n for i, n in shares.items() if i in totals}

    cues = {m.kind for k in {h.sentence for h in heard} for m in marks[k]}
    try:
        shares = _offer(heard, cues, totals, turned(talk.running), talk, turn, parts)
    except Unclear:
        return [Said("unread", span)]
    return [Said("propose", span, turned(shares))] if shares else []


def _referred(heard, talk, goods):
    last = None
    for claim, k in heard:
        lot = claim.lot
        if lot.of == "item":
            last = lot.item
        elif lot.of == "it":
            if last is None and talk.said:
                named = {m.lot.item for s in sentences(talk.said[-1][0].text[-400:]) for m in lots(s.words, goods) if m.lot.item}
                last = named.pop() if len(named) == 1 else ""
            if not last or claim.verb in ("list", "do", "have", "tag") or (lot.amount in ("bare",) and claim.verb != "split"):
                continue
            claim = claim._replace(lot=lot._replace(of="item", item=last))
        yield _Heard(claim, k)


def _counts(claim, totals):
    lot = claim.lot
    if claim.verb in ("mention", "denied") or lot.amount == "some":
        return False
    if lot.of in ("everything", "nothing") and claim.verb not in ("get", "give"):
        return False
    if lot.amount in ("bare", "the") and lot.of == "item" and totals[lot.item] > 1:
        return claim.verb in ("get", "give", "swap", "split") and (lot.amount == "the")
    return True


def _offer(heard, cues, totals, running, talk, turn, parts):
    if any(h.claim.alternative for h in heard):
        raise Unclear
    if any(not h.claim.owner for h in heard):
        return _terms([h._replace(claim=h.claim._replace(owner=h.claim.owner or "speaker")) for h in heard], cues, totals, running)
    return _terms(heard, cues, totals, running)


def _terms(heard, cues, totals, running):
    mine, rest, sides = {}, "", set()
    for (lot, owner, verb, _), k in heard:
        sides.add(owner)
        if lot.of in ("rest", "everything"):
            rest = owner
            continue
        for item in totals if lot.of == "each" else [lot.item] if lot.item else []:
            n = units(lot, totals[item])
            if lot.amount == "remaining" and item in mine:
                continue
            if verb == "split":
                n = totals[item] / 2
            if n != int(n) or not 0 <= n <= totals[item]:
                raise Unclear
            mine[item] = int(n if owner == "speaker" else totals[item] - n)
    if not rest and len(sides) == 1:
        rest = OPPOSITE[sides.pop()]
    if rest in ("speaker", "hearer"):
        mine = {i: n * (rest == "speaker") for i, n in totals.items()} | mine
    return mine
