"""Reading a `.protocol` file, and those that it extends. Nothing in one is evaluated."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from ...syntax import InputError, Place, Scanner, suggestion
from .rules import Locution, Norm, Reply, Rules
from .statements import RESERVED, VARIABLE, Statement, locution
from .subjects import Pattern

VERSION = 1
MAX_LINES, MAX_EXTENDED = 2000, 20
SHIPPED = Path(__file__).parent / "files"

_SETTINGS = {"turns": ("free", "rotation"), "outcome": ("accepted", "first-in")}
_NAMED = ("locution", "norm", "reply")
_KEYWORDS = (*_NAMED, "replace", "drop", *_SETTINGS, "format", "extends")
_ENGINE_RULES = ("unpermitted", "closed", "turn", "target", "own-move", "reply", "locution")


def load(path: Path, read: Callable[[Path], str], within: tuple[str, ...] = ()) -> Rules:
    """The rules in a file. `read` gives a file's text; `within` are the files that extend it."""
    text, base = read(path), Rules()
    if extends := _header(_lines(text, path), path):
        at, parent = extends.at, _parent(extends, path)
        _finish(extends)
        within = (*within, os.path.realpath(path))
        if os.path.realpath(parent) in within:
            raise extends.error(f"{parent.name} would extend itself", at)
        if len(within) > MAX_EXTENDED:
            raise extends.error(f"files may extend one another at most {MAX_EXTENDED} deep", at)
        base = load(parent, read, within)
    return _rules(text, path, Path(os.path.abspath(path)), base)


def _lines(text: str, path: Path) -> Iterator[Scanner]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not (scanner := Scanner(line, str(path), number)).done:
            if number > MAX_LINES:
                raise scanner.error(f"a protocol file may have at most {MAX_LINES:,} lines")
            yield scanner
        else:
            _finish(scanner)


def _finish(scanner: Scanner) -> None:
    if not scanner.take("#") and scanner.at < len(scanner.text):
        raise scanner.expected("the end of the line", "a comment starts with #")


def _header(lines: Iterator[Scanner], path: Path) -> Scanner | None:
    """Check the version, and find what follows `extends:`."""
    first = next(lines, None)
    if first is None or not first.keyword("format"):
        place = first.place() if first else Place(str(path))
        raise InputError(f"a protocol file starts with `format: {VERSION}`", place)
    first.expect(":")
    at = first.at
    if first.number("the format's version") != VERSION:
        message = f"this tracesem reads protocol files of format {VERSION}"
        raise first.error(message, at, "upgrade it")
    _finish(first)
    second = next(lines, None)
    if second is None or not second.keyword("extends"):
        return None
    second.expect(":")
    return second


def _parent(scanner: Scanner, path: Path) -> Path:
    at, name = scanner.at, scanner.name("a protocol, or a file in quotes")
    if name.lower().endswith(".protocol"):
        if not os.path.isfile(parent := path.parent / name):
            hint = "it is looked for beside this one"
            raise scanner.error(f"there is no file {parent}", at, hint)
        return parent
    if scanner.text.startswith((".", "/", "\\"), scanner.at):
        raise scanner.error("a file's name takes quotes", at, 'as in "mine.protocol"')
    shipped = sorted(file.stem for file in SHIPPED.glob("*.protocol"))
    if name.lower() not in shipped:
        raise scanner.error(f"{name} is not a protocol file", at, suggestion(name, shipped))
    return SHIPPED / f"{name.lower()}.protocol"


@lru_cache(maxsize=64)
def _rules(text: str, path: Path, whole: Path, base: Rules) -> Rules:
    """Cached, since every dialogue of a corpus may name the same file."""
    lines = list(_lines(text, path))[2 if base.name else 1 :]
    draft = _Draft(base)
    # Locutions first, so that the order of a file's lines is free.
    for scanner in sorted(lines, key=lambda line: not _declares_locution(line)):
        draft.read(scanner)
        _finish(scanner)
    shipped = path.parent == SHIPPED
    rules = Rules(
        path.stem if shipped else path.name,
        None if shipped else whole,
        tuple(draft.locutions.values()),
        tuple(rule for rule in draft.rules.values() if isinstance(rule, Norm)),
        tuple(rule for rule in draft.rules.values() if isinstance(rule, Reply)),
        **draft.settings,
        given=None if shipped else Path(os.path.normpath(path)),
    )
    _check_whole(rules, lambda key: draft.places.get(key, Place(str(path))))
    return rules


def _declares_locution(line: Scanner) -> bool:
    scanner = Scanner(line.text)
    scanner.keyword("replace")
    return scanner.peek() == "locution"


def _subjects(rules: Rules) -> Iterator[tuple[str, Sequence[str], Pattern]]:
    """What each rule says that some acts are about. A replaced locution may no longer fit it."""
    for norm in rules.norms:
        yield norm.id, norm.acts, norm.subject
        yield from ((norm.id, each.acts, each.subject) for each in (*norm.when, *norm.unless))
    for reply in rules.replies:
        yield reply.id, [reply.act], reply.subject
        yield reply.id, [reply.target], reply.target_subject


def _check_whole(rules: Rules, place: Callable[[str], Place]) -> None:
    skipping = [each.name for each in rules.locutions if "skips" in each.roles]
    if skipping and rules.turns != "rotation":
        message = f"{skipping[0]} skips a turn, and there are no turns to skip"
        raise InputError(message, place(f"locution {skipping[0]}"), "add `turns: rotation`")
    if rules.outcome == "first-in" and not rules.replies:
        raise InputError("first-in needs a reply table to say what is in", place("outcome"))
    for id, acts, subject in _subjects(rules):
        for act in (act for act in acts if subject.head and not rules.locution[act].forms):
            message = f"{act} now takes no subject, and {id} gives it one"
            raise InputError(message, place(f"locution {act}"), f"replace or drop {id} too")
    if not any(norm.modality == "P" for norm in rules.norms):
        hint = "add one such as `norm p1: anyone may speak`"
        raise InputError("no norm permits anything, so no move could comply", place(""), hint)


class _Draft:
    """The rules so far, and where this file spoke of each."""

    def __init__(self, base: Rules) -> None:
        self.locutions: dict[str, Locution] = dict(base.locution)
        self.rules: dict[str, Norm | Reply] = {norm.id: norm for norm in base.norms}
        self.rules |= {reply.id: reply for reply in base.replies}
        self.settings = {"turns": base.turns, "outcome": base.outcome}
        self.places: dict[str, Place] = {}
        self.base = base.name

    def read(self, scanner: Scanner) -> None:
        at, keyword = scanner.at, scanner.choice("a statement", _KEYWORDS)
        if keyword in ("format", "extends"):
            raise scanner.error("`format:` comes first and `extends:` second, once each", at)
        if keyword in _SETTINGS:
            self._once(keyword, scanner, at)
            scanner.expect(":")
            self.settings[keyword] = scanner.choice(f"the {keyword}", _SETTINGS[keyword])
        elif keyword == "drop":
            scanner.take(":")
            scanner.listed(lambda: self.rules.pop(self._name(scanner, "id", inherited=True)))
        else:
            replacing = keyword == "replace"
            kind = scanner.choice("locution, norm or reply", _NAMED) if replacing else keyword
            self._define(scanner, kind, replacing)

    def _define(self, scanner: Scanner, kind: str, replacing: bool) -> None:
        name = self._name(scanner, kind if kind == "locution" else "id", inherited=replacing)
        if kind == "locution":
            self.locutions[name] = locution(name, scanner)
        else:
            scanner.expect(":")
            statement = Statement(scanner, self.locutions)
            self.rules[name] = statement.norm(name) if kind == "norm" else statement.reply(name)

    def _name(self, scanner: Scanner, sort: str, *, inherited: bool) -> str:
        """Read a new name, or one from the file that this extends."""
        known: Sequence[str] = list(self.locutions if sort == "locution" else self.rules)
        at, name = scanner.at, scanner.keyword(scanner.peek())
        if not name:
            raise scanner.expected("a name")
        self._once(f"{sort} {name}", scanner, at)
        if inherited and not self.base:
            hint = "add `extends:` as its second line"
            raise scanner.error("this file extends no other", at, hint)
        if inherited and name not in known:
            raise scanner.error(f"{self.base} has no {sort} {name}", at, suggestion(name, known))
        if not inherited and name in known:
            hint = "start the line with `replace` to change it"
            raise scanner.error(f"{self.base} already has the {sort} {name}", at, hint)
        if sort == "id" and name in _ENGINE_RULES:
            raise scanner.error(f"{name} is the id of a rule that every protocol has", at)
        if sort == "locution" and (name in RESERVED or VARIABLE.fullmatch(name.upper())):
            raise scanner.error(f"{name} is reserved, and cannot name a locution", at)
        return name

    def _once(self, key: str, scanner: Scanner, at: int) -> None:
        if key in self.places:
            raise scanner.error(f"the {key} is already given on line {self.places[key].line}", at)
        self.places[key] = scanner.place(at)
