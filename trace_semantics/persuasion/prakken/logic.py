"""When one argument defeats another: by rebutting it, undercutting it, or a priority.

>>> from trace_semantics.syntax import Scanner
>>> from trace_semantics.syntax.formulas import parse_formula
>>> def since(*texts):
...     conclusion, *premises = (parse_formula(Scanner(text), rules=True) for text in texts)
...     return Argument(conclusion, tuple(premises))
>>> pro, con = since("r", "q", "q =>[r2] r"), since("~r", "t", "t =>[r4] ~r")
>>> rebuts(con, pro), rebuts(pro, con)
(True, True)
>>> defeat(since("~r4", "u"), con, pro, ()), defeat(since("r2 > r4", "s"), con, pro, ())
('undercuts', 'outranks')
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from ...argument.attacks import SO_WHAT
from ...syntax.formulas import Argument, Formula, atom, complement, conjuncts

Undercuts = Collection[tuple[Formula, Formula]]
"""Declared pairs of a conclusion, and the rule (or its name) that it undercuts."""


def rules(argument: Argument) -> list[Formula]:
    return [premise for premise in argument.premises if premise.connective in ("=>", "->")]


@lru_cache(maxsize=128)
def derived(argument: Argument) -> Mapping[Formula, str]:
    """What modus ponens gives from the premises, each with the name of its rule, if it has one.

    An argument that states no rule is one step by a rule that is left unsaid.
    """
    agenda = [(premise, "") for premise in argument.premises]
    missing = {rule: set(conjuncts(rule.parts[0])) for rule in rules(argument)}
    if not missing:
        agenda.append((argument.conclusion, ""))
    waiting = defaultdict[Formula, list[Formula]](list)
    for rule, conditions in missing.items():
        for condition in conditions:
            waiting[condition].append(rule)
    found: dict[Formula, str] = {}
    for formula, name in agenda:
        found.setdefault(formula, name)
        if formula.connective == "&":
            agenda += [(part, name) for part in formula.parts]
        for rule in waiting.pop(formula, ()):
            missing[rule].remove(formula)
            if not missing[rule]:
                agenda.append((rule.parts[1], rule.name))
    return found


def follows(argument: Argument) -> bool:
    found = derived(argument)
    return argument.conclusion in found or all(p in found for p in conjuncts(argument.conclusion))


def _clashes(attacker: Argument, target: Argument) -> Iterator[Formula]:
    """For each conflict, the priority that would settle it in favour of the target."""
    theirs, ours = derived(target), derived(attacker)
    for claim in conjuncts(attacker.conclusion):
        contraries = [complement(claim)]
        if claim.connective == ">":
            contraries.append(Formula(">", claim.parts[::-1]))
        for contrary in (c for c in contraries if c in theirs):
            yield Formula(">", (atom(theirs[contrary]), atom(ours[claim])))


def rebuts(attacker: Argument, target: Argument) -> bool:
    """It contradicts a step of the target, which holds no priority that settles the conflict."""
    return any(priority not in derived(target) for priority in _clashes(attacker, target))


def undercuts(attacker: Argument, target: Argument, declared: Undercuts) -> bool:
    """It denies one of the target's defeasible rules, by name or in full, or is declared to."""
    if attacker.conclusion in SO_WHAT:
        return not rules(target) or any(rule.connective == "=>" for rule in rules(target))
    return any(
        claim == complement(name) or (claim, name) in declared
        for claim in conjuncts(attacker.conclusion)
        for rule in rules(target)
        if rule.connective == "=>"
        for name in (rule, rule._replace(name=""), atom(rule.name))
    )


def outranks(attacker: Argument, target: Argument, defended: Argument, declared: Undercuts) -> bool:
    """It concludes the priorities by which `defended` strictly defeats the target, its rebutter.

    No priority helps against an undercutter.
    """
    needed = set(_clashes(target, defended)) - derived(defended).keys()
    settled = bool(needed) and needed <= set(conjuncts(attacker.conclusion))
    return settled and not undercuts(target, defended, declared)


def defeat(
    attacker: Argument, target: Argument, defended: Argument | None, declared: Undercuts
) -> str | None:
    """How an argument defeats a target that itself attacked `defended`, if it does."""
    if undercuts(attacker, target, declared):
        return "undercuts"
    if rebuts(attacker, target):
        return "rebuts"
    return "outranks" if defended and outranks(attacker, target, defended, declared) else None
