import pytest

import trace_semantics as ts
from trace_semantics.render.page import story
from trace_semantics.render.page.animation import SPARE, runs
from trace_semantics.viewing import Edge, Node, Panel, drawings
from trace_semantics.viewing.frames import MOST_FRAMES


def panel(keys, *arrows):
    return Panel("", tuple(Node(k, k) for k in keys), tuple(Edge(*pair) for pair in arrows))


def test_a_growing_panel_has_one_sheet():
    assert len(list(runs(panel("abcdefgh"[:size]) for size in range(9)))) == 1


def test_a_sliding_panel_leaves_few_gaps():
    sheets = list(runs(panel("abcdefghijkl"[at : at + 3]) for at in range(10)))
    assert max(len(sheet.nodes) for sheet, _ in sheets) == 3 + SPARE
    assert sum(len(run) for _, run in sheets) == 10


def test_a_reversed_arrow_starts_a_sheet_but_a_real_cycle_does_not():
    assert len(list(runs([panel("ab", "ab"), panel("ab", "ba")]))) == 2
    assert len(list(runs([panel("ab", "ab"), panel("ab", "ab", "ba")]))) == 1


def test_a_long_dialogue_has_every_store_and_a_sample_of_other_views():
    trace = ts.replay(ts.build(("ab"[k % 2], "propose", f"p{k}") for k in range(300)))
    assert [f.time for f in drawings(trace)["stores"].over_time(trace)] == list(range(301))
    times = [frame.time for frame in drawings(trace)["preferences"].over_time(trace)]
    assert (times[0], times[-1]) == (0, 300) and len(times) <= MOST_FRAMES + 1


@pytest.mark.parametrize(
    "arguments, articles, corpus",
    [
        (["dialogues/dinner.dlg"], 1, False),
        (["dialogues/dinner.dlg", "dialogues/bluff.dlg"], 2, False),
        (["dialogues", "--id", "dinner", "--id", "bluff"], 2, False),
        (["dialogues/supply-contract.dlg", "--versus", "alternating"], 2, False),
        (["dialogues", "--top", 3], 3, True),
    ],
)
def test_the_command_picks_the_kind_of_page(run, tmp_path, arguments, articles, corpus):
    assert run("report", *arguments, "-o", tmp_path / "a.html").exit_code == 0
    html = (tmp_path / "a.html").read_text()
    assert (html.count("<article"), 'id="corpus"' in html) == (articles, corpus)


def test_an_unreadable_file_has_a_row_and_costs_no_other(run, tmp_path):
    for name, text in ("a", "a: propose x"), ("b", "b: propose y"), ("c", "a: frobnicate"):
        (tmp_path / f"{name}.dlg").write_text(text)
    assert run("report", tmp_path, "-o", tmp_path / "all.html").exit_code == 0
    html = (tmp_path / "all.html").read_text()
    assert html.count("<article") == 2 and "frobnicate" in html


def test_a_page_never_overwrites_a_transcript(run, tmp_path):
    (path := tmp_path / "a.dlg").write_text("a: propose x")
    assert run("report", path, "-o", path).exit_code == 2
    assert path.read_text() == "a: propose x"


def test_a_dialogue_past_the_limit_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(story, "MOST_MOVES", 1)
    with pytest.raises(ts.InputError, match="at most 1 moves"):
        ts.report(ts.loads("a: propose x\nb: accept"), tmp_path / "a.html")


@pytest.mark.parametrize(
    "text, outcome",
    [
        ("protocol: prakken-2005\npaul: claim p\nolga [1]: why p\npaul [2]: retract p", "olga won"),
        ("d: propose x\nb: accept x", "Deal on x"),
    ],
)
def test_an_outcome_has_a_capital_unless_it_starts_with_a_name(text, outcome):
    assert story.story(ts.replay(ts.loads(text))).outcome.startswith(outcome)


def test_a_change_to_many_stores_counts_the_agents_left_out():
    lines = [f"agents: {', '.join('abcdefghi')}", "a: propose x"]
    (change,) = story.story(ts.replay(ts.loads("\n".join(lines)))).changes[1][:1]
    assert "b, c, d, e, f and 3 more (" in change


def test_a_sparse_view_has_a_frame_at_a_finding():
    trace = ts.replay(ts.loads("".join(f"{'ab'[k % 2]}: propose p{k}\n" for k in range(300))))
    drawing = drawings(trace)["preferences"]
    plain, cited = ([f.time for f in drawing.over_time(trace, each)] for each in ({}, {100: [7]}))
    assert 100 not in plain and cited == sorted([*plain, 100])
