"""The page of a corpus, driven in a real browser at a laptop's size and a phone's."""

import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import trace_semantics as ts
from tests.render.test_figures import league
from tests.render.test_page import DIALOGUES, MARKUP, page, visit  # noqa: F401
from trace_semantics.cli import main

IDS = "#rows tbody td:first-child"


@pytest.fixture(params=[(1280, 720), (390, 800)], ids=["laptop", "phone"])
def show(request, page, visit):  # noqa: F811
    page.set_viewport_size(dict(zip(("width", "height"), request.param, strict=True)))
    return visit


@pytest.fixture(scope="module")
def audit():
    games = league(["gpt-4", "claude", "llama", MARKUP])
    return ts.audit([replace(game, id=f"game {k}") for k, game in enumerate(games)], by="model")


def test_the_table_and_the_figures_fit_and_can_be_read_in_the_dark(show, audit):
    opened = show(audit, top=0)
    expect(opened.locator(".summary table").first).to_contain_text("gpt-4")
    expect(opened.locator(".figures svg")).to_have_count(4)
    expect(opened.locator("img")).to_have_count(0)
    assert opened.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert all(each.bounding_box()["width"] > 330 for each in opened.locator(".figures svg").all())
    opened.emulate_media(color_scheme="dark")
    expect(opened.locator(".paper").first).to_have_css("background-color", "rgb(255, 255, 255)")
    opened.emulate_media(color_scheme="light")


def test_filters_find_fields_and_deals_and_survive_a_reload(show, audit):
    opened = show(audit, top=1)
    rows = [row for row in audit if "gpt-4" in (row["seller.model"], row["buyer.model"])]
    opened.fill("[name=text]", "price: 48")
    expect(opened.locator(IDS)).to_have_text(
        [r["id"] for r in audit.ranked() if r["deal"] == {"price": 48}]
    )
    opened.fill("[name=text]", "GPT-4")
    expect(opened.locator(IDS)).to_have_count(len(rows))
    opened.select_option("[name=check]", "rational")
    opened.select_option("[name=verdict]", "fails")
    opened.dblclick("#rows [data-name=id] button")
    kept = [row["id"] for row in reversed(rows) if row["rational"] == "fails"]
    opened.reload()
    expect(opened.locator(IDS)).to_have_text(kept)
    expect(opened.locator("[name=text]")).to_have_value("GPT-4")
    assert 1 < len(kept) < len(rows)


def test_nothing_to_judge_never_holds_even_if_a_field_says_so(show):
    idle = replace(ts.loads("ann: propose tea\nbob: accept\n"), fields={"no-regret": "holds"})
    [row] = found = ts.audit([idle])
    opened = show(found, top=0)
    for check in row["vacuous"].split():
        opened.select_option("[name=check]", check)
        for verdict, count in ("holds", 0), ("vacuous", 1):
            opened.select_option("[name=verdict]", verdict)
            expect(opened.locator(IDS)).to_have_count(count)
    expect(opened.locator("td.vacuous")).to_have_count(len(row["vacuous"].split()))
    expect(opened.locator("th[data-name='field.no-regret']")).to_have_count(1)


def test_an_id_past_the_top_shows_its_row_and_a_command_that_opens_it(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "my logs").mkdir()
    for name in "dinner", "time-out", "it's":
        source = DIALOGUES / f"{name}.dlg"
        (folder / source.name).write_text(
            source.read_text() if source.exists() else "a: say\nb: say"
        )
    opened = show(ts.audit("my logs"), "id=it%27s&verdict=fails", top=1)
    expect(opened.locator(IDS)).to_have_text(["it's"])
    expect(opened.locator(IDS)).to_be_in_viewport()
    command = shlex.split(opened.inner_text("#asked code"))
    assert CliRunner().invoke(main, command[1:]).exit_code == 0
    assert (tmp_path / "dialogue.html").exists()
    opened.click("#asked a")
    expect(opened.locator(IDS)).to_have_count(2)
    opened.evaluate("location.hash = 'id=absent&check=absent'")
    expect(opened.locator("#asked")).to_contain_text("No dialogue here has the id absent")
    expect(opened.locator(IDS)).to_have_count(3)


def test_rare_fields_share_a_column_and_are_still_found(show):
    games = [
        replace(g, fields={f"f{k}-{n}": f"v{k}-{n}" for n in range(9)})
        for k, g in enumerate(league("ab"))
    ]
    opened = show(ts.audit(games), "text=v4-8", top=0)
    expect(opened.locator(IDS)).to_have_count(1)
    expect(opened.locator("#rows td").last).to_contain_text("f4-8: v4-8")
