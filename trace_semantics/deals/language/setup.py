"""The declarations of a deal transcript, read and written."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from ...syntax import Declaration, Scanner, quote
from ..notation import parse_proposal, parse_value
from ..proposal import (
    ND,
    Domain,
    Issues,
    Proposal,
    Range,
    Stamped,
    Value,
    show,
    show_domain,
    show_value,
)
from ..utility.formula import parse_formula
from ..utility.private import Chain, Key, Order, Private, show_key

KEYWORDS = (
    "issue",
    "proposals",
    "vote",
    "veto",
    "monotonic",
    "private",
    "utility",
    "no-deal",
    "expects",
    "item",
    "words",
)

Vote = int | Literal["majority", "unanimous"]
Named = tuple[str, Value | None]
"""An issue, and one of its values or `None` for the issue itself."""


@dataclass(frozen=True)
class Setup:
    """What is at issue, how a vote passes, and what each agent privately holds."""

    issues: Issues = field(default_factory=dict)
    privates: Mapping[str, Private] = field(default_factory=dict)
    vote: Vote = "unanimous"
    veto: tuple[str, ...] = ()
    monotonic: bool = False
    proposals: tuple[Proposal, ...] = ()
    """What the agents may propose when a dialogue is explored or played."""
    constrained: bool = False
    """Whether rules that are not given forbid some of the outcomes of the issues."""
    items: tuple[str, ...] = ()
    """The issues that count the first of two agents' units of something that they divide."""
    words: Mapping[Named, tuple[str, ...]] = field(default_factory=dict)
    """Other names, by which prose may speak of an issue or of one of its values."""

    def private(self, agent: str) -> Private:
        return self.privates.get(agent) or Private(agent)


def parse_setup(agents: Sequence[str], declarations: Sequence[Declaration]) -> Setup:
    """Read declarations, which may come in any order."""
    lines = defaultdict[str, list[Scanner]](list)
    for keyword, scanner in declarations:
        lines[keyword].append(scanner)
    issues, items = _issues(declarations, agents)
    veto = [name for line in lines["veto"] for name in _veto(line, agents)]
    vote, monotonic = _only("vote", lines["vote"]), _only("monotonic", lines["monotonic"])
    limits = [line for line in lines["proposals"] if line.keyword("allowed")]
    allowed = _only("proposals allowed", limits)
    listings = [line for line in lines["proposals"] if line is not allowed]
    return Setup(
        issues,
        _privates(lines, agents, issues),
        _vote(vote, len(agents)) if vote else "unanimous",
        tuple(dict.fromkeys(veto)),
        monotonic is not None and monotonic.choice("yes or no", ("yes", "no")) == "yes",
        tuple(dict.fromkeys(p for line in listings for p in _proposals(line, issues))),
        allowed is not None and allowed.choice("all or some", ("all", "some")) == "some",
        items,
        _words(lines["words"], issues),
    )


def _proposals(scanner: Scanner, issues: Issues) -> list[Proposal]:
    scanner.expect(":")
    return scanner.listed(lambda: parse_proposal(scanner, issues), decimals=True)


def _only(keyword: str, lines: Sequence[Scanner]) -> Scanner | None:
    if len(lines) > 1:
        raise lines[1].error(f"{keyword} is already declared, on line {lines[0].line}", 0)
    for line in lines:
        line.expect(":")
    return lines[0] if lines else None


def _veto(scanner: Scanner, agents: Sequence[str]) -> list[str]:
    scanner.expect(":")
    return scanner.listed(lambda: scanner.among("an agent", agents))


def _vote(scanner: Scanner, agents: int) -> Vote:
    if not scanner.at_number():
        word = scanner.choice("a number, majority or unanimous", ("majority", "unanimous"))
        return "majority" if word == "majority" else "unanimous"
    start, count = scanner.at, scanner.number()
    if not isinstance(count, int) or not 1 <= count <= agents:
        raise scanner.error(f"a vote needs from 1 to {agents} of the {agents} agents", start)
    return count


def _issues(
    declarations: Sequence[Declaration], agents: Sequence[str]
) -> tuple[Issues, tuple[str, ...]]:
    """The issues in the order of their lines, and those of them that are items."""
    issues, items = dict[str, Domain](), list[str]()
    for keyword, scanner in (each for each in declarations if each.keyword in ("issue", "item")):
        start, name = scanner.at, scanner.name(f"the {keyword}'s name")
        if name in issues:
            raise scanner.error(f"the issue {quote(name)} is already declared", start)
        scanner.expect(":")
        issues[name] = _domain(scanner, name) if keyword == "issue" else _units(scanner, agents)
        items += [name] * (keyword == "item")
    return issues, tuple(items)


def _units(scanner: Scanner, agents: Sequence[str]) -> Range:
    start, units = scanner.at, scanner.number("a number of units")
    if not isinstance(units, int) or units < 1 or scanner.take(".."):
        raise scanner.error(
            "an item has a whole number of units, from 1", start, "write: item water: 3"
        )
    if len(agents) != 2:
        raise scanner.error(
            f"an item is divided between two agents, and there are {len(agents)}", 0
        )
    return Range(0, units)


def _words(lines: Sequence[Scanner], issues: Issues) -> dict[Named, tuple[str, ...]]:
    found: dict[Named, tuple[str, ...]] = {}
    for scanner in lines:
        issue, value = scanner.among("an issue", issues), None
        if not scanner.take(":"):
            value = parse_value(scanner, issue, issues[issue])
            scanner.expect(":")
        words = scanner.listed(partial(_phrase, scanner))
        found[issue, value] = tuple(dict.fromkeys((*found.get((issue, value), ()), *words)))
    return found


def _phrase(scanner: Scanner) -> str:
    """Words with spaces between need no quotes here, as in `next day`."""
    words = [scanner.name("a word")]
    while not scanner.done and scanner.peek():
        words.append(scanner.name())
    return " ".join(words)


def _domain(scanner: Scanner, issue: str) -> Domain:
    start, low = scanner.at, parse_value(scanner, issue, None)
    if not isinstance(low, str) and scanner.take(".."):
        if scanner.text[scanner.at - 1 : scanner.at + 1] == "..":
            raise scanner.error("a range has two dots", hint="write 80..120, or 0.0..0.5")
        high = scanner.number("the top of the range")
        if low > high:
            raise scanner.error("this range is empty", start, "write the lower end first")
        pointed = "." in scanner.text[start : scanner.at].replace("..", "", 1)
        return Range(low, high, pointed or not (type(low) is type(high) is int))
    scanner.move_to(start)
    options = scanner.listed(lambda: parse_value(scanner, issue, None), decimals=True)
    if len(set(options)) < len(options):
        raise scanner.error("this lists a value twice", start)
    if len(options) == 1 and isinstance(low, str) and low.replace("-", "", 1).isdecimal():
        raise scanner.error(f"{low} is one value", start, f"a range is {low.replace('-', '..')}")
    return tuple(options)


def _privates(
    lines: Mapping[str, Sequence[Scanner]], agents: Sequence[str], issues: Issues
) -> dict[str, Private]:
    privates = {agent: Private(agent) for agent in agents}
    for (agent, _), order in sorted(_orders(lines["private"], agents, issues).items()):
        privates[agent] = privates[agent]._replace(orders=(*privates[agent].orders, order))
    for keyword, slot, scope in ("utility", "utility", issues), ("no-deal", "no_deal", {}):
        for scanner in lines[keyword]:
            private = privates[scanner.among("an agent", agents)]
            if getattr(private, slot) or (slot == "no_deal" and private.needs_deal):
                raise scanner.error(f"{keyword} is already declared for {private.agent}", 0)
            if private.orders:
                hint = "give either an order, with no-deal in it, or a utility and a no-deal value"
                raise scanner.error(f"{private.agent} already has a private order", 0, hint)
            scanner.expect(":")
            if slot == "no_deal" and scanner.keyword("worst"):
                privates[private.agent] = private._replace(needs_deal=True)
                continue
            formula = parse_formula(scanner, scope)
            privates[private.agent] = private._replace(**{slot: formula})  # type: ignore[arg-type]
    for scanner in lines["expects"]:
        private = privates[scanner.among("an agent", agents)]
        expects = tuple(dict.fromkeys((*private.expects, *_expects(scanner, issues))))
        privates[private.agent] = private._replace(expects=expects)
    return {agent: private for agent, private in privates.items() if private != Private(agent)}


def _expects(scanner: Scanner, issues: Issues) -> list[Stamped]:
    scanner.choice("'at' and a time", ("at",))
    time = scanner.time()
    scanner.expect(":")
    return scanner.listed(lambda: Stamped(parse_proposal(scanner, issues), time), decimals=True)


def _orders(
    lines: Sequence[Scanner], agents: Sequence[str], issues: Issues
) -> dict[tuple[str, int], Order]:
    written = defaultdict[tuple[str, int], list[tuple[Chain, Scanner, int]]](list)
    for scanner in lines:
        agent = scanner.among("an agent", agents)
        chains = written[agent, scanner.time() if scanner.keyword("from") else 0]
        scanner.expect(":")
        more = True
        while more:
            start = scanner.at
            chains.append((parse_chain(scanner, issues), scanner, start))
            more = scanner.comma(decimals=True)
    orders = {}
    for (agent, since), chains in written.items():
        order = orders[agent, since] = Order(since, tuple(chain for chain, _, _ in chains))
        for chain, scanner, start in reversed(chains):
            for low, high in Order(since, (chain,)).steps():
                if (high, low) in order.no_better:
                    cycle = f"{show_key(high)} is both above {show_key(low)} and no better"
                    raise scanner.error(f"{agent}'s order has a cycle: {cycle}", start)
    return orders


def parse_chain(scanner: Scanner, issues: Issues) -> Chain:
    """Read `a < b = c`, or the same from the top down."""
    tiers, signs = [[_key(scanner, issues)]], set()
    while sign := next((sign for sign in "<>=" if scanner.take(sign)), None):
        signs.add(sign)
        if signs >= {"<", ">"}:
            raise scanner.error("a chain runs one way", hint="start another after a comma")
        if sign != "=":
            tiers.append([])
        tiers[-1].append(_key(scanner, issues))
    return tuple(map(tuple, reversed(tiers) if ">" in signs else tiers))


def _key(scanner: Scanner, issues: Issues) -> Key:
    if scanner.keyword("no-deal"):
        return ND
    proposal = parse_proposal(scanner, issues)
    return Stamped(proposal, scanner.time()) if scanner.take("^") else proposal


def show_setup(setup: Setup, name: Callable[[str], str]) -> Iterator[str]:
    """The lines that `parse_setup` would read back, with agents written by `name`."""
    if setup.vote != "unanimous":
        yield f"vote: {setup.vote}"
    if setup.veto:
        yield f"veto: {', '.join(map(name, setup.veto))}"
    if setup.monotonic:
        yield "monotonic: yes"
    for issue, domain in setup.issues.items():
        if issue in setup.items and isinstance(domain, Range):
            yield f"item {quote(issue)}: {domain.high}"
        else:
            yield f"issue {quote(issue)}: {show_domain(domain)}"
    for (issue, value), words in setup.words.items():
        named = quote(issue) if value is None else f"{quote(issue)} {show_value(value)}"
        yield f"words {named}: {', '.join(map(quote, words))}"
    if setup.constrained:
        yield "proposals allowed: some"
    if setup.proposals:
        yield f"proposals: {', '.join(map(show, setup.proposals))}"
    for agent, private in setup.privates.items():
        for order in private.orders:
            chains = (" < ".join(" = ".join(map(show_key, t)) for t in c) for c in order.chains)
            since = f" from {order.since}" if order.since else ""
            yield f"private {name(agent)}{since}: {', '.join(chains)}"
        for keyword, formula in ("utility", private.utility), ("no-deal", private.no_deal):
            if formula:
                yield f"{keyword} {name(agent)}: {formula.text}"
        if private.needs_deal:
            yield f"no-deal {name(agent)}: worst"
        for deal in private.expects:
            yield f"expects {name(agent)} at {deal.time}: {show(deal.proposal)}"
