"""The declarations: the goal, what each agent knows and favours, and the proponent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bilattice.terms import Term, Variable, variables

from ...syntax import Declaration, InputError, Scanner, suggestion
from ...syntax.declarations import once
from .clauses import BLANK, BUILT_IN, CAPITALS, NOT, Clause, atoms, parse_clause, parse_value, text
from .theory import Theory

PERSONAL = ("proponent", "favours", "favors", "knows")
KEYWORDS = ("goal", *PERSONAL)
MOST_UNFAVOURED = 12


@dataclass(frozen=True)
class Setup:
    """`goal` is the property of being acceptable. `knows` has every agent, in order."""

    goal: str = "acceptable"
    proponent: str | None = None
    favours: Mapping[str, Term] = field(default_factory=dict, hash=False)
    knows: Mapping[str, Mapping[Clause, Clause]] = field(default_factory=dict, hash=False)
    """Each clause maps to itself as it was declared, with its names and its line."""

    def acceptable(self, option: Term | Variable) -> Clause:
        return Clause(Term(self.goal, option))

    def accepted(self, clause: Clause) -> Term | None:
        """The option that the clause calls acceptable, if that is what it does."""
        plain = clause.is_fact and clause.head.name == self.goal
        return clause.option if plain and len(clause.head.arguments) == 1 else None

    @cached_property
    def theories(self) -> Mapping[str, Theory]:
        return {agent: Theory().plus(known) for agent, known in self.knows.items()}

    @cached_property
    def rules(self) -> Mapping[str, Mapping[str, Sequence[Clause]]]:
        """Each agent's rules for each property."""
        found: dict[str, dict[str, list[Clause]]] = {agent: {} for agent in self.knows}
        for agent, known in self.knows.items():
            for rule in (clause for clause in known if clause.body):
                found[agent].setdefault(rule.head.name, []).append(rule)
        return found

    def _conditions(self, agent: str, of: Callable[[Clause], Iterator[Term]]) -> list[Term]:
        """Some conditions of the agent's rules for the goal, of its rules for those, and so on."""
        found, names, seen = list[Term](), [self.goal], {self.goal, *BUILT_IN}
        for name in names:
            for condition in (c for rule in self.rules[agent].get(name, ()) for c in of(rule)):
                found.append(condition)
                if condition.name not in seen:
                    seen.add(condition.name)
                    names.append(condition.name)
        return [each for each in found if each.name not in (self.goal, *BUILT_IN)]

    @cached_property
    def criteria(self) -> Mapping[str, frozenset[str]]:
        return {
            agent: frozenset(c.name for c in self._conditions(agent, lambda r: atoms(r.body)))
            for agent in self.knows
        }

    @cached_property
    def wishes(self) -> Mapping[str, Sequence[Clause]]:
        """The literals that each agent's rules ask of an option itself."""
        return {
            agent: list(dict.fromkeys(map(Clause, self._conditions(agent, _of_the_subject))))
            for agent in self.knows
        }

    def wished(self, agent: str, option: Term) -> Iterator[Clause]:
        """The agent's wishes of this option, where they take no variable to state."""
        wishes = (wish.about(option) for wish in self.wishes[agent])
        return (wish for wish in wishes if set(variables(wish.head)) <= {BLANK})

    @cached_property
    def options(self) -> Sequence[Term]:
        """The favourites, then the first few others of which a wished-for property is known."""
        wished = {self.goal, *(w.atom.name for each in self.wishes.values() for w in each)}
        favourites = dict.fromkeys(self.favours.values())
        facts = (c for known in self.knows.values() for c in known if c.is_fact)
        others = dict.fromkeys(c.option for c in facts if c.head.name in wished)
        return [*favourites, *[o for o in others if o and o not in favourites][:MOST_UNFAVOURED]]

    def disclosed(self, agent: str, literal: Clause) -> Iterator[Clause]:
        """The agent's rules for the literal's property, and for its value if they name one."""
        for rule in self.rules[agent].get(literal.atom.name, ()):
            second = rule.head.arguments[1:2]
            if not second or any(variables(second[0])) or second == literal.atom.arguments[1:2]:
                yield rule

    def lines(self, quoted: Callable[[str], str]) -> Iterator[str]:
        yield f"goal: {text(Term(self.goal))}"
        if self.proponent:
            yield f"proponent: {quoted(self.proponent)}"
        for agent, known in self.knows.items():
            if agent in self.favours:
                yield f"favours {quoted(agent)}: {text(self.favours[agent])}"
            yield from (f"knows {quoted(agent)}: {clause}" for clause in known)


def _of_the_subject(rule: Clause) -> Iterator[Term]:
    """The rule's literals about its own first argument."""
    for condition in rule.body:
        atom = next(atoms([condition]))
        if condition in (atom, Term(NOT, atom)) and atom.name not in BUILT_IN:
            yield from [condition] * (atom.arguments[:1] == rule.head.arguments[:1] != ())


def _constant(scanner: Scanner, what: str) -> Term:
    start, value = scanner.at, parse_value(scanner)
    if isinstance(value, Variable) or any(variables(value)):
        raise scanner.error(f"expected {what}, found {text(value)}", start, CAPITALS)
    return value


def _known(scanner: Scanner) -> list[Clause]:
    """One rule, or facts with commas between."""
    clauses = scanner.listed(lambda: parse_clause(scanner))
    for clause in clauses:
        if clause.body and len(clauses) > 1:
            raise InputError("a rule takes a line of its own", clause.place)
        if clause.negative:
            hint = "leave it out: what an agent cannot prove, it takes to be false"
            raise InputError("a knowledge base holds no negated facts", clause.place, hint)
    scanner.take(".")
    return clauses


def parse_setup(agents: Sequence[str], declarations: Sequence[Declaration]) -> Setup:
    seen: dict[str, Scanner] = {}
    goal, proponent, favours = Setup.goal, None, dict[str, Term]()
    knows = {agent: dict[Clause, Clause]() for agent in agents}
    for keyword, scanner in declarations:
        agent = "" if keyword in ("goal", "proponent") else scanner.among("an agent", knows)
        scanner.expect(":")
        if keyword == "knows":
            for clause in _known(scanner):
                knows[agent].setdefault(clause, clause)
            continue
        once(seen, f"favours {agent}" if agent else keyword, scanner)
        if agent:
            favours[agent] = _constant(scanner, "an option")
        elif keyword == "proponent":
            proponent = scanner.among("an agent", knows)
        else:
            start, term = scanner.at, _constant(scanner, "the bare name of a property")
            if term.arguments:
                raise scanner.error("the goal is a bare name", start, f"write goal: {term.name}")
            goal = term.name
    clauses = [clause for known in knows.values() for clause in known]
    _require_goal(goal, clauses, seen.get("goal"))
    _require_starts(clauses)
    return Setup(goal, proponent, {a: favours[a] for a in agents if a in favours}, knows)


def _require_goal(goal: str, clauses: Sequence[Clause], declared: Scanner | None) -> None:
    """A misspelt goal would leave every agent without criteria, and nothing would say why."""
    own = [clause for clause in clauses if clause.head.name == goal]
    for clause in own:
        if len(clause.head.arguments) != 1:
            raise InputError(f"the goal {goal} takes one argument, the option", clause.place)
    if not own:
        message = f"nobody knows a rule or a fact for the goal, {goal}"
        hint = suggestion(goal, dict.fromkeys(c.head.name for c in clauses if c.body))
        hint = hint if declared and hint else "declare goal: NAME, and knows AGENT: NAME(X) <- …"
        raise declared.error(message, 0, hint) if declared else InputError(message, hint=hint)


def _require_starts(clauses: Sequence[Clause]) -> None:
    """Rules that only go round in a circle would quietly prove nothing, whoever heard what."""
    defined, started = {clause.head.name for clause in clauses}, set[str]()
    needs = [{condition.name for condition in clause.body} & defined for clause in clauses]
    users: dict[str, list[int]] = {name: [] for name in defined}
    for number, names in enumerate(needs):
        for name in names:
            users[name].append(number)
    ready = [number for number, names in enumerate(needs) if not names]
    for name in (clauses[number].head.name for number in ready):
        if name not in started:
            started.add(name)
            for user in users[name]:
                needs[user].remove(name)
                ready += [] if needs[user] else [user]
    stuck = {c.head.name: n for n, c in enumerate(clauses) if c.head.name not in started}
    if stuck:
        name, seen = next(iter(stuck)), set()
        while name not in seen:  # on to a rule that is in the circle
            seen.add(name)
            name = min(needs[stuck[name]])
        rule, hint = clauses[stuck[name]], f"nobody knows a fact or another rule to start {name}"
        raise InputError(f"the rule {rule} loops: it needs what it concludes", rule.place, hint)
