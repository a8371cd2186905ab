import random
from pathlib import Path

import pytest

from trace_semantics import check, load, loads, preferences, public_store, replay
from trace_semantics.category import Category
from trace_semantics.deals.views.panels import MOST_OBJECTS, key
from trace_semantics.deals.views.stores import MOST_AGENTS, MOST_FRAMES
from trace_semantics.render.picture import render
from trace_semantics.viewing import Focus, drawings

VIEWS = {name: drawing.draw for name, drawing in drawings(loads("")).items()}

DIALOGUES = Path(__file__).parents[2] / "dialogues"


def view(dialogue, name="stores", at=None, agents=()):
    transcript = loads(dialogue) if "\n" in dialogue else load(DIALOGUES / f"{dialogue}.dlg")
    focus = Focus(transcript.end if at is None else at, agents)
    return drawings(transcript)[name].draw(replay(transcript), focus)


def edges(panel, style="arrow"):
    return {edge[:2] for edge in panel.edges if edge.style == style}


def keys(panel, style):
    return {node.key for node in panel.nodes if node.style == style}


def offers(count):
    return "protocol: monotonic\n" + "".join(f"{'ab'[n % 2]}: propose o{n}\n" for n in range(count))


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("dialogue", ["dinner", "hasty-buyer", "english-auction", "out-of-order"])
@pytest.mark.parametrize("at", [0, 0.5, 2.5, None])
def test_every_view_can_be_drawn_at_any_time(name, dialogue, at):
    assert render(view(dialogue, name, at), "dot")


def test_stores_are_side_by_side_and_a_tie_is_no_arrow():
    panels = view("dinner").panels
    assert [p.title for p in panels] == [
        "ann: public",
        "ann: private",
        "bob: public",
        "bob: private",
    ]
    assert edges(panels[0], "marked") == {("pizza^3", "curry^3")}
    assert edges(panels[1]) == {("ND", "pizza^1")}
    assert edges(panels[1], "marked") == {("pizza^1", "curry^3")}
    assert edges(panels[1], "level") == {("pizza^1", "pizza^3"), ("curry^2", "curry^3")}


def test_the_deal_is_marked_only_once_struck():
    assert keys(view("dinner").panels[0], "chosen") == {"pizza^1"}
    assert not keys(view("dinner", at=4).panels[0], "chosen")


def test_an_expected_deal_leads_to_future_prospects():
    [panel] = view("hasty-buyer", agents=["buyer"]).panels[1:]
    [expected] = keys(panel, "tentative")
    assert (expected, "FP") in edges(panel)
    assert (keys(panel, "baseline"), keys(panel, "goal")) == ({"ND"}, {"FP"})


def test_a_change_of_mind_shows_as_dropped():
    assert edges(view("change-of-mind").panels[0], "dropped") == {("a^4", "b^4"), ("a^4", "c^5")}
    assert edges(view("change-of-mind", "preferences").panels[0], "dropped") == {("a", "b")}
    assert not edges(view("change-of-mind", at=5).panels[0], "dropped")


@pytest.mark.parametrize("seed", range(150))
def test_dropped_arrows_are_those_that_once_stood(seed):
    rng = random.Random(seed)
    lines = ["protocol: monotonic", "agents: a, b, c", *(f"b: propose {p}" for p in "xyz")]
    for _ in range(6):
        p, q = rng.choices("xyz", k=2)
        lines.append(rng.choice([f"a: propose {p}", f"a: prefer {p} over {q}"]))
    trace = replay(loads("\n".join(lines)))
    for name, store in ("stores", public_store), ("preferences", preferences):
        panel = VIEWS[name](trace, Focus(9, ["a"])).panels[0]
        held = [{(key(a), key(b)) for a, b in store(trace, "a", t).arrows()} for t in range(10)]
        ever, dropped = set().union(*held), edges(panel, "dropped")
        assert edges(panel) <= held[-1]
        assert dropped <= ever - held[-1]
        drawn = Category.generated([node.key for node in panel.nodes], edges(panel) | dropped)
        assert all(arrow in drawn for arrow in ever)


def test_the_filmstrip_marks_what_is_new():
    frames = view("change-of-mind", "filmstrip").panels
    assert [frame.title.partition(":")[0] for frame in frames] == ["1", "4", "5", "6"]
    assert {node.key for node in frames[2].nodes if node.new} == {"b^5", "c^5"}
    assert {edge[:2] for edge in frames[2].edges if edge.new} == {("b^5", "c^5"), ("a^4", "c^5")}


def test_a_long_filmstrip_says_that_it_is_cut():
    film = view(offers(60), "filmstrip", agents=["b"])
    assert len(film.panels) == MOST_FRAMES
    assert "of 30 changes" in film.note


def test_a_large_store_keeps_its_landmarks_and_says_what_is_left_out():
    public, private = view(offers(300) + "b: accept o100\n", agents=["a"]).panels
    assert len(public.nodes) == len(private.nodes) == MOST_OBJECTS
    assert {"o0^1", "o100^101", "o298^299"} <= {node.key for node in public.nodes}
    assert {"ND", "FP", "o100^101"} <= {node.key for node in private.nodes}
    assert len(edges(public)) == MOST_OBJECTS - 1
    assert "138 of 150 objects left out" in public.note


def test_shortening_keeps_the_last_change_of_mind():
    later = "".join(f"a: propose n{n}\n" for n in range(40))
    text = offers(20) + "a: propose o4\n" + later
    assert ("o18^19", "o4^5") in edges(view(text).panels[0], "dropped")


def test_a_crowd_is_cut_and_says_so():
    crowd = view("".join(f"a{n}: propose p{n}\n" for n in range(40)))
    assert len(crowd.panels) == 2 * MOST_AGENTS
    assert "of 40 agents" in crowd.note


@pytest.mark.parametrize("path", sorted(DIALOGUES.glob("*.dlg")), ids=lambda path: path.stem)
def test_a_store_has_one_deal_and_shows_what_the_checks_find(path):
    if "stores" in drawings(transcript := load(path)):
        graph, verdicts = view(path.stem), check(transcript).checks
        assert all(len(keys(panel, "chosen")) <= 1 for panel in graph.panels)
        dealt = any(keys(panel, "chosen") for panel in graph.panels)
        assert dealt == (replay(transcript).outcome.status == "deal")
        for store, panels in ("public", ": public"), ("private", ": private"):
            shown = any(keys(p, "marked") for p in graph.panels if p.title.endswith(panels))
            assert shown == (dealt and verdicts.get(f"pareto-{store}") == "fails")


@pytest.mark.parametrize("seed", range(30))
def test_the_consensus_marks_just_the_frontier(seed):
    rng = random.Random(seed)
    names = [f"p{n}" for n in range(rng.choice([4, 20]))]
    lines = ["agents: a, b", *(f"a: propose {name}" for name in names)]
    for _ in names:
        said = "prefer {} over {}".format(*rng.sample(names, 2))
        lines += [f"{agent}: {said}" for agent in rng.choice(["a", "b", "ab", "ab"])]
    text, at = "\n".join(lines), rng.randrange(len(names), len(lines))
    [panel], trace = view(text, "consensus", at).panels, replay(loads(text))
    common = set.intersection(*(set(preferences(trace, a, at).arrows()) for a in "ab"))
    assert edges(panel) <= common and len(panel.nodes) == min(len(names), MOST_OBJECTS)
    assert keys(panel, "plain") == {less for less, _ in edges(panel)}
    assert not keys(panel, "marked") & {less for less, _ in common}
