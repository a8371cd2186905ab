"""What a page tells of one dialogue, from its family's checks, changes and views."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from ...dialogue import Change, Check, Judgement, Move, Step, Trace
from ...dialogue.envelope import show_move
from ...dialogue.legend import NOTHING, VERDICTS, whose_side
from ...dialogue.result import checks_under, judge, remarks
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place
from ...syntax.wording import listing, sentence
from ...viewing import Frame, drawings
from ..layout import stand_in
from ..telling import about, broken, store_rules
from .html import Line, Story, Verdict

MOST_MOVES, MOST_FINDINGS, MOST_CHANGES, MOST_REMARKS = 20_000, 200, 12, 20
_ORDER = ("fails", "unknown", "holds", "vacuous")


def story(trace: Trace, plugins: Sequence[Check] = (), agent: str | None = None) -> Story:
    transcript, protocol = trace.transcript, trace.protocol
    if len(trace.steps) > MOST_MOVES:
        message = f"a page holds at most {MOST_MOVES:,} moves, and this has {len(trace.steps):,}"
        raise InputError(message, Place(transcript.source), "check and draw have no such limit")
    checks = checks_under(protocol, plugins, agent)
    questions = {check.name: check.question for check in checks}
    verdicts = [
        _verdict(each, questions[each.name]) for each in judge(trace, checks, agent=agent).details
    ]
    animations: dict[str, tuple[str, Sequence[Frame]]] = {}
    warnings = list(transcript.warnings)
    cited = _cited(verdicts)
    try:
        stand_in()
        views = drawings(trace)
    except InputError as error:
        views = {}
        warnings.append(f"The views are left out: {error.message}.")
    for name, drawing in views.items():
        try:
            frames = list(drawing.over_time(trace, cited))
            animations |= {name: (drawing.purpose, frames)} if frames else {}
        except InputError as error:
            warnings.append(f"The view {name} is left out: {error.message}.")
    told, changes = remarks(trace), list(protocol.family.changes(trace))
    if more := len(told[MOST_REMARKS:]):
        told[MOST_REMARKS:] = [f"… and {more:,} more."]
    return Story(
        transcript.id,
        about(transcript),
        sentence(str(trace.outcome), transcript.agents) + whose_side(agent),
        sorted(verdicts, key=lambda verdict: _ORDER.index(verdict.state)),
        told,
        warnings,
        list(protocol.language.declarations()),
        [_line(trace, step) for step in trace.steps],
        _changes(changes),
        animations,
        _legend(trace, verdicts, changes),
    )


def _cited(verdicts: Sequence[Verdict]) -> dict[int, set[int]]:
    """Each check's first finding comes before any check's second, since it is read first."""
    cited = defaultdict[int, set[int]](set)
    for finding in chain.from_iterable(zip_longest(*(each.findings for each in verdicts))):
        if finding and finding.evidence:
            cited[finding.time or finding.evidence[-1]].update(finding.evidence)
    return dict(cited)


def _legend(trace: Trace, verdicts: Sequence[Verdict], changes: Sequence[Change]) -> dict[str, str]:
    glossary = trace.protocol.family.glossary
    codes = [finding.rule for verdict in verdicts for finding in verdict.findings]
    words = {
        "Can\N{RIGHT SINGLE QUOTATION MARK}t tell": VERDICTS["unknown"],
        NOTHING.capitalize(): VERDICTS[NOTHING],
    }
    words |= glossary.phrases(finding for verdict in verdicts for finding in verdict.findings)
    key = glossary.key({change.store for change in changes})
    return words | glossary.meanings([*codes, *store_rules(trace, changes)]) | key


def _verdict(check: Judgement, question: str) -> Verdict:
    """Failures first. A missing fact is told once, however many moves it leaves unjudged."""
    failing = [finding for finding in check.findings if finding.verdict == "fails"]
    unknown = {f.message: f for f in reversed(check.findings) if f.verdict == "unknown"}
    found = [*failing, *sorted(unknown.values(), key=lambda finding: finding.time or 0)]
    state = "vacuous" if check.vacuous else check.verdict
    return Verdict(check.name, question, state, found[:MOST_FINDINGS], len(found[MOST_FINDINGS:]))


def _line(trace: Trace, step: Step) -> Line:
    move = step.move
    text, talk = show_move(move, trace.protocol.language), move.act == "say"
    text = text.removesuffix(" say") if talk else text
    message = move.message if move.span else None
    rules, speaker = broken(trace, step), move.speaker or ""
    return Line(move.time, text, _marked(move), message, talk, move.unread, rules, speaker)


def _marked(move: Move) -> tuple[str, str, str]:
    """A span that is no part of the words, such as a tool's call, follows them."""
    if (span := tidy(move.span)) and span in move.words:
        return move.words.partition(span)
    return move.words + " " * bool(move.words and span), span, ""


def _changes(changes: Sequence[Change]) -> dict[int, list[str]]:
    """For each time, each item that came or went, and the stores concerned."""
    moved = defaultdict[int, dict[tuple[str, str], list[Change]]](dict)
    for change in changes:
        if len(items := moved[change.time]) <= MOST_CHANGES:
            items.setdefault((change.change, change.item), []).append(change)
    return {
        time: [*map(_moved, islice(items.values(), MOST_CHANGES))]
        + ["… and more: see tracesem stores --steps."] * (len(items) > MOST_CHANGES)
        for time, items in moved.items()
    }


def _moved(same: Sequence[Change]) -> str:
    owners = defaultdict[tuple[str, str], list[str]](list)
    for change in same:
        owners[change.store, change.rule] += [change.agent] if change.agent else []
    places = (
        f"{store}{f' of {listing(agents, most=6)}' * bool(agents)} ({rule})"
        for (store, rule), agents in owners.items()
    )
    sign = {"added": "+", "dropped": "−"}.get(same[0].change, same[0].change)
    return f"{sign} {same[0].item}: {', '.join(places)}"
