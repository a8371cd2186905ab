"""What the locutions of MHP are about, and how a transcript writes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from ...dialogue import Language, Move
from ...dialogue.envelope import with_listener
from ...syntax import Declaration, Scanner, quote

INFORMATION = ("goal", "constraint", "perspective", "fact")
TYPES = ("action", *INFORMATION, "evaluation")
OPEN, ENTER, WITHDRAW = "open_dialogue", "enter_dialogue", "withdraw_dialogue"
LOCUTIONS = (
    *(OPEN, ENTER, "propose", "assert", "prefer"),
    *("ask_justify", "move", "reject", "retract", WITHDRAW),
)
_RESERVED = (*TYPES, "over", "by")


class Sentence(NamedTuple):
    """An evaluation's `name` is the action that it judges by a `criterion`."""

    type: str
    name: str
    criterion: str = ""
    verdict: str = ""

    def __str__(self) -> str:
        judged = f" by {shown(self.criterion)}: {shown(self.verdict)}" if self.criterion else ""
        return f"{self.type} {shown(self.name)}{judged}"


class Preference(NamedTuple):
    more: str
    less: str

    def __str__(self) -> str:
        return f"prefer {shown(self.more)} over {shown(self.less)}"


Entry = Sentence | Preference
"""What a commitment store holds."""


class Locution(NamedTuple):
    """An act and its content, which for `retract` is another locution."""

    act: str
    content: Any = None

    def __str__(self) -> str:
        act, content = self
        if content is None or act == "prefer":
            return str(content or act)
        if act in ("move", "reject"):
            content = content.name
        return f"{act} {shown(content) if isinstance(content, str) else content}"


def shown(name: str) -> str:
    return quote(name, _RESERVED)


def parse_sentence(scanner: Scanner) -> Sentence:
    if not (kind := scanner.keyword(*TYPES)):
        raise scanner.expected("a type of sentence", f"the types are {', '.join(TYPES)}")
    if kind != "evaluation":
        return Sentence(kind, scanner.name(f"the {kind}"))
    action, hint = scanner.name("an action"), "write: evaluation ACTION by CRITERION: VERDICT"
    if not scanner.keyword("by"):
        raise scanner.expected("'by'", hint)
    criterion = scanner.name("a criterion")
    scanner.expect(":", hint)
    return Sentence(kind, action, criterion, scanner.name("a verdict"))


def parse_content(act: str, scanner: Scanner) -> Any:
    if act == "say" or (act in (ENTER, WITHDRAW) and scanner.done):
        return None
    if act in (OPEN, ENTER, WITHDRAW):
        return scanner.name("the governing question")
    if act in ("move", "reject"):
        scanner.keyword("action")
        return Sentence("action", scanner.name("an action"))
    if act == "prefer":
        more = scanner.name("an action")
        if not scanner.keyword("over"):
            raise scanner.expected("'over'", "write: prefer THIS over THAT")
        return Preference(more, scanner.name("an action"))
    if act == "retract":
        bare = scanner.peek() in TYPES
        made = "assert" if bare else scanner.choice("a locution", ("assert", "move", "prefer"))
        return Locution(made, parse_content(made, scanner))
    return parse_sentence(scanner)


@dataclass(frozen=True)
class MHPLanguage(Language):
    sentences: tuple[Sentence, ...] = ()

    acts = (*LOCUTIONS, "justify", "say")
    keywords = ("sentences",)
    envelope = ("listener",)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        sentences = []
        for _, scanner in declarations:
            scanner.expect(":")
            sentences += scanner.listed(partial(parse_sentence, scanner))
        return replace(self, agents=agents, sentences=tuple(dict.fromkeys(sentences)))

    def declarations(self) -> Iterable[str]:
        return [f"sentences: {sentence}" for sentence in self.sentences]

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act = scanner.choice("a locution", self.acts)
        return act, parse_content(act, scanner)

    def show(self, move: Move) -> str:
        return str(Locution(move.act, move.content))

    def addressed(self, move: Move) -> Move:
        """To question oneself is a breach of L6, and no slip of the pen."""
        if move.listener == move.speaker:
            return move
        return with_listener(move, self.agents, needed=move.act == "ask_justify")
