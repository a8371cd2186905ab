"""What a page of two columns says of their differences."""

import pytest

import trace_semantics as ts
from trace_semantics.api.contrast import contrast
from trace_semantics.render.page.story import story

TEA = "ann: propose tea\nbob: accept"


def told(*texts):
    traces = [ts.replay(ts.loads(text)) for text in texts]
    return contrast(traces, [story(trace) for trace in traces])


@pytest.mark.parametrize(
    "other, headline, times",
    [
        (TEA, "No difference", []),
        ("ann: say -- hello\n" + TEA, "No difference", []),
        ("bob: propose tea\nann: accept", "but are equivalent", [(1, 1)]),
        ("ann: propose tea\nbob: reject", "in their results", [(2, 2)]),
        ("ann: propose tea\nbob: accept jam\nbob: accept", "how they are judged", [(2, 2)]),
        ("protocol: discussion\nann: claim rain", "in their results", [(1, 1)]),
    ],
)
def test_it_says_whether_and_where(other, headline, times):
    found = told(TEA, other)
    assert headline in found.headline
    assert [point.times for point in found.points[:1]] == times
    assert told(other, TEA).headline == found.headline
