"""Which games a `.dlg` file embeds. That decides how all its other lines are read."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial

from ...dialogue import Language
from ...syntax import InputError, Scanner
from ...syntax.scanner import KEYWORDS
from ...together.switches import BEGIN, OUTER, SWITCHES, at_switch
from ..embedding import EMBEDS, read_game
from .lines import Line, read_envelope

_WORDS = (*SWITCHES, EMBEDS)
_MENTION = re.compile("|".join(_WORDS), re.I)


def mentions_games(text: str) -> bool:
    """A quick test, which spares nearly every file a second reading."""
    return any(map(text.lower().__contains__, _WORDS))


def games_in(lines: Sequence[Line], language: Language) -> Iterator[str]:
    """Those that are begun or declared, and `OUTER` for a `resume`."""
    for scanner in (copy(each.scanner) for each in lines if _MENTION.search(each.scanner.text)):
        word, ahead = scanner.peek(), copy(scanner)
        ahead.keyword(word)
        named = bool(ahead.peek() or ahead.at_quote())
        if word == EMBEDS and named:
            yield from read_embeds(ahead)
            continue
        if word in KEYWORDS or (word in language.keywords and word not in language.later_keywords):
            continue
        try:
            envelope = read_envelope(scanner, language, frozenset(), ("listener", "target"))
        except InputError:  # an inner game's declaration, or a fault that is reported later
            continue
        if not envelope.call and at_switch(scanner) and scanner.peek() not in language.acts:
            begins = scanner.keyword(BEGIN) and not scanner.done
            yield read_game(scanner) if begins else OUTER


def read_embeds(scanner: Scanner) -> list[str]:
    return scanner.listed(partial(read_game, scanner))
