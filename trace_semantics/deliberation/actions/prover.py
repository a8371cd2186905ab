"""Proof with negation as failure. Each goal is solved once, and Python's stack is not used.

>>> from trace_semantics.syntax import Scanner
>>> from .clauses import parse_clause
>>> from .theory import Theory
>>> cost, free, dear = (parse_clause(Scanner(t)) for t in ("cost(a,_)", "cost(a,0)", "not(dear)"))
>>> [Prover(Theory().plus([cost])).proves(each.head) for each in (cost, free, dear)]
[True, False, True]
"""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, cast

from bilattice.terms import Term, Variable, filled, variables

from ...dialogue.budget import Budget
from ...syntax import InputError
from ...syntax.numbers import MAX_DIGITS, numeral
from .clauses import (
    BUILT_IN,
    MAX_SIZE,
    NOT,
    Clause,
    Value,
    blanked,
    canonical,
    number,
    opened,
    text,
)
from .theory import Theory

MAX_DEPTH, MAX_ROUNDS, MAX_STEPS = 12_000, 100, 100_000

Binding = dict[Variable, Value]
Answers = tuple[Term, ...]
Search = Generator[tuple[Term, bool], Answers, Any]
"""It yields each goal that it needs solved and whether to negate it, and is sent the answers."""


class _Stuck(Exception):
    """Why the rule that is being tried cannot go on."""


class _Endless(_Stuck):
    """Blames the rule that the proof is deepest in, rather than the one it happens to be at."""


def _too_long() -> _Endless:
    return _Endless(f"takes more than the limit of {MAX_STEPS:,} steps for one proof")


def _bounded(term: Term) -> Term:
    if term.size > 2 * MAX_SIZE:
        raise _Stuck(f"never ends: its terms grow past {2 * MAX_SIZE} parts")
    return term


def _value(value: Value, binding: Binding) -> Value:
    return binding.get(value, value) if isinstance(value, Variable) else filled(value, binding)


def _unify(one: Term, other: Term, binding: Binding) -> Binding | None:
    """The binding, extended to make the terms equal. No value in it has a bound variable."""
    pairs = list(zip(one.arguments, other.arguments, strict=True))
    while pairs:
        a, b = (_value(x, binding) for x in pairs.pop())
        a, b = (b, a) if isinstance(b, Variable) else (a, b)
        if a == b:
            continue
        if isinstance(a, Variable):
            if a in variables(b if isinstance(b, Variable) else _bounded(b)):
                return None
            open_ended = (x for x, v in binding.items() if isinstance(v, Variable) or v.arguments)
            binding = binding | {x: _value(binding[x], {a: b}) for x in open_ended} | {a: b}
        elif isinstance(b, Term) and (a.name, len(a.arguments)) == (b.name, len(b.arguments)):
            pairs += zip(a.arguments, b.arguments, strict=True)
        else:
            return None
    return binding


def _computed(goal: Term) -> Answers:
    """`sum` finds any one of its numbers. What is unknown, or no number, makes the goal fail."""
    if any(isinstance(x, Term) and number(x) is None for x in goal.arguments):
        return ()
    if not _ready(goal, ()):
        raise _Stuck(f"has too few numbers to work out {text(blanked(goal))}")
    values: list[Any] = [number(x) for x in goal.arguments]
    if goal.name == "less":
        return (goal,) if values[0] < values[1] else ()
    total, a, b = values
    total = a + b if total is None else total
    a, b = total - b if a is None else a, total - a if b is None else b
    numerals = [numeral(x) for x in (total, a, b)]
    if max(map(len, numerals)) >= MAX_DIGITS - 2:
        raise _Stuck(f"never ends: its sums grow to {MAX_DIGITS - 2} digits")
    return (Term("sum", *numerals),) if total == a + b else ()


def _ready(goal: Term, others: Iterable[Term]) -> bool:
    """Arithmetic waits for its numbers, and a negation for the variables that others bind."""
    if goal.name == NOT:
        free = set(variables(goal))
        return not any(free.intersection(variables(x)) for x in others if x.name != NOT)
    missing = sum(isinstance(x, Variable) for x in goal.arguments)
    return goal.name not in BUILT_IN or missing <= (goal.name == "sum")


def _next(conditions: Sequence[Term], binding: Binding) -> tuple[Term, Sequence[Term]]:
    """The first condition that is ready, and the others. Failing that, the arithmetic to blame."""
    for at in range(len(conditions)):
        goal = filled(conditions[at], binding)
        if _ready(goal, (filled(other, binding) for other in conditions)):
            break
    else:
        at = next(n for n, condition in enumerate(conditions) if condition.name != NOT)
        goal = filled(conditions[at], binding)
    return goal, (*conditions[:at], *conditions[at + 1 :])


@dataclass(slots=True)
class _Frame:
    """A goal that is being solved. `needs` numbers the earliest unsettled goal that it rests on."""

    goal: Term
    search: Search
    needs: float = inf
    grew: bool = False
    negating: bool = False

    def waits(self, goal: Term, needs: float, *, grew: bool) -> None:
        """It takes answers to a goal that may yet have more, as no negation can."""
        if self.negating:
            raise _Stuck(f"loops: to prove {text(blanked(goal))} it needs that same goal to fail")
        self.needs, self.grew = min(self.needs, needs), self.grew or grew


class Prover:
    """What follows from some theories together. `table` has each goal met, in the order met."""

    def __init__(self, *theories: Theory) -> None:
        self.theories = theories
        self.table: dict[Term, Answers] = {}
        self._trying: list[Clause] = []
        self._budget, self._renamed = Budget(MAX_STEPS, _too_long), 0
        self._hasty = False

    def proves(self, literal: Term) -> bool:
        """Whether the literal follows, for some value of each `_`."""
        if literal.name == NOT:
            return not self.proves(cast(Term, literal.arguments[0]))
        goal = opened(literal)
        return self._stated(goal) or bool(self.answers(goal, hasty=True))

    def _stated(self, goal: Term) -> bool:
        """Whether the goal asks only for some value of each `_`, and a fact has them."""
        facts = (fact.stored_head for theory in self.theories for fact in theory.facts(goal))
        blanks = {x.name.startswith("_ ") for x in variables(goal)} == {True}
        return blanks and any(_unify(goal, fact, {}) is not None for fact in facts)

    def answers(self, goal: Term, *, hasty: bool = False) -> Answers:
        """The goal's instances that follow. A rule that loops is an `InputError`.

        If `hasty`, a condition that one fact settles is left out of the table.
        """
        self._budget.spent, self._trying, self._hasty = 0, [], hasty
        try:
            return self._run(canonical(goal))
        except _Stuck as stuck:
            suspects = self._trying if isinstance(stuck, _Endless) else self._trying[-1:]
            [(rule, _)] = Counter(reversed(suspects)).most_common(1)
            raise InputError(f"the rule {rule} {stuck}", rule.place) from None

    def _run(self, goal: Term) -> Answers:
        """Goals that need one another are solved in rounds, until they find nothing new.

        They are found as Tarjan finds strongly connected components; the first met leads them.
        """
        if goal in self.table:
            return self.table[goal]
        stack, unsettled = [_Frame(goal, self._solve(goal))], {goal: 0}
        met, found, sent = {goal: None}, dict[Term, Answers](), cast(Any, None)
        settled, rounds = dict[Term, Answers](), Counter[Term]()
        while stack:
            frame = stack[-1]
            try:
                wanted, frame.negating = frame.search.send(sent)
            except StopIteration as stop:
                done, known = stack.pop().goal, found.get(frame.goal, ())
                sent = found[done] = tuple(dict.fromkeys((*known, *stop.value)))
                grew, number = frame.grew or len(sent) > len(known), unsettled[done]
                if frame.needs < number:
                    stack[-1].waits(done, frame.needs, grew=grew)
                    continue
                group = [unsettled.popitem()[0] for _ in range(len(unsettled) - number)]
                if frame.needs == number and grew:
                    stack.append(_Frame(done, self._solve(done)))
                    rounds[done] += 1
                    unsettled[done], sent = number, None
                else:
                    settled.update((each, found[each]) for each in group)
                continue
            if wanted in unsettled:
                if rounds[wanted] >= MAX_ROUNDS:
                    raise _Stuck(f"loops: it still finds new answers after {MAX_ROUNDS} rounds")
                frame.waits(wanted, unsettled[wanted], grew=False)
                sent = found.get(wanted, ())
            elif (sent := settled.get(wanted, self.table.get(wanted))) is None:
                stack.append(_Frame(wanted, self._solve(wanted)))
                unsettled[wanted], met[wanted] = len(unsettled), None
                if len(stack) > MAX_DEPTH:
                    depth = f"its proof is over {MAX_DEPTH:,} goals deep"
                    raise _Endless(f"seems never to end: {depth}")
        self.table.update((each, settled[each]) for each in met if each in settled)
        return settled[goal]

    def _solve(self, goal: Term) -> Search:
        facts = [fact.stored_head for theory in self.theories for fact in theory.facts(goal)]
        self._budget.spend(len(facts), on_credit=True)
        found = {fact: None for fact in facts if _unify(goal, fact, {}) is not None}
        if goal in found:
            return (goal,)
        rules = dict.fromkeys(rule for theory in self.theories for rule in theory.rules(goal))
        for rule in sorted(rules, key=lambda rule: (rule.place.source, rule.place.line)):
            self._trying.append(rule)
            head, *body = cast(Answers, rule.stored.arguments)
            if (binding := _unify(head, goal, {})) is not None:
                for each in (yield from self._all(body, binding)):
                    found[canonical(_bounded(filled(head, each)))] = None
            self._trying.pop()
        return tuple(found)

    def _all(self, conditions: Sequence[Term], start: Binding, negating: bool = False) -> Search:
        """Every binding under which all the conditions hold."""
        results, waiting = [], [(conditions, start)]
        while waiting:
            left, binding = waiting.pop()
            if not left:
                results.append(binding)
                continue
            goal, goals = _next(left, binding)
            if goal.name == NOT:
                if not (yield from self._all(cast(Answers, goal.arguments), {}, negating=True)):
                    waiting.append((goals, binding))
                continue
            if goal.name in BUILT_IN:
                answers = _computed(goal)
            elif self._hasty and self._stated(_bounded(goal)):
                self._budget.spend(1, on_credit=True)
                waiting.append((goals, binding))
                continue
            else:
                answers = yield canonical(_bounded(goal)), negating
            self._budget.spend(1 + len(answers))
            for answer in answers:
                if (more := _unify(goal, self._apart(answer), binding)) is not None:
                    waiting.append((goals, more))
        return results

    def _apart(self, answer: Term) -> Term:
        """The answer, with variables that nothing else has."""
        self._renamed += 1
        fresh = {x: Variable(f"{x.name} {self._renamed}") for x in variables(answer)}
        return filled(answer, fresh) if fresh else answer
