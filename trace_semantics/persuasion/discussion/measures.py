"""What an audit counts in a discussion. A sentence counts once a speaker, however often said."""

from collections import defaultdict
from functools import partial

from ...dialogue import Measure, Result, Trace
from ...syntax.formulas import Formula, complement, plain


def _sentences(trace: Trace) -> dict[tuple[str, str], set[Formula]]:
    """By measure and speaker. A claim takes sides with whichever of φ and ~φ was held first."""
    from ...theories.stance import term_of  # every audit imports this module
    from .game import committed

    found = defaultdict[tuple[str, str], set[Formula]](set)
    first = dict[Formula, tuple[str, Formula]]()
    for move in trace.transcript.moves:
        if move.act == "attack":
            target = plain(move.content.conclusion)
            found["attacked", str(move.speaker)].add(target)
            first.setdefault(term_of(target), ("", target))
        for agent, said, how in committed(move):
            formula = plain(said)
            if how == "concede":
                found["conceded", agent].add(formula)
            elif how == "claim":
                found["claims", agent].add(formula)
                author, held = first.get(term := term_of(formula), ("", formula))
                if not author and held == formula:
                    first[term] = agent, formula
                elif author not in (agent, "") and held == formula:
                    found["conceded", agent].add(formula)
                elif author != agent:
                    found["attacked", agent].add(complement(formula))
    return found


def _count(name: str, result: Result, agent: str) -> int:
    return len(result.trace.derived(_sentences).get((name, agent), ()))


def _disputes(result: Result) -> int:
    return len(result.trace.state().public.disputes(result.trace.protocol.agents))


_count_of = partial(Measure, summary="mean", least=0)
_OF_SPEAKERS = {
    "claims": ("claims made", "claimed, or stated in an argument"),
    "attacked": ("claims attacked", "attacked or denied"),
    "conceded": ("claims conceded", "conceded, or claimed after another had"),
}
MEASURES = (
    _count_of(
        "disputes",
        "disputes at the end",
        _disputes,
        meaning="how often one speaker ended up holding a sentence true, and another false",
    ),
    *(
        _count_of(
            name,
            title,
            partial(_count, name),
            "agent",
            meaning=f"how many sentences a speaker {did}",
        )
        for name, (title, did) in _OF_SPEAKERS.items()
    ),
)
