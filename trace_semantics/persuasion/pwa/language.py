"""The declarations and moves of `pwa`, from and to text."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from ...syntax import Declaration, InputError, Scanner, suggestion
from ...syntax.declarations import once, require_two
from ...syntax.formulas import Formula, complement
from ..language import Persuasion
from .classical import MAX_CLAUSES, clause_counts
from .logic import ACCEPTANCE, ASSERTION
from .procedure import CHOICES, Player, Setup, Support

MAX_BELIEFS = 100


@dataclass(frozen=True)
class PWALanguage(Persuasion):
    """`claim` holds a formula or a `Support`."""

    setup: Setup = field(default_factory=Setup)

    acts = ("claim", "why", "concede", "say")
    personal = ("believes", "attitudes", "support")
    keywords = ("topic", "reasoning", *personal, "level")

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        require_two("pwa", agents)
        topic, reasoning, players = None, "shared", dict.fromkeys(agents, Player())
        seen, ranked = dict[str, Scanner](), dict[Formula, tuple[int, Scanner]]()
        for keyword, scanner in declarations:
            agent = scanner.among("an agent", agents) if keyword in self.personal else ""
            if keyword == "level":
                level = _level(scanner)
                for formula in scanner.listed(partial(self.formula, scanner)):
                    if ranked.setdefault(formula, (level, scanner))[0] != level:
                        raise scanner.error(f"{formula} already has level {ranked[formula][0]}", 0)
                continue
            if keyword != "believes":
                once(seen, f"{keyword} {agent}".strip(), scanner)
            scanner.expect(":")
            if keyword == "topic":
                topic = self.formula(scanner)
            elif keyword == "reasoning":
                reasoning = scanner.choice("own or shared", ("own", "shared"))
            else:
                players[agent] = self._amended(players[agent], keyword, scanner)
        if topic is None:
            raise InputError("pwa needs a topic", hint="declare it, as in `topic: safe`")
        known = [topic, *(belief for player in players.values() for belief in player.beliefs)]
        usable = {*known, *map(complement, known)}
        for formula, (_, scanner) in ranked.items():
            if formula not in usable:
                message = f"{formula} is no belief or topic, nor the complement of one"
                raise scanner.error(message, 0, suggestion(str(formula), map(str, known)))
        levels = {formula: level for formula, (level, _) in ranked.items()}
        return replace(self, agents=agents, setup=Setup(topic, reasoning, players, levels))

    def _amended(self, player: Player, keyword: str, scanner: Scanner) -> Player:
        if keyword == "support":
            choices = scanner.listed(partial(scanner.choice, "a choice of support", CHOICES))
            return player._replace(support=tuple(choices))
        if keyword == "believes":
            more = [] if scanner.done else scanner.listed(partial(self.formula, scanner))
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

    def declarations(self) -> Iterable[str]:
        setup = self.setup
        if setup.topic:
            yield f"topic: {setup.topic}"
        yield f"reasoning: {setup.reasoning}"
        for agent, player in setup.players.items():
            if player.beliefs:
                yield f"believes {self.quoted(agent)}: {', '.join(map(str, player.beliefs))}"
            yield f"attitudes {self.quoted(agent)}: {player.assertion}, {player.acceptance}"
            if player.support != Player().support:
                yield f"support {self.quoted(agent)}: {', '.join(player.support)}"
        for level in sorted(set(setup.levels.values()), reverse=True):
            ranked = (str(formula) for formula, at in setup.levels.items() if at == level)
            yield f"level {level}: {', '.join(ranked)}"

    def formula(self, scanner: Scanner) -> Formula:
        start, formula = scanner.at, super().formula(scanner)
        if max(clause_counts(formula)) > MAX_CLAUSES:
            message = f"this formula or its negation is over the limit of {MAX_CLAUSES} clauses"
            raise scanner.error(message, start, "split it into smaller formulas")
        return formula

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        ahead = copy(scanner)
        if ahead.keyword("claim") and ahead.take("{"):
            scanner.keyword("claim")
            return "claim", Support(self.formulas(scanner))
        return super().parse(scanner)

    def content(self, act: str, value: Any) -> Any:
        """A support may be given as a list of its members."""
        if isinstance(value, list | tuple) and not isinstance(value, Formula):
            value = Support(tuple(value))
        return super().content(act, value)


def _level(scanner: Scanner) -> int:
    start, level = scanner.at, scanner.number("a level")
    if not isinstance(level, int):
        raise scanner.error("a level is a whole number", start)
    scanner.expect(":")
    return level
