"""The page, driven in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import trace_semantics as ts
from tests.helpers import example

DIALOGUES = Path(__file__).parents[2] / "dialogues"
EXAMPLES = sorted(ts.load_all(DIALOGUES), key=lambda dialogue: len(dialogue.moves))
BY_VIEWS = {tuple(ts.views(dialogue)): dialogue for dialogue in EXAMPLES}
MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;"


@pytest.fixture(scope="module")
def page():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on the path")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--no-sandbox"]).new_page()


@pytest.fixture
def visit(page, tmp_path):
    """Open a report. Any console message, error, dialog or other request fails the test."""
    path, faults = tmp_path / "page.html", []
    listeners = dict.fromkeys(("console", "pageerror", "dialog"), lambda it: faults.append(str(it)))
    listeners["request"] = lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url)
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size({"width": 1280, "height": 720})

    def opened(dialogues, address="", **how):
        ts.report(dialogues, path, **how)
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{address}")
        page.wait_for_selector("body.ready")
        return page

    yield opened
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


def at(part, time):
    expect(part.locator(".transcript [aria-current]")).to_have_attribute("data-time", str(time))


def keys(nodes):
    return sorted(nodes.evaluate_all("nodes => nodes.map(node => node.dataset.key)"))


def test_verdicts_come_first_and_failures_first_among_them(visit):
    page = visit(example("dinner"))
    first = page.locator(".verdicts > li").first
    expect(first).to_contain_text("✗ No")
    expect(first).to_contain_text("prefer curry to the deal")
    assert first.bounding_box()["y"] < page.locator(".stepper").bounding_box()["y"]


def test_every_control_steps_and_the_address_keeps_the_step(visit):
    page = visit(example("change-of-mind"))
    at(page, 6)
    page.keyboard.press("ArrowLeft")
    at(page, 5)
    page.click(".transcript [data-time='2']")
    at(page, 2)
    page.click(".next")
    at(page, 3)
    page.locator(".bar input").fill("0")
    at(page, 0)
    page.keyboard.press("ArrowRight")  # on the slider, which must not count it twice
    at(page, 1)
    page.get_by_role("tab", name="preferences").click()
    expect(page).to_have_url(re.compile("#t=1&view=preferences$"))
    page.reload()
    at(page, 1)
    expect(page.locator("h3")).to_contain_text("Stated preferences at time 1")


@pytest.mark.parametrize(
    "address, time", [("t=2.5", 2), ("t=99", 6), ("t=-1", 0), ("t=x&view=y", 6)]
)
def test_an_odd_address_shows_the_nearest_time(visit, address, time):
    at(visit(example("change-of-mind"), address), time)


def test_each_step_shows_its_store_with_the_news_marked_and_nothing_moved(visit):
    trace = ts.replay(example("change-of-mind"))
    page, places = visit(trace, "t=0"), {}
    panel = page.locator("figure").first
    for time in range(1, 7):
        page.keyboard.press("ArrowRight")
        at(page, time)
        objects = ts.public_store(trace, "ann", time).objects
        assert keys(panel.locator(".node")) == sorted(map(str, objects))
        assert keys(panel.locator(".node.new")) == sorted(str(o) for o in objects if o.time == time)
        for node in panel.locator(".node").all():
            place = node.get_attribute("transform")
            assert places.setdefault(node.get_attribute("data-key"), place) == place
    expect(panel.locator(".edge.dropped.new")).to_have_count(2)
    expect(page.locator(".changes")).to_contain_text("a^4 → b^4: public of ann (TS8)")


def test_a_finding_goes_to_its_move_and_marks_its_evidence(visit):
    dialogue = example("dinner")
    finding = next(f for f in ts.check(dialogue).findings if f.check == "pareto-public")
    page = visit(dialogue, "t=1")
    page.click("[data-check=pareto-public] .finding")
    at(page, finding.time)
    marked = page.locator(".transcript .evidence b").all_inner_texts()
    assert list(map(int, marked)) == list(finding.evidence)
    assert "curry^3" in keys(page.locator(".node.evidence"))
    page.click(".following button")
    expect(page.locator(".evidence")).to_have_count(0)


def test_two_dialogues_step_apart(visit):
    page = visit([example("dinner"), example("car-insurance")], "t=2&t2=4")
    left, right = page.locator("article").all()
    right.locator(".transcript [data-time='3']").click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    at(left, 2)
    at(right, 1)
    expect(right.locator("tr.now td").first).to_have_text("1")
    boxes = [side.locator(".stepper").bounding_box() for side in (left, right)]
    assert boxes[0]["y"] == boxes[1]["y"] and boxes[0]["x"] < boxes[1]["x"]


def test_the_plot_dims_what_is_still_to_come(visit):
    page = visit(example("supply-contract"), "t=2&view=outcomes")
    assert page.locator(".at-3.later").count() and page.locator(".at-2.now").count()
    expect(page.locator(".at-1.later, .at-2.later")).to_have_count(0)


def test_a_corpus_sorts_filters_and_opens_its_worst(visit):
    names = "dinner", "three-friends", "time-out", "walk-away", "supply-contract"
    audit = ts.audit([DIALOGUES / f"{name}.dlg" for name in names])
    page = visit(audit, top=2)
    ids = page.locator("#rows tbody td:first-child")
    expect(page.locator("#rows a")).to_have_text([row["id"] for row in audit.worst(2)])
    page.click("#rows [data-name=id] button")
    expect(ids).to_have_text(sorted(names))
    page.select_option("[name=verdict]", "holds")
    expect(ids).to_have_text(["three-friends"])
    page.select_option("[name=verdict]", "fails")
    page.select_option("[name=check]", "pareto-space")
    expect(ids).to_have_text(["supply-contract", "time-out"])
    page.click("#rows a >> text=time-out")
    expect(page.locator("h1:visible")).to_contain_text("time-out")
    expect(page.locator("figure:visible")).to_have_count(4)
    page.go_back()
    expect(ids).to_have_text(["supply-contract", "time-out"])


def test_markup_is_shown_as_text(visit, tmp_path):
    name = f'"{MARKUP}"'
    text = f"{name}: propose {name} -- {MARKUP}\nbob: accept unheard\nbob: accept\n"
    page = visit(ts.loads(text))
    for selector in "q", "figcaption", ".outcome", ".changes":
        expect(page.locator(selector).first).to_contain_text(MARKUP)
    expect(page.locator(".node").first).to_contain_text("</script>")
    expect(page.locator("img")).to_have_count(0)
    (tmp_path / "<img src=x>.dlg").write_text(text)
    page = visit(ts.audit(tmp_path / "<img src=x>.dlg"))
    page.click("#rows a")
    expect(page.locator("h1:visible")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("dialogue", BY_VIEWS.values(), ids=lambda dialogue: dialogue.id)
def test_every_kind_of_view_draws_and_fits_a_phone(visit, dialogue):
    page = visit(dialogue)
    page.set_viewport_size({"width": 390, "height": 800})
    for tab in page.get_by_role("tab").all():
        tab.dispatch_event("click")
        expect(tab).to_have_attribute("aria-selected", "true")
        assert page.locator(".picture :is(figure, table, .plot)").count()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
