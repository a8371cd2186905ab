"""A referee passes over plain talk only where no observer would have made anything of it."""

from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.dialogue import Referee
from trace_semantics.dialogue.result import checks_under

DIALOGUES = sorted((Path(__file__).parents[2] / "dialogues").glob("*.dlg"))
HAGGLE = """protocol: latest-offer
issue price: 0..100
utility ann: price
utility bob: 100 - price
ann: say -- Hello.
ann: propose 60
bob: say -- Hm.
bob: propose 70
bob: withdraw
bob: say -- One thing more.
"""


def judgements(trace, at_once):
    referee = Referee(trace.protocol, checks_under(trace.protocol, ()))
    if at_once:
        referee.hear_all(trace.steps)
    else:
        for step in trace.steps:
            referee.hear(step)
    return [observer.close(trace) for observer in referee.observers]


@pytest.mark.parametrize("path", DIALOGUES, ids=lambda path: path.stem)
def test_all_at_once_is_one_at_a_time(path):
    trace = ts.replay(ts.load(path))
    assert judgements(trace, True) == judgements(trace, False)


def test_illegal_talk_is_heard():
    trace = ts.replay(ts.loads(HAGGLE))
    assert judgements(trace, True) == judgements(trace, False)
    assert [finding.time for finding in judgements(trace, True)[0].findings] == [6]
