"""NegMAS's issues and utility functions, from live objects or from the mappings it saves."""

import math
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from ...deals.notation import to_value
from ...deals.proposal import Domain, Issues, Range, Value, size, values
from ...deals.utility.expression import Formula
from ...syntax import InputError
from .profiles import constant, formula, number, table, variable

MAX_TABLE = 5000
MAX_STEPPED = 100_000
DISCOUNTED = ("ExpDiscountedUFun", "LinDiscountedUFun")

_LISTED = ("Categorical", "DiscreteCardinal", "DiscreteOrdinal", "Singleton")
_WHOLE = ("CartesianOutcomeSpace", "DiscreteCartesianOutcomeSpace", "SingletonOutcomeSpace")
_POLYNOMIALS = {
    "ConstFun": ("bias",),
    "IdentityFun": (0, 1),
    "LinearFun": (0, "slope"),
    "AffineFun": ("bias", "slope"),
    "QuadraticFun": ("bias", "a1", "a2"),
}
"""The coefficients of 1, x and x², or the attributes that hold them."""


def part(thing: Any, name: str, default: Any = None) -> Any:
    if isinstance(thing, Mapping):
        return thing.get(name, default)
    return getattr(thing, name, getattr(thing, f"_{name}", default))


def kind(thing: Any) -> str:
    """The class's name. A user's subclass may compute anything, so it keeps its module's too."""
    if isinstance(thing, Mapping):
        return str(thing.get("type"))
    module, name = type(thing).__module__, type(thing).__name__
    return name if module.startswith("negmas.") else f"{module}.{name}"


def value(raw: Any) -> Value:
    """An issue's value. One that is neither a name nor a number is named as Python prints it."""
    if isinstance(raw, list | tuple):
        return str(tuple(raw))
    if isinstance(raw, float) and not math.isfinite(raw):
        return str(raw)
    return repr(raw) if raw is None or raw == "" else to_value(raw)


def issues_of(space: Any) -> Issues:
    listed = part(space, "issues") or ()
    issues = {str(part(issue, "name")): _domain(issue) for issue in listed}
    if len(issues) < len(listed):
        raise InputError("two issues have the same name")
    return issues


def constrained(space: Any) -> bool:
    """Whether it may forbid some combinations of its issues' values."""
    limited = part(space, "constraints") or kind(space) not in _WHOLE
    return bool(part(space, "issues") and limited)


def _domain(issue: Any) -> Domain:
    name, given = kind(issue).removesuffix("Issue"), part(issue, "values")
    if name in ("Contiguous", "Continuous"):
        # A step is saved after the two ends, and a live issue holds it apart.
        low, high, step = map(number, (*given, part(issue, "step") or 1)[:3])
        if step == 1 or name == "Continuous":
            return Range(low, high, name == "Continuous")
        if not 0 < len(stepped := range(int(low), int(high) + 1, int(step))) <= MAX_STEPPED:
            raise InputError(f"a range with a step may have from 1 to {MAX_STEPPED:,} values")
        return tuple(stepped)
    if name in _LISTED:
        return tuple(dict.fromkeys(map(value, given)))
    raise InputError(f"the issue {part(issue, 'name')} is a {kind(issue)}, which is not supported")


def expressed(ufun: Any, space: Any, issues: Issues) -> Formula | str:
    """The same function before any discount, as a formula; or why there is none."""
    try:
        return formula(f"float({_utility(ufun, space, issues)})", issues)
    except InputError as error:
        return error.message
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        return f"its {kind(ufun)} does not give every outcome a value"


def layers(ufun: Any) -> list[Any]:
    """The discounts from the outside in, and last the function that they discount."""
    found = [ufun]
    while kind(found[-1]) in DISCOUNTED:
        found.append(part(found[-1], "ufun"))
    return found


def reserved(ufun: Any) -> Formula | str | None:
    """The no-deal value before any discount, or why it is unknown. `None` is below every deal."""
    given = part(ufun, "reserved_value")
    if kind(ufun) in DISCOUNTED and part(ufun, "dynamic_reservation"):
        inner = part(part(ufun, "ufun"), "reserved_value")
        if given not in (None, -math.inf, inner):
            return f"its reserved value is {given}, but that of what it discounts is {inner}"
        given = inner
    if given in (None, -math.inf):
        return None
    try:
        return formula(f"float({constant(given)})", {})
    except InputError:
        return f"its reserved value is {given}"


def _utility(ufun: Any, space: Any, issues: Issues) -> str:
    name = kind(ufun)
    if not issues:
        raise InputError("the outcomes are not divided into issues")
    if part(ufun, "constraints"):
        raise InputError("it has constraints")
    if name in DISCOUNTED:
        return _utility(part(ufun, "ufun"), space, issues)
    if name == "ConstUtilityFunction":
        return constant(part(ufun, "value"))
    if name == "MappingUtilityFunction":
        return _mapping(ufun, space, issues)
    if name in ("AffineUtilityFunction", "LinearUtilityFunction"):
        terms = list(map(variable, issues))
    elif name == "LinearAdditiveUtilityFunction":
        each = zip(part(ufun, "values"), part(space, "issues"), issues.items(), strict=True)
        terms = [_value_function(fun, raw, *issue) for fun, raw, issue in each]
    else:
        raise InputError(f"no formula expresses a {name}")
    weighted = zip(part(ufun, "weights"), terms, strict=True)
    bias = [constant(part(ufun, "bias"))] if part(ufun, "bias") else []
    return " + ".join([*(f"{constant(w)} * {term}" for w, term in weighted if w), *bias]) or "0"


def _own_values(raw: Any, domain: Domain) -> list[Any]:
    return list(values(domain) if kind(raw) == "ContiguousIssue" else part(raw, "values"))


def _value_function(fun: Any, raw: Any, issue: str, domain: Domain) -> str:
    name = kind(fun)
    if name in _POLYNOMIALS:
        factors = [part(fun, c) if isinstance(c, str) else c for c in _POLYNOMIALS[name]]
        powers = zip(
            factors, ("", f" * {variable(issue)}", f" * {variable(issue)}^2"), strict=False
        )
        return f"({' + '.join(constant(c) + power for c, power in powers if c) or 0})"
    if name == "TableFun" and size(domain):
        worth = {value(key): amount for key, amount in part(fun, "mapping").items()}
        return table(issue, ((key, worth[key]) for key in values(domain)))
    if callable(fun) and (size(domain) or math.inf) <= MAX_TABLE:
        return table(issue, ((value(own), fun(own)) for own in _own_values(raw, domain)))
    raise InputError(f"no formula expresses the {name} for {issue}")


def _mapping(ufun: Any, space: Any, issues: Issues) -> str:
    """A table of the last issue for each choice of the others, which 0-or-1 tables select."""
    if math.prod(size(domain) or math.inf for domain in issues.values()) > MAX_TABLE:
        raise InputError(f"it is a mapping of over {MAX_TABLE:,} outcomes")
    mapping, default = part(ufun, "mapping"), part(ufun, "default")
    if not callable(ufun) and not isinstance(mapping, Mapping):
        raise InputError("it is saved as code, which is never run")
    worth: Callable[[Any], Any] = ufun if callable(ufun) else lambda o: mapping.get(o, default)
    *names, last = issues
    *firsts, lasts = map(_own_values, part(space, "issues"), issues.values())
    rows = []
    for start in product(*firsts):
        chosen = zip(names, firsts, start, strict=True)
        picks = [table(n, ((value(v), int(v == own)) for v in vs)) for n, vs, own in chosen]
        row = table(last, ((value(own), worth((*start, own))) for own in lasts))
        rows.append(" * ".join([*picks, row]))
    return " + ".join(rows)
