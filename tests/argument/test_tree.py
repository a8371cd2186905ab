"""The fast labellers against the definition, on random trees."""

from random import Random

import pytest

from trace_semantics.argument.picture import MOST_NODES, reply_panel
from trace_semantics.argument.relevance import Dispute
from trace_semantics.argument.tree import Link, labels, standings


def is_in(links, key, forced_out=None):
    replies = [link for link in links if link.target == key]
    return any(r.kind == "surrender" for r in replies) or (
        key != forced_out
        and not any(is_in(links, r.key, forced_out) for r in replies if r.kind == "attack")
    )


@pytest.mark.parametrize("seed", range(40))
def test_labels_and_standings_of_any_forest(seed):
    rng, links, roots, expected = Random(seed), [], {}, []
    for key in range(1, 40):
        target = rng.choice([*range(1, key), *[key - 1 or None] * key, None])
        kind = rng.choice(["attack"] * 12 + ["surrender", "concession", "support"])
        links.append(Link(key, target, kind))
        roots[key] = roots.get(target, key)
        expected.append((roots[key], is_in(links, roots[key])))
    assert list(standings(links)) == expected
    assert all(label == is_in(links, key) for key, label in labels(links).items())


@pytest.mark.parametrize("seed", range(40))
def test_relevance_is_that_making_the_target_out_changes_the_root(seed):
    rng, links, tree = Random(seed), [Link(1)], Dispute.about(1)
    for key in range(2, 36):
        root, keys = is_in(links, 1), list(labels(links))
        relevant = [k for k in keys if is_in(links, 1, forced_out=k) != root]
        assert sorted(tree.targets()) == relevant
        for k in rng.sample(keys, len(keys)):
            tree, obstacle = tree.reach(k)
            assert (obstacle is None) == (k in relevant)
        target = rng.choice([*relevant, *relevant[-1:] * 2])
        if links[target - 1].target not in (None, 1) and rng.random() < 0.15:
            links, tree = [*links, Link(key, target, "surrender")], tree.surrendered(target)
        else:
            links, tree = [*links, Link(key, target)], tree.attacked(target, key)


def test_an_irrelevant_attack_is_refused():
    with pytest.raises(ValueError, match="not a relevant target"):
        Dispute.about(1).attacked(1, 2).attacked(1, 3)


def test_a_deep_tree_needs_no_recursion_and_its_picture_is_shortened():
    links, tree = [Link(k, k - 1 or None) for k in range(1, 3002)], Dispute.about(1)
    for key, target, _ in links[1:]:
        tree = tree.attacked(target, key)
    assert labels(links)[1] and list(standings(links))[-1] == (1, True)
    assert sorted(tree.targets()) == list(range(1, 3002, 2))
    panel = reply_panel(links, lambda key: ("text", "ann"))
    assert len(panel.nodes) == MOST_NODES and "20 of 3,001" in panel.note
    assert [edge.label for edge in panel.edges if edge.style == "faint"] == ["2,981 moves"]
