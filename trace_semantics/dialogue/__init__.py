"""What every family of dialogue games shares.

| Value        | Is                                                                   |
|--------------|----------------------------------------------------------------------|
| `Transcript` | a protocol with its declarations, and each `Move` made under it      |
| `Protocol`   | a game, and its family                                               |
| `Language`   | what can be declared and said, from and to text                      |
| `Game`       | `start`, `step` and `close`; a `Searchable` one also lists its moves |
| `Trace`      | what `replay` makes of a transcript: a `Step` for each move          |
| `Check`      | a question, and an `Observer` of steps that gives each `Finding`     |
| `Result`     | a trace with the `Judgement` of each check                           |
| `Glossary`   | plain words for a family's rule codes and notation, in `legend`      |
| `Measure`    | a column of an audit                                                 |
| `Family`     | the checks, measures, stores and views of some games                 |

`registry` finds these by name, and `budget` limits the work of a search.
`keeping` spares a long dialogue the garbage collector. In `commitments` a family
says what its agents stand by.
"""

from .breach import Breach, offering
from .check import Check, Observer, Referee
from .family import Change, Family, Framework, Measure
from .finding import Finding, Judgement, Outcome, Verdict
from .game import Game, Searchable
from .language import Language
from .protocol import Protocol
from .result import Result
from .trace import Step, Trace, replay, traced
from .transcript import Move, Transcript

__all__ = [
    "Breach",
    "Change",
    "Check",
    "Family",
    "Finding",
    "Framework",
    "Game",
    "Judgement",
    "Language",
    "Measure",
    "Move",
    "Observer",
    "Outcome",
    "Protocol",
    "Referee",
    "Result",
    "Searchable",
    "Step",
    "Trace",
    "Transcript",
    "Verdict",
    "offering",
    "replay",
    "traced",
]
