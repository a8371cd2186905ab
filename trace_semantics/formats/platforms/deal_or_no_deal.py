"""Deal or No Deal (Lewis et al., EMNLP 2017): two people divide books, hats and balls.

A line is one side's view of a chat, and the two views make one dialogue. Agent `a` is whoever
speaks first, so that both views read alike, and a proposal gives the units that go to `a`.
"""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ...deals.notation import observed
from ...deals.proposal import Range
from ...dialogue import Move, Protocol, Transcript
from ...syntax import InputError, Place
from ..format import Entry, Reading, unreadable
from ..source import Source, require_text
from .profiles import declared

_ITEMS = ("book", "hat", "ball")
_OTHER = {"a": "b", "b": "a"}
_SIX = r"\d{1,9}(?: \d{1,9}){5}"
_PICK = r"item0=\d{1,9} item1=\d{1,9} item2=\d{1,9}"
_FAILURE = r"disagree|no[ _]agreement|disconnect"
_START = (
    r"(?m)^[ \t]*(?:<input>(?:[ \t]+\d+){6}[ \t]+</input>[ \t]+<dialogue>"
    r"|(?:\d+[ \t]+){6}(?:YOU|THEM):.*<selection>)"
)
_TAGGED = (
    rf"<input> (?P<own>{_SIX}) </input> <dialogue> (?P<chat>.*?) ?</dialogue> <output> "
    rf"(?:(?P<pick>{_PICK}) (?P<rest>{_PICK})|<(?P<failure>{_FAILURE})>(?: <(?:{_FAILURE})>)*+)"
    rf" </output> <partner_input> (?P<other>{_SIX}) </partner_input>"
)
_RAW = (
    rf"(?P<own>{_SIX}) (?P<chat>.*<(?:selection|eos)>)"
    rf" (?:(?P<pick>{_PICK})|<?(?P<failure>{_FAILURE})>?)"
    rf"(?: <eos>)? reward=(?:(?P<reward>\d{{1,9}})|(?P<unpaid>{_FAILURE}))"
    rf" (?P<verdict>agree|disagree) (?P<other>{_SIX})"
)
_Numbers = tuple[int, ...]


class _View(NamedTuple):
    """One line. `picks` has the units that each side claimed for itself, where it says."""

    line: int
    you: str
    counts: _Numbers
    values: tuple[_Numbers, _Numbers]
    turns: tuple[tuple[str, str], ...]
    closer: str
    picks: dict[str, _Numbers]
    ending: str
    reward: int | None


def recognises(source: Source) -> bool:
    return not source.is_json and re.search(_START, source.head[: 2**14]) is not None


def accompanies(source: Source) -> bool:
    """`data.txt`, where the three files that the authors split it into lie beside it."""
    splits = (source.path.with_name(f"{name}.txt") for name in ("train", "val", "test"))
    whole = source.path.name == "data.txt" and all(path.is_file() for path in splits)
    return whole and recognises(source)


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    for line, views in _chats(source).items():
        id = f"{source.id}-{line}"
        if isinstance(views, InputError):
            yield unreadable(id, name, views)
        else:
            yield Entry(id, name, partial(_transcript, views, id, name))


def _chats(source: Source) -> dict[int, list[_View] | InputError]:
    """The views of each chat, by its first line. Only opposite sides pair, however far apart."""
    chats: dict[int, list[_View] | InputError] = {}
    waiting = defaultdict[Hashable, deque[list[_View]]](deque)
    with source.opened() as lines:
        for line, text in ((n, text) for n, text in enumerate(lines, 1) if text.strip()):
            try:
                view = _view(require_text(text, str(source.path), line), line)
            except InputError as error:
                chats[line] = InputError(error.message, Place(str(source.path), line), error.hint)
                continue
            chat = (view.counts, view.values, view.turns)
            if partners := waiting.get((chat, _OTHER[view.you])):
                partners.popleft().append(view)
            else:
                chats[line] = views = [view]
                waiting[chat, view.you].append(views)
    return chats


def _numbers(text: str) -> _Numbers:
    return tuple(int(word.rpartition("=")[2]) for word in text.split())


def _view(text: str, line: int) -> _View:
    text = " ".join(text.split())
    if not (found := re.fullmatch(_TAGGED, text) or re.fullmatch(_RAW, text)):
        hint = "a line has six numbers, the chat, the selection, and the other side's six numbers"
        raise InputError("this is not a whole line of Deal or No Deal", hint=hint)
    parts = found.groupdict()
    own, other = _numbers(parts["own"]), _numbers(parts["other"])
    if own[::2] != other[::2]:
        raise InputError("the two sides have different counts of the items")
    you = "b" if parts["chat"].startswith("THEM:") else "a"
    turns = _turns(parts["chat"], you)
    closer = turns.pop()[0] if turns and turns[-1][1] == "<selection>" else "a"
    given = {you: parts["pick"], _OTHER[you]: parts.get("rest")}
    picks = {agent: _numbers(pick) for agent, pick in given.items() if pick}
    failure = parts["failure"] or parts.get("unpaid")
    ending = (failure or parts.get("verdict") or "agree").replace(" ", "_")
    if parts.get("verdict") == "disagree" and ending != "disconnect":
        ending = "disagree"  # only this side chose no agreement
    values = (own[1::2], other[1::2]) if you == "a" else (other[1::2], own[1::2])
    reward = int(parts["reward"]) if parts.get("reward") else None
    return _View(line, you, own[::2], values, tuple(turns), closer, picks, ending, reward)


def _turns(chat: str, you: str) -> list[tuple[str, str]]:
    turns, agents = [], {"YOU": you, "THEM": _OTHER[you]}
    for turn in filter(None, map(str.strip, chat.split("<eos>"))):
        label, _, words = turn.partition(":")
        if label not in agents:
            raise InputError(f"the turn {turn!r:.60} starts with neither YOU: nor THEM:")
        turns.append((agents[label], words.strip()))
    return turns


def _transcript(views: Sequence[_View], id: str, source: str) -> Transcript:
    first = views[0]
    endings = {view.ending for view in views}
    # When one side is cut off, the other's line may say only that they did not agree.
    ending = next(e for e in ("disconnect", "disagree", "no_agreement", "agree") if e in endings)
    splits = _splits(views)
    clash = len(set(splits.values())) > 1 or any(
        _share(first.counts, agent, pick) != splits[agent]
        for view in views
        for agent, pick in view.picks.items()
    )
    warnings = list(_misscored(views)) if ending == "agree" else []
    if "agree" in endings and (clash or len(endings) > 1):
        lines = " and ".join(f"line {view.line}" for view in views)
        warnings.append(f"the selections on {lines} do not fit together, so there is no deal")
        ending = "disagree"
    issues = {item: Range(0, count) for item, count in zip(_ITEMS, first.counts, strict=True)}
    offers = {a: observed(dict(zip(_ITEMS, s, strict=True)), issues) for a, s in splits.items()}
    order = (first.closer, _OTHER[first.closer])
    closing: list[tuple[str | None, str, object]]
    if ending == "agree":
        deal = offers[first.you]
        closing = [(order[0], "propose", deal), (order[1], "accept", deal)]
    else:
        closing = [(agent, "propose", offers[agent]) for agent in order if agent in offers]
        closing.append((None, "end", None))
    moves = [Move(t, agent, "say", None, words) for t, (agent, words) in enumerate(first.turns, 1)]
    moves += [Move(t, *move, derived=True) for t, move in enumerate(closing, len(moves) + 1)]
    protocol, fields = _protocol(first.counts, first.values), {"ending": ending}
    return Transcript(protocol, tuple(moves), id, fields, source=source, warnings=tuple(warnings))


def _share(counts: _Numbers, agent: str, pick: _Numbers) -> _Numbers:
    """What goes to `a` if this agent gets its pick."""
    return pick if agent == "a" else tuple(n - k for n, k in zip(counts, pick, strict=True))


def _splits(views: Sequence[_View]) -> dict[str, _Numbers]:
    return {a: _share(view.counts, a, pick) for view in views for a, pick in view.picks.items()}


def _misscored(views: Sequence[_View]) -> Iterator[str]:
    for view in views:
        pairs = zip(view.values[view.you == "b"], view.picks[view.you], strict=True)
        worth = sum(value * units for value, units in pairs)
        if view.reward not in (None, worth):
            yield f"line {view.line} records a reward of {view.reward}, for items worth {worth}"


@lru_cache(maxsize=1024)
def _protocol(counts: _Numbers, values: tuple[_Numbers, _Numbers]) -> Protocol:
    stock = list(zip(_ITEMS, counts, strict=True))
    # An item has at least one unit.
    lines = [("item", f"{item}: {n}") if n else ("issue", f"{item}: 0..0") for item, n in stock]
    lines.append(("words", "ball: basketball"))
    shares = (_ITEMS, [f"({count} - {item})" for item, count in stock])
    for agent, worth, share in zip(_OTHER, values, shares, strict=True):
        utility = " + ".join(f"{n} * {units}" for n, units in zip(worth, share, strict=True))
        lines += [("utility", f"{agent}: {utility}"), ("no-deal", f"{agent}: 0")]
    return declared(tuple(_OTHER), lines)
