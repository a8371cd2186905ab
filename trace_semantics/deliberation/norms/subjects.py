"""What a move is about, and the patterns by which a protocol file speaks of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from ...syntax import Scanner, quote

JOINTS = {"since": "argument", "over": "action over action", "and": "action and action"}
FORMS = ("action", "not action", "sentence", *JOINTS.values())
_WORDS = ("not", *JOINTS)


class Literal(NamedTuple):
    """A name or its negation."""

    name: str
    negated: bool = False

    def flipped(self, flip: bool = True) -> "Literal":
        return Literal(self.name, not self.negated) if flip else self

    def __str__(self) -> str:
        name = quote(self.name, _WORDS) if self.name else "…"
        return f"not {name}" if self.negated else name


FREE = Literal("")
"""A free choice. No transcript has an empty name, so no rule singles this one out."""


class Subject(NamedTuple):
    """`head` alone, `head since REST`, `head over REST` or `head and REST`."""

    head: Literal
    joint: str = ""
    rest: tuple[Literal, ...] = ()

    def __str__(self) -> str:
        return f"{self.head} {self.joint} {', '.join(map(str, self.rest))}".rstrip()

    def fits(self, forms: Collection[str]) -> bool:
        if self.joint == "since":
            return "argument" in forms
        if self.joint:
            plain = not (self.head.negated or self.rest[0].negated)
            distinct = self.head == FREE or self.rest != (self.head,)
            return JOINTS[self.joint] in forms and plain and distinct
        return "sentence" in forms or ("not action" if self.head.negated else "action") in forms


def read_subject(scanner: Scanner) -> Subject:
    def literal() -> Literal:
        negated = bool(scanner.keyword("not") or scanner.take("~"))
        return Literal(scanner.name("a name"), negated)

    head, joint = literal(), scanner.keyword(*JOINTS) or ""
    rest = scanner.listed(literal) if joint == "since" else [literal()] if joint else []
    return Subject(head, joint, tuple(dict.fromkeys(rest)))


class Vocabulary(NamedTuple):
    actions: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()

    def subjects(self, forms: Sequence[str]) -> Iterator[Subject | None]:
        """Arguments have one premise, and are left out where a bare sentence will do."""
        actions, sentences = [*map(Literal, self.actions)], [*map(Literal, self.sentences)]
        if not forms:
            yield None
        if "action" in forms:
            yield from map(Subject, actions)
        if "not action" in forms:
            yield from (Subject(action.flipped()) for action in actions)
        if "sentence" in forms:
            yield from map(Subject, sentences)
        elif "argument" in forms:
            for claim in (*actions, *sentences):
                for head in (claim, claim.flipped()):
                    yield from (Subject(head, "since", (p,)) for p in sentences if p != claim)
        for joint, pairs in (("over", permutations), ("and", combinations)):
            if JOINTS[joint] in forms:
                yield from (Subject(a, joint, (b,)) for a, b in pairs(actions, 2))


Binding = Mapping[str, Literal]
"""The value of each variable. An agent is a literal too."""


class Term(NamedTuple):
    """A variable or a fixed name, perhaps under `not`."""

    name: str
    variable: bool
    negated: bool = False

    def value(self, binding: Binding) -> Literal | None:
        found = binding.get(self.name) if self.variable else Literal(self.name)
        return found and found.flipped(self.negated)

    def match(self, literal: Literal, binding: Binding) -> Binding | None:
        if (known := self.value(binding)) is None:
            return {**binding, self.name: literal.flipped(self.negated)}
        return binding if known == literal else None


class Pattern(NamedTuple):
    """A subject's head and, after `since`, any one of its premises. With no head, any subject."""

    head: Term | None = None
    premise: Term | None = None

    def matches(self, subject: Subject | None, binding: Binding) -> Iterator[Binding]:
        if self.head is None:
            yield binding
        elif subject and (bound := self.head.match(subject.head, binding)) is not None:
            if self.premise is None:
                yield bound
            elif subject.joint == "since":
                found = (self.premise.match(premise, bound) for premise in subject.rest)
                yield from (each for each in found if each is not None)

    def filled(self, binding: Binding) -> Subject | None:
        """The subject that it stands for, with a free choice for what is not bound."""
        if self.head is None:
            return None
        head = self.head.value(binding) or FREE
        if self.premise is None:
            return Subject(head)
        return Subject(head, "since", (self.premise.value(binding) or FREE,))
