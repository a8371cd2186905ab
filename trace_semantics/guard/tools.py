"""An agent's acts as definitions of tools, whose calls the readers of chats read back."""

from collections.abc import Callable, Iterator
from typing import Any

from ..deals.language.moves import DealLanguage
from ..deals.proposal import Range, Value, show_value
from ..syntax import InputError, quote, suggestion
from ..syntax.numbers import plain
from .choices import ends

Schema = dict[str, Any]

_FORMS: dict[str, Callable[[Schema, Schema], Schema]] = {
    "openai": lambda tool, given: {"type": "function", "function": {**tool, "parameters": given}},
    "openai-responses": lambda tool, given: {
        "type": "function",
        **tool,
        "parameters": given,
        "strict": False,  # or else each optional argument would be demanded
    },
    "anthropic": lambda tool, given: {**tool, "input_schema": given},
}


def definitions(language: DealLanguage, form: str) -> list[Schema]:
    """They rest on the public declarations alone, so they give no private value away."""
    if form not in _FORMS:
        raise InputError(f"{form} is not a form of tools", hint=suggestion(str(form), _FORMS))
    tools = []
    for name, description, needed in _acts(language):
        words = {} if "message" in language.setup.issues else _text("message", "What you say.")
        arguments = {
            "type": "object",
            "properties": needed | words,
            "required": list(needed),
            "additionalProperties": False,
        }
        tools.append(_FORMS[form]({"name": name, "description": description}, arguments))
    return tools


def _acts(language: DealLanguage) -> Iterator[tuple[str, str, Schema]]:
    setup = language.setup
    terms = {issue: _issue(language, issue) for issue in setup.issues}
    yield "propose", "Make an offer.", terms or _text("proposal", "The name of what you offer.")
    yield "accept", "Accept the other side's latest offer as it stands.", {}
    yield "reject", "Turn down the other side's latest offer, and go on negotiating.", {}
    proper = {issue: d for issue, d in setup.issues.items() if issue not in setup.items}
    if setup.items[1:]:
        form = f"ITEM over ITEM, as in: {' over '.join(map(quote, setup.items[:2]))}"
    elif proper:
        issue, domain = next(iter(proper.items()))
        sides = (f"{{{quote(issue)}: {show_value(end)}}}" for end in ends(domain))
        form = f"Two values of one issue, as in: {' over '.join(sides)}"
    else:
        form = "PROPOSAL over PROPOSAL, of two that have been made."
    yield "prefer", "Tell the other side which you prefer.", _text("content", form)
    if numeric := [(issue, d) for issue, d in proper.items() if isinstance(d, Range)]:
        example = f"{quote(numeric[0][0])} <= {show_value(numeric[0][1].high)}"
        form = f"ISSUE <= NUMBER or ISSUE >= NUMBER, as in: {example}"
        yield "limit", "Tell the other side how far you will go.", _text("content", form)
    yield "withdraw", "Walk away for good, with no deal.", {}
    yield "say", "Speak, and make no other move.", _text("message", "What you say.")


def _text(name: str, description: str) -> Schema:
    return {name: {"type": "string", "description": description}}


def _issue(language: DealLanguage, issue: str) -> Schema:
    domain = language.setup.issues[issue]
    if not isinstance(domain, Range):
        kinds = sorted({"string" if isinstance(value, str) else "number" for value in domain})
        return {"type": kinds if kinds[1:] else kinds[0], "enum": list(map(_json, domain))}
    kind = "number" if domain.continuous else "integer"
    schema = {"type": kind, "minimum": plain(domain.low), "maximum": plain(domain.high)}
    if issue in language.setup.items:
        first, second = language.agents
        schema["description"] = f"How many {first} gets. {second} gets the rest."
    return schema


def _json(value: Value) -> Any:
    return value if isinstance(value, str) else plain(value)
