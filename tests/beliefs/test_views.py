from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import example
from trace_semantics import explore, loads, play, replay
from trace_semantics.beliefs import views
from trace_semantics.syntax import InputError
from trace_semantics.viewing import Focus
from trace_semantics.viewing.state_graph import MOST_STATES, state_graph

DIALOGUES = Path(__file__).parents[2] / "dialogues"
HEAD = "protocol: agree-to-disagree\nagents: a, b\n"
DISPUTE = HEAD + "believes a: p:t\nbelieves b: p:f\nwants a -> b: p:t\n"


def view(name, transcript, at=None, agents=(), term=None):
    focus = Focus(transcript.end if at is None else at, agents, term)
    return views.VIEWS[name].draw(replay(transcript), focus)


def holders(graph):
    return {n.label[0]: n.label.split("\n")[1] for n, _, _ in graph.spots if n.style == "marked"}


def marked(graph):
    return [edge for edge in graph.panels[0].edges if edge.style == "marked"]


def test_the_timeline_of_the_car_insurance():
    rows = view("timeline", example("car-insurance")).rows
    changes = [{n: row[k].text for n, row in enumerate(rows) if row[k].new} for k in (2, 3, 4)]
    assert changes == [
        {1: "t / f"},
        {5: "2nd order", 10: "agreed"},
        {3: "aware", 5: "2nd order", 9: "agreed"},
    ]
    assert len(view("timeline", example("car-insurance"), at=4).rows) == 5


def test_agents_choose_the_disagreements():
    played = play(example("three-believers"))
    assert len(view("timeline", played).headings) == 8
    assert view("timeline", played, agents=("a", "b")).headings[2:] == ("p\na / b", "a", "b")


def test_an_illegal_move_is_flagged_and_is_off_the_path():
    transcript = loads(DISPUTE + "b: grant p:t\na: offer p:t\n")
    assert [r[1].style for r in view("timeline", transcript).rows] == ["plain", "rejected", "plain"]
    assert len(marked(view("states", transcript))) == 1


def test_a_long_timeline_keeps_the_changes_and_says_so():
    table = view("timeline", loads(DISPUTE + "b: grant p:t\n" * 70 + "a: offer p:t\n"))
    assert [row[0].text for row in table.rows] == ["0", "71"]
    assert "71 moves" in table.note


def test_both_orders_and_each_agents_place():
    graph = view("bilattice", example("car-insurance"))
    names = {node.key: node.label[0] for node, _, _ in graph.spots}
    assert {names[e.source] + names[e.target] for e in graph.edges} == {"ut", "uf", "ti", "fi"}
    assert holders(graph) == {"t": "tv", "f": "ia"}
    assert holders(view("bilattice", example("car-insurance"), at=0)) == {"t": "tv", "u": "ia"}


def test_a_term_may_be_spaced_anyhow():
    graph = view("bilattice", example("car-insurance"), term=" is_a( this_car,ferrari ) ")
    assert holders(graph) == {"t": "tv and ia"}


@pytest.mark.parametrize("name", ["timeline", "bilattice"])
@pytest.mark.parametrize("term", ["is_a(this_car, saef)", "is_a(this_car, safe):t", "is_a(X, safe"])
def test_a_misspelt_term_gets_a_suggestion(name, term):
    with pytest.raises(InputError, match=r"did you mean is_a\(this_car, safe\)"):
        view(name, example("car-insurance"), term=term)


def test_nothing_to_show():
    assert "no disagreement" in view("timeline", loads(HEAD)).note
    with pytest.raises(InputError, match="no term"):
        view("bilattice", loads(HEAD))


def test_the_whole_state_graph_with_the_path():
    graph = view("states", example("car-insurance"))
    assert (len(graph.panels[0].nodes), len(graph.panels[0].edges), graph.note) == (73, 164, "")
    path = marked(graph)
    assert len(path) == 10
    assert [edge.source for edge in path] == ["0", *(edge.target for edge in path[:-1])]
    assert len(marked(view("states", example("car-insurance"), at=3))) == 3


def test_a_large_graph_is_shortened_and_says_so():
    played = play(example("two-disputes"))
    graph = view("states", played)
    assert len(graph.panels[0].nodes) <= MOST_STATES
    assert "of 5,329 states" in graph.note
    assert len(marked(graph)) == played.end


def test_too_many_states_are_refused(monkeypatch):
    monkeypatch.setattr(views, "MOST_EXPLORED", 10)
    with pytest.raises(InputError, match=r"limit of 10.*--depth"):
        view("states", example("car-insurance"))


def test_the_path_starts_where_the_space_does():
    whole = example("car-insurance")
    space = explore(replace(whole, moves=whole.moves[:4]), depth=3).space
    graph = state_graph(replay(whole), space, whole.end)
    assert len(marked(graph)) == 3
    assert "beyond 3 moves" in graph.note
