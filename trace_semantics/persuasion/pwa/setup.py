"""The declarations of a PWA transcript: the topic, the players, and the preference levels."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ...syntax import Declaration, InputError, Scanner, suggestion
from ...syntax.declarations import once, require_two
from ..formulas import Formula, complement
from .logic import ACCEPTANCE, ASSERTION, Base, Premises

KEYWORDS = ("topic", "reasoning", "believes", "attitudes", "support", "level")
PERSONAL = ("believes", "attitudes", "support")
MAX_BELIEFS = 100


class Player(NamedTuple):
    beliefs: Premises = ()
    assertion: str = "thoughtful"
    acceptance: str = "skeptical"
    support: tuple[str, ...] = ("any",)


def _best(supports: list[int], score: Callable[[int], float]) -> list[int]:
    best = max(map(score, supports), default=0)
    return [premises for premises in supports if score(premises) == best]


CHOICES: Mapping[str, Callable[[list[int], Base, Player], list[int]]] = {
    "any": lambda found, base, player: found,
    "assertable": lambda found, base, player: [s for s in found if base.meets(player.assertion, s)],
    # A base lists its player's beliefs first.
    "believed": lambda found, base, player: [s for s in found if not s >> len(player.beliefs)],
    "strongest": lambda found, base, player: _best(found, base.strength),
    "smallest": lambda found, base, player: _best(found, lambda s: -s.bit_count()),
    "largest": lambda found, base, player: _best(found, int.bit_count),
}
"""Ways to narrow the supports that may answer a challenge. A player's apply in order."""


@dataclass(frozen=True)
class Setup:
    topic: Formula | None = None
    reasoning: str = "shared"
    players: Mapping[str, Player] = field(default_factory=dict)
    levels: Mapping[Formula, int] = field(default_factory=dict)


def parse_setup(
    agents: Sequence[str], declarations: Sequence[Declaration], read: Callable[[Scanner], Formula]
) -> Setup:
    require_two("pwa", agents)
    topic, reasoning, players = None, "shared", dict.fromkeys(agents, Player())
    seen, ranked = dict[str, Scanner](), dict[Formula, tuple[int, Scanner]]()
    for keyword, scanner in declarations:
        agent = scanner.among("an agent", agents) if keyword in PERSONAL else ""
        if keyword == "level":
            level = _level(scanner)
            for formula in scanner.listed(partial(read, scanner)):
                if ranked.setdefault(formula, (level, scanner))[0] != level:
                    raise scanner.error(f"{formula} already has level {ranked[formula][0]}", 0)
            continue
        if keyword != "believes":
            once(seen, f"{keyword} {agent}".strip(), scanner)
        scanner.expect(":")
        if keyword == "topic":
            topic = read(scanner)
        elif keyword == "reasoning":
            reasoning = scanner.choice("own or shared", ("own", "shared"))
        else:
            players[agent] = _amended(players[agent], keyword, scanner, read)
    if topic is None:
        raise InputError("pwa needs a topic", hint="declare it, as in `topic: safe`")
    known = [topic, *(belief for player in players.values() for belief in player.beliefs)]
    usable = {*known, *map(complement, known)}
    for formula, (_, scanner) in ranked.items():
        if formula not in usable:
            message = f"{formula} is no belief or topic, nor the complement of one"
            raise scanner.error(message, 0, suggestion(str(formula), map(str, known)))
    return Setup(topic, reasoning, players, {f: level for f, (level, _) in ranked.items()})


def _level(scanner: Scanner) -> int:
    start, level = scanner.at, scanner.number("a level")
    if not isinstance(level, int):
        raise scanner.error("a level is a whole number", start)
    scanner.expect(":")
    return level


def _amended(
    player: Player, keyword: str, scanner: Scanner, read: Callable[[Scanner], Formula]
) -> Player:
    if keyword == "support":
        choices = scanner.listed(partial(scanner.choice, "a choice of support", CHOICES))
        return player._replace(support=tuple(choices))
    if keyword == "believes":
        more = [] if scanner.done else scanner.listed(partial(read, scanner))
        if len(beliefs := tuple(dict.fromkeys([*player.beliefs, *more]))) > MAX_BELIEFS:
            raise scanner.error(f"an agent may believe at most {MAX_BELIEFS} formulas", 0)
        return player._replace(beliefs=beliefs)
    words = (*ASSERTION, *ACCEPTANCE, "sceptical")
    given = scanner.listed(partial(scanner.choice, "an attitude", words))
    given = [word.replace("sceptical", "skeptical") for word in given]
    asserts, accepts = ([word for word in given if word in k] for k in (ASSERTION, ACCEPTANCE))
    if len(asserts) != 1 or len(accepts) != 1:
        hint = f"one of {', '.join(ASSERTION)}, and one of {', '.join(ACCEPTANCE)}"
        raise scanner.error("an agent has one assertion and one acceptance attitude", 0, hint)
    return player._replace(assertion=asserts[0], acceptance=accepts[0])


def show_setup(setup: Setup, name: Callable[[str], str]) -> Iterator[str]:
    if setup.topic:
        yield f"topic: {setup.topic}"
    yield f"reasoning: {setup.reasoning}"
    for agent, player in setup.players.items():
        if player.beliefs:
            yield f"believes {name(agent)}: {', '.join(map(str, player.beliefs))}"
        yield f"attitudes {name(agent)}: {player.assertion}, {player.acceptance}"
        if player.support != Player().support:
            yield f"support {name(agent)}: {', '.join(player.support)}"
    for level in sorted(set(setup.levels.values()), reverse=True):
        yield f"level {level}: {', '.join(str(f) for f, x in setup.levels.items() if x == level)}"
