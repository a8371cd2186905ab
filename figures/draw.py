"""Draw the gallery from dialogues/: `python figures/draw.py`."""

from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from trace_semantics import draw, load, report

HERE = Path(__file__).resolve().parent

GALLERY = {
    "dinner.png": ("dinner", "stores"),
    "dinner-consensus.svg": ("dinner", "consensus"),
    "cellar-grounds.svg": ("cellar", "grounds"),
    "three-friends.svg": ("three-friends", "stores"),
    "concession.svg": ("concession", "stores"),
    "hasty-buyer.svg": ("hasty-buyer", "stores"),
    "dutch-auction.svg": ("dutch-auction", "stores"),
    "council.svg": ("council", "stores"),
    "change-of-mind-filmstrip.svg": ("change-of-mind", "filmstrip"),
    "change-of-mind-preferences.svg": ("change-of-mind", "preferences"),
    "job-offer-outcomes.svg": ("job-offer", "outcomes"),
    "wind-farm-outcomes.svg": ("wind-farm", "outcomes"),
    "car-insurance-timeline.svg": ("car-insurance", "timeline"),
    "car-insurance-bilattice.svg": ("car-insurance", "bilattice"),
    "car-insurance-states.svg": ("car-insurance", "states"),
    "field-hospital-states.svg": ("field-hospital", "states"),
    "field-hospital-arguments.svg": ("field-hospital", "arguments"),
    "paul-and-olga-replies.svg": ("paul-and-olga-2005", "replies"),
    "paul-and-olga-commitments.svg": ("paul-and-olga-2005", "commitments"),
    "ppd-table.svg": ("ppd-table", "commitments"),
    "street-party-stages.svg": ("street-party", "stages"),
    "retreat-arguments.svg": ("retreat-deliberation", "arguments"),
    "retreat-agreed-rule.svg": ("retreat-deliberation", "agreed-rule"),
}


def screenshot(dialogue: str, picture: Path) -> None:
    """The page at a followed finding. This needs Chromium, and Playwright from the test extra."""
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as scratch, sync_playwright() as driver:
        report(load(HERE.parent / "dialogues" / f"{dialogue}.dlg"), path := Path(scratch, "a.html"))
        browser = driver.chromium.launch(executable_path=which("chromium"), args=["--no-sandbox"])
        page = browser.new_page(viewport={"width": 1200, "height": 960})
        page.goto(path.as_uri())
        page.wait_for_selector("body.ready")
        page.click(".finding")
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=picture)


if __name__ == "__main__":
    for name, (dialogue, view) in GALLERY.items():
        draw(load(HERE.parent / "dialogues" / f"{dialogue}.dlg"), HERE / name, view=view)
        print(name)
    if which("chromium"):
        screenshot("dinner", HERE / "report.png")
