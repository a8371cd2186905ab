"""Finding the private reasoning that a model writes between tags in its message."""

import re
from functools import cache

THOUGHTS = "think|thinking|thought|reasoning"
_NOTES = f"{THOUGHTS}|scratchpad|plan"
"""Some games pass these on to the other players by mistake, so a transcript keeps them."""


@cache
def patterns(tags: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For reasoning that is opened, and for that of which the text has only the end.

    Some chat templates write the opening tag themselves.
    """
    return (
        re.compile(rf"<({tags})(?:\s[^<>]{{0,200}})?>.*?(?:(</\1\s*>)|\Z)", re.S | re.I),
        re.compile(rf"\A.*</(?:{tags})\s*>", re.S | re.I),
    )


def withheld(text: str) -> str:
    """The text with spaces for anything that may be reasoning, so that the rest keeps its place.

    >>> withheld("<PLAN>90</PLAN>I want 80.")
    '               I want 80.'
    """
    for pattern in patterns(_NOTES):
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    return text
