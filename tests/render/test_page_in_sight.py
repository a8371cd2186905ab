"""What a reader can see of the page, at the size of a laptop and of a phone.

Each test runs in the dark theme, in Chromium, and in Firefox if it and `geckodriver` are there.
"""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import trace_semantics as ts
from tests.helpers import example

DIALOGUES = Path(__file__).parents[2] / "dialogues"
BY_VIEWS = {tuple(ts.views(each)): each for each in ts.load_all(DIALOGUES) if each.moves[1:]}
LAPTOP, PHONE = (1280, 720), (390, 720)

SCRIPT = """
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((each) => each.textContent.trim());
const click = async (selector) => { one(selector).click(); await pause(0); };
const seen = (selector) => {
  const box = one(selector).getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return one(selector).contains(top);
};
while (!one("body.ready")) await pause(10);
"""
MOVE = "'.transcript [aria-current]'"


@contextmanager
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on the path")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--no-sandbox"])
        page = browser.new_page(viewport={"width": 1400, "height": 900}, color_scheme="dark")

        def run(url, script):
            page.goto(url)
            return page.frames[1].evaluate(script)

        yield run


@contextmanager
def firefox():
    if not (shutil.which("firefox") and shutil.which("geckodriver")):
        pytest.skip("there is no firefox with geckodriver on the path")
    with subprocess.Popen(["geckodriver", "--port", "0"], stdout=subprocess.PIPE) as driver:
        port = int(driver.stdout.readline().rpartition(b":")[2])

        def ask(path, method="POST", **body):
            connection = HTTPConnection("127.0.0.1", port, timeout=90)
            connection.request(method, f"/session{path}", json.dumps(body))
            answer = connection.getresponse()
            value = json.load(answer)["value"]
            connection.close()
            assert answer.status == 200, value
            return value

        def run(url, script):
            ask(f"/{session}/url", url=url)
            ask(f"/{session}/frame", id=0)
            return ask(f"/{session}/execute/sync", script=f"return {script}", args=[])

        options = {
            "args": ["-headless", "--width=1400", "--height=1000"],
            "prefs": {"layout.css.prefers-color-scheme.content-override": 0},  # dark
        }
        session = None
        try:
            wanted = {"alwaysMatch": {"moz:firefoxOptions": options}}
            session = ask("", capabilities=wanted)["sessionId"]
            yield run
        finally:
            if session:
                ask(f"/{session}", "DELETE")
            driver.terminate()


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    with request.param() as run:
        yield run


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def size(request):
    return request.param


@pytest.fixture
def look(browser, size, tmp_path):
    """What some statements return, in the page of some dialogues opened at an address.

    The page stands in a frame, since Firefox's window cannot be as narrow as a phone.
    """

    def looked(dialogues, address, statements):
        ts.report(dialogues, tmp_path / "page.html")
        frame = f'<iframe width={size[0]} height={size[1]} src="page.html#{address}"></iframe>'
        (outer := tmp_path / f"{len(list(tmp_path.iterdir()))}.html").write_text(frame)
        return browser(outer.as_uri(), f"(async () => {{ {SCRIPT} {statements} }})()")

    return looked


def haggling():
    """The offer at time 2 beats the deal, which comes 40 moves later."""
    offers = ["{x: 9, y: 0}", "{x: 8, y: 1}", *(f"{{x: {k % 7}, y: 0}}" for k in range(39))]
    moves = "".join(f"{'ab'[k % 2]}: propose {offer}\n" for k, offer in enumerate(offers))
    worth = "utility a: x * 0.1234567891 + y\nutility b: y * 2.1234567891 - x / 100\n"
    return ts.loads(
        f"protocol: latest-offer\nissue x: 0..9\nissue y: 0..1\n{worth}{moves}b: accept"
    )


def test_a_link_shows_the_move_and_what_it_changed(look, size):
    asked = f"return [seen({MOVE}), seen('.node.new'), texts('figcaption')[0]]"
    move, changed, first = look(example("supply-contract"), "t=2", asked)
    assert move and changed
    assert first == ("buyer: public" if size == PHONE else "seller: public")


def test_a_finding_keeps_its_old_evidence_and_covers_no_move(look):
    found = look(
        haggling(),
        "finding=pareto-private-1",
        f"""const first = [seen({MOVE}), seen('.following'), texts('.node.evidence').join()];
        await click('.following a');
        await pause(150);
        return [...first, seen({MOVE}), one({MOVE}).dataset.time, location.hash];""",
    )
    move, banner, evidence, *then = found
    assert move and banner and "y: 1}²" in evidence
    assert then == [True, "2", "#finding=pareto-private-1&t=2"]


def test_a_findings_times_are_links_and_its_gains_are_short(look):
    asked = f"""await click("[data-finding=pareto-private-1] [data-t='2']");
    while (one({MOVE}).dataset.time !== "2") await pause(10);
    return [seen({MOVE}), one('.finding [data-t]').href, texts('.message').join()];"""
    move, link, messages = look(haggling(), "", asked)
    assert move and "finding=" in link
    assert "(+2.073)" in messages and not re.search(r"\.\d{6}", messages)


def test_the_states_follow_the_stepper(look):
    asked = """const now = () => [texts('.node.new')[0].slice(0, 2), all('.node.later').length];
    const before = now();
    await click('.next');
    return [before, now(), seen('.node.new')];"""
    found = look(example("car-insurance"), "t=7&view=states", asked)
    assert found == [["7.", 3], ["8.", 2], True]


def test_a_long_table_shows_the_current_row_and_opens_its_cells(look):
    claims = "".join(f"ann: claim fact_{k}\n" for k in range(60))
    talk = ts.loads(f"protocol: discussion\n{claims}ann: retract fact_3\nbob: claim other")
    asked = """const row = [one('tr.now td').textContent, seen('tr.now td.new')];
    await click('tr.now button');
    return [...row, one('tr.now td.new span').textContent.trim().split('\\n')];"""
    for time, facts in (55, range(55)), (61, [k for k in range(60) if k != 3]):
        row, seen, items = look(talk, f"t={time}&view=commitments", asked)
        assert (row, seen, items) == (str(time), True, [f"fact_{k}" for k in reversed(facts)])


@pytest.mark.parametrize("dialogue", BY_VIEWS.values(), ids=lambda dialogue: dialogue.id)
def test_every_view_gives_the_time_and_is_legible_in_the_dark(look, dialogue):
    asked = """const light = (paint) => Math.max(...paint.match(/[\\d.]+/g).slice(0, 3));
    const [views, grounds] = [[], 'body, .picture td, .panels .node rect'];
    for (const tab of all('.tabs button')) {
      tab.click();
      await pause(0);
      const [words, heading] = [all('.picture text'), one('.picture h3').cloneNode(true)];
      heading.querySelector('.note')?.remove();
      const sizes = words.map((w) => w.getAttribute('font-size') * w.getScreenCTM().a);
      views.push({
        heading: heading.textContent,
        idle: one('.picture').textContent.includes('Unchanged since.'),
        smallest: Math.min(99, ...sizes) + (one('.plot') ? 1.1 : 0),
        ink: Math.min(255, ...words.map((w) => light(getComputedStyle(w).fill))),
        ground: Math.max(...all(grounds).map((each) => {
          const style = getComputedStyle(each);
          const paint = each.matches('rect') ? style.fill : style.backgroundColor;
          return paint === 'none' ? 0 : light(paint);
        })),
      });
    }
    return views;"""
    time = str(dialogue.moves[-2].time)
    views = look(dialogue, f"t={time}", asked)
    assert views
    for view in views:
        assert view["heading"].endswith(f"time {time}") != view["idle"], view
        assert view["smallest"] >= 8.9 and view["ink"] > 160 and view["ground"] < 100, view


def test_a_wide_store_scrolls_and_keeps_its_text(look):
    names = [f"a_rather_long_name_{k}" for k in range(12)]
    offers = "".join(f"b: propose {name}\n" for name in names)
    offers += "".join(f"a: prefer {names[k]} over {names[k + 6]}\n" for k in range(6))
    asked = """const words = all('.panels .node text');
    return [Math.min(...words.map((w) => w.getAttribute('font-size') * w.getScreenCTM().a)),
      document.documentElement.scrollWidth <= innerWidth];"""
    smallest, fits = look(ts.loads(f"agents: a, b\n{offers}"), "t=18", asked)
    assert smallest >= 12.5 and fits


def test_two_columns_say_where_they_differ(look):
    pair = [example("job-offer"), example("job-offer", protocol="alternating")]
    asked = f"""const told = texts('#contrast > :is(p, ul)').join();
    await click('#contrast a');
    await pause(150);
    return [told, all({MOVE}).map((li) => li.dataset.time), seen('[data-differs]')];"""
    told, times, seen = look(pair, "", asked)
    assert "The two differ" in told and "illegal: candidate moves out of turn" in told
    assert "The check legal holds in the first, and fails in the second" in told
    assert times == ["3", "3"] and seen
