"""How a transcript under a protocol file is read and written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ...dialogue import Language, Move
from ...syntax import Declaration, InputError, Scanner, quote, suggestion
from ...syntax.wording import listing
from .rules import Rules
from .subjects import Subject, Vocabulary, read_subject

DEFAULT = Vocabulary(("a", "b"), ("p",))
_EXAMPLES = {
    "action": "ACTION",
    "not action": "not ACTION",
    "sentence": "SENTENCE",
    "argument": "CONCLUSION since PREMISES",
    "action over action": "ACTION over ANOTHER",
    "action and action": "ACTION and ANOTHER",
}


@dataclass(frozen=True)
class NormLanguage(Language):
    """A move's content is a `Subject` or nothing. `vocabulary` is what `moves` draws on."""

    rules: Rules = field(default_factory=Rules)
    declared: Vocabulary = field(default_factory=Vocabulary)
    vocabulary: Vocabulary = field(default=DEFAULT, compare=False)

    keywords = ("actions", "sentences")
    envelope = ("target",)

    @cached_property
    def acts(self) -> tuple[str, ...]:  # type: ignore[override]
        return (*self.rules.locution, "say")

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        names: dict[str, str] = {}
        for keyword, scanner in declarations:
            scanner.expect(":")
            for name in scanner.listed(scanner.name):
                if name in names:
                    raise scanner.error(f"{quote(name)} is listed twice", 0)
                names[name] = keyword
        declared = (tuple(n for n in names if names[n] == keyword) for keyword in self.keywords)
        return self._set_up(agents, Vocabulary(*declared))

    def _set_up(self, agents: tuple[str, ...], declared: Vocabulary) -> Self:
        if missing := [agent for agent in self.rules.agents if agent not in agents]:
            message = f"{self.name} has norms for {listing(missing)}"
            raise InputError(message, hint="list everyone under `agents:`")
        return replace(self, agents=agents, declared=declared).extended(())

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return self.rules.agents

    def declarations(self) -> Iterable[str]:
        pairs = zip(self.keywords, self.declared, strict=True)
        return [f"{keyword}: {', '.join(map(quote, names))}" for keyword, names in pairs if names]

    def adopt(self, other: Language) -> Self:
        if not isinstance(other, NormLanguage):
            return super().adopt(other)
        return replace(self._set_up(other.agents, other.declared), vocabulary=other.vocabulary)

    def extended(self, moves: Sequence[Move]) -> Self:
        """What is declared or was uttered; where there is none of a kind, a small default."""
        actions, names = map(dict.fromkeys, self.declared)
        for move in moves:
            if isinstance(move.content, Subject) and move.act in self.rules.locution:
                found = actions if self._takes_actions(move.act) else names
                found.update({part.name: None for part in (move.content.head, *move.content.rest)})
        for norm in self.rules.norms:
            if (term := norm.subject.head) and not term.variable:
                (actions if any(map(self._takes_actions, norm.acts)) else names)[term.name] = None
        sentences = tuple(name for name in names if name not in actions)
        spare = [[n for n in kind if n not in actions and n not in names] for kind in DEFAULT]
        vocabulary = Vocabulary(tuple(actions or spare[0]), sentences or tuple(spare[1]))
        return self if vocabulary == self.vocabulary else replace(self, vocabulary=vocabulary)

    def _takes_actions(self, act: str) -> bool:
        return {"sentence", "argument"}.isdisjoint(self.rules.locution[act].forms)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act = scanner.choice(f"a locution of {self.name}", self.acts)
        if act == "say" or not (forms := self.rules.locution[act].forms):
            return act, None
        bracketed, at = scanner.take("("), scanner.at
        subject = None if scanner.done else read_subject(scanner)
        if subject is None or not subject.fits(forms):
            takes = listing((_EXAMPLES[form] for form in forms), "or")
            raise scanner.error(f"{act} takes {takes}", at)
        actions, sentences = self.declared
        only_actions = self._takes_actions(act)
        known, what = (actions, "action") if only_actions else ((*actions, *sentences), "name")
        restricted = actions and (only_actions or sentences)
        for name, _ in (subject.head, *subject.rest) if restricted else ():
            if name not in known:
                message = f"{quote(name)} is not a declared {what}"
                raise scanner.error(message, at, suggestion(name, known))
        if bracketed:
            scanner.expect(")")
        return act, subject

    def show(self, move: Move) -> str:
        return move.act if move.content is None else f"{move.act} {move.content}"
