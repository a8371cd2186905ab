"""Reading one locution, norm or reply of a protocol file, from after its name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...syntax import Scanner, suggestion
from .rules import ROLES, Condition, Locution, Norm, Reply
from .subjects import FORMS, Pattern, Term

MAX_CONDITIONS, MAX_SUBJECTS = 8, 3
VARIABLE = re.compile(r"[A-Z][0-9]*")
RESERVED = ("say", "end", "speak", "when", "and", "or", "not", "by", "since")

_KINDS = {"attacks": "attack", "surrenders": "surrender", "concedes": "concession"}
_NEEDS = dict.fromkeys(("proposes", "withdraws", "accepts", "settles", "rejects"), "action")
_NEEDS["prefers"] = "action over action"
_OPPOSITES = (("proposes", "withdraws"), ("accepts", "rejects"), ("supports", "attacks"))
_TERM = 'a variable is a capital letter such as X, and a fixed name takes "quotes"'


def locution(name: str, scanner: Scanner) -> Locution:
    """`(FORM | FORM): ROLE, ROLE`, where either half may be absent."""
    forms = []
    if scanner.take("("):
        forms.append(_form(scanner))
        while scanner.take("|") or scanner.take(","):
            forms.append(_form(scanner))
        scanner.expect(")")

    def role() -> str:
        at, word = scanner.at, scanner.choice("a role", ROLES)
        if word in _NEEDS and forms != [_NEEDS[word]]:
            hint = f"write {name}({_NEEDS[word]})"
            raise scanner.error(f"a locution that {word} takes only {_NEEDS[word]}", at, hint)
        if word in ("asks", "supports", "attacks") and not forms:
            raise scanner.error(f"a locution that {word} needs a subject", at)
        return word

    roles = scanner.listed(role) if scanner.take(":") else []
    for one, other in _OPPOSITES:
        if one in roles and other in roles:
            raise scanner.error(f"a locution that {one} cannot be one that {other}", 0)
    return Locution(name, tuple(dict.fromkeys(forms)), frozenset(roles))


def _form(scanner: Scanner) -> str:
    at, words = scanner.at, []
    while word := scanner.keyword(scanner.peek()):
        words.append(word)
    if (form := " ".join(words)) not in FORMS:
        raise scanner.error("expected a kind of subject", at, f"choose from {', '.join(FORMS)}")
    return form


class _Use(NamedTuple):
    name: str
    sort: str
    at: int
    binds: bool


@dataclass
class Statement:
    """A norm or a reply that is being read, and where it has used each variable."""

    scanner: Scanner
    locutions: Mapping[str, Locution]
    uses: list[_Use] = field(default_factory=list)

    def norm(self, id: str) -> Norm:
        """`WHO may|must|must not ACTS [SUBJECT] [when CONDITION and …]`."""
        scanner, who, but = self.scanner, None, None
        if not scanner.keyword("anyone"):
            who = self._term("an agent", binds=True, what="anyone, or an agent")
        elif scanner.keyword("but"):
            but = self._term("an agent", binds=False)
        verb = scanner.choice("may, must or must not", ("may", "must"))
        modality = "F" if scanner.keyword("not") else "P" if verb == "may" else "O"
        acts = () if scanner.keyword("speak") else self._acts()
        subject = self._pattern(acts, binds=False)
        when, unless = list[Condition](), list[Condition]()
        while scanner.keyword("and" if when or unless else "when"):
            if len(when) + len(unless) == MAX_CONDITIONS:
                raise scanner.error(f"a norm may have at most {MAX_CONDITIONS} conditions")
            negated = scanner.keyword("not")
            (unless if negated else when).append(self._condition(binds=not negated))
        if not scanner.done:
            joint = "and" if when or unless else "when"
            raise scanner.expected(f"`{joint}` or the end of the norm")
        self._check_variables()
        last = [set(each.acts) for each in when if each.kind == "done" and each.acts]
        if last and not set.intersection(*last):
            hint = "`done` is about the last move only; for either act, write done ACT or ACT"
            raise scanner.error("these conditions can never hold together", 0, hint)
        if len({use.name for use in self.uses if use.sort == "a subject"}) > MAX_SUBJECTS:
            raise scanner.error(f"a norm may have at most {MAX_SUBJECTS} variables for subjects", 0)
        return Norm(id, modality, who, but, acts, subject, tuple(when), tuple(unless))

    def reply(self, id: str) -> Reply:
        """`ACT [SUBJECT] attacks|surrenders to|concedes to ACT [SUBJECT] [by the challenged]`."""
        scanner, act = self.scanner, self._act()
        subject = self._pattern((act,), binds=False)
        kind = _KINDS[scanner.choice("attacks, surrenders to or concedes to", _KINDS)]
        if kind != "attack":
            scanner.choice("to", ("to",))
        target = self._act()
        target_subject = self._pattern((target,), binds=True)
        if challenged := bool(scanner.keyword("by")):
            for word in ("the", "challenged"):
                scanner.choice("`by the challenged`", (word,))
        self._check_variables("the target's subject")
        return Reply(id, act, subject, kind, target, target_subject, challenged)

    def _condition(self, *, binds: bool) -> Condition:
        scanner = self.scanner
        kind = scanner.choice("a condition, done or live", ("done", "live"))
        bare = scanner.done or scanner.peek() in ("by", "and", "not") or self._at_term()
        acts = self._acts() if kind == "done" and not bare else ()
        at, subject = scanner.at, self._pattern(acts, binds=binds)
        if kind == "live" and subject.premise:
            raise scanner.error("a live proposal is an action, and has no premises", at)
        agent = self._term("an agent", binds=binds) if scanner.keyword("by") else None
        return Condition(kind, acts, subject, agent)

    def _act(self) -> str:
        word = self.scanner.peek()
        if word and word not in self.locutions:
            hint = suggestion(word, self.locutions) or f"declare it with `locution {word}`"
            raise self.scanner.error(f"{word} is not a locution of this protocol", hint=hint)
        return self.scanner.choice("a locution", self.locutions)

    def _acts(self) -> tuple[str, ...]:
        acts = [self._act()]
        while self.scanner.take(",") | bool(self.scanner.keyword("or")):
            acts.append(self._act())
        return tuple(dict.fromkeys(acts))

    def _at_term(self) -> bool:
        return bool(VARIABLE.fullmatch(self.scanner.peek().upper())) or self.scanner.at_quote()

    def _term(self, sort: str, *, binds: bool, what: str = "") -> Term:
        scanner = self.scanner
        negated = sort == "a subject" and bool(scanner.keyword("not"))
        if scanner.at_quote():
            return Term(scanner.name(), False, negated)
        if not (self._at_term() and scanner.text[scanner.at].isupper()):
            raise scanner.expected(what or sort, _TERM)
        at, name = scanner.at, scanner.name()
        self.uses.append(_Use(name, sort, at, binds))
        return Term(name, True, negated)

    def _pattern(self, acts: tuple[str, ...], *, binds: bool) -> Pattern:
        scanner, at = self.scanner, self.scanner.at
        if not (self._at_term() or scanner.peek() == "not"):
            return Pattern()
        head = self._term("a subject", binds=binds)
        premise = self._term("a subject", binds=binds) if scanner.keyword("since") else None
        for act in acts:
            if not (forms := self.locutions[act].forms):
                raise scanner.error(f"{act} takes no subject", at)
            if premise and "argument" not in forms:
                raise scanner.error(f"{act} takes no argument, so it has no premises", at)
        return Pattern(head, premise)

    def _check_variables(self, binder: str = "a condition without `not`") -> None:
        bound, sorts = {use.name for use in self.uses if use.binds}, dict[str, str]()
        for name, sort, at, _ in self.uses:
            if sorts.setdefault(name, sort) != sort:
                raise self.scanner.error(f"{name} stands for both {sorts[name]} and {sort}", at)
            if name not in bound:
                hint = f"use it in {binder}, or leave it out to mean any"
                raise self.scanner.error(f"the variable {name} is not bound", at, hint)
