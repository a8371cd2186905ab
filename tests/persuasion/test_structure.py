import pytest

from trace_semantics.argument.tree import labels
from trace_semantics.dialogue import Move
from trace_semantics.persuasion.replies import Reply, links
from trace_semantics.persuasion.structure import structure


@pytest.mark.parametrize(
    ("speakers", "targets", "expected"),
    [
        ("POP", [None, 1, 2], [None, None, None]),
        ("POO", [None, 1, 1], [(2, 3), (1, 2, 3), (2, 3)]),
        ("POPOP", [None, 1, 2, 1, 3], [None, (1, 2, 4), None]),
        ("POPOPO", [None, 1, 2, 1, 2, 5], [None, (1, 2, 4), (5, 6)]),
        ("POQ", [None, 1, 1], [None, (1, 2, 3), (2, 3)]),
    ],
)
def test_the_first_refutation_of_each_property(speakers, targets, expected):
    pairs = enumerate(zip(speakers, targets, strict=True), 1)
    found = structure([Reply(Move(time, who, "since"), target) for time, (who, target) in pairs])
    assert [each and each.times for each in found.values()] == expected


def test_a_concession_that_replies_to_nothing_has_no_label_and_wins_nothing():
    replies = [Reply(Move(1, "W", "concede")), Reply(Move(2, "W", "why"))]
    assert labels(links(replies)) == {2: True}
    assert structure(replies)["immediate-response"] is None
