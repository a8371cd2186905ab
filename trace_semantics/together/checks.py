"""A check of games together is the same check of each part and episode that has it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from ..dialogue import Check, Finding, Judgement, Observer, Referee, Step, Trace, Transcript
from .game import Part, Together, heard
from .parts import parts


def lifted(checks: Iterable[Check]) -> tuple[Check, ...]:
    """One for each name."""
    first = dict[str, Check]()
    for check in checks:
        first.setdefault(check.name, check)
    return tuple(check._replace(observer=_OfParts) for check in first.values())


class _Referees(Observer):
    """A referee for each part, which hears that part's steps alone."""

    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.whole, self.game = referee, cast(Together, referee.protocol.game)
        self.wanted, self.found = set[str](), dict[str, list[Finding]]()
        self.referees = dict[Part, tuple[Referee, dict[str, Observer]]]()
        self.idle = Referee(referee.protocol, ())
        self.steps = defaultdict[Part, list[Step]](list)

    def of(self, part: Part) -> tuple[Referee, dict[str, Observer]]:
        if part not in self.referees:
            protocol = self.game.protocol(part)
            checks = [check for check in protocol.family.checks if check.name in self.wanted]
            if not checks:
                return self.idle, {}
            referee = Referee(protocol, checks, every_step=self.whole.every_step)
            named = zip((check.name for check in checks), referee.observers, strict=True)
            self.referees[part] = referee, dict(named)
        return self.referees[part]

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        self.found = {}
        for part, own in heard(step):
            findings = self.of(part)[0].hear(own, keep=keep)
            if self.whole.live and part in self.referees:
                findings += self._at_ending(part, own)
                self.steps[part] += [own] * keep
            for finding in findings:
                self.found.setdefault(finding.check, []).append(finding)
        return ()

    def _at_ending(self, part: Part, step: Step) -> Iterator[Finding]:
        """A part may end while the whole goes on. Judging it costs only its own length."""
        protocol, time = self.game.protocol(part), step.move.time
        closers = [each for each in self.of(part)[0].observers if each.judges_endings]
        if not closers or not protocol.game.ends(step.before, step.after, time):
            return
        steps = (*self.steps[part], step)
        said = Transcript(protocol, tuple(each.move for each in steps))
        trace = Trace(said, steps[0].before, steps, *protocol.game.close(step.after, time))
        for judgement in filter(None, [each.close(trace) for each in closers]):
            yield from judgement.findings


def _by_check(trace: Trace) -> dict[str, list[tuple[Part, Trace]]]:
    found = dict[str, list[tuple[Part, Trace]]]()
    for pair in parts(trace).traces.items():
        for check in pair[1].protocol.family.checks:
            found.setdefault(check.name, []).append(pair)
    return found


class _OfParts(Observer):
    def __init__(self, name: str, referee: Referee) -> None:
        super().__init__(name, referee)
        self.referees = referee.shared(_Referees)
        self.referees.wanted.add(name)

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        return self.referees.found.get(self.name, ())

    def close(self, trace: Trace) -> Judgement | None:
        closed = (
            self.referees.of(part)[1][self.name].close(own)
            for part, own in trace.derived(_by_check).get(self.name, ())
        )
        judgements = list(filter(None, closed))
        if len(judgements) < 2:
            return next(iter(judgements), None)
        findings = sorted((f for j in judgements for f in j.findings), key=lambda f: f.time or 0)
        return Judgement(self.name, tuple(findings), {a for j in judgements for a in j.judged})
