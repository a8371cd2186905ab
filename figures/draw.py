"""Draw the gallery from dialogues/: `python figures/draw.py`."""

from pathlib import Path

from trace_semantics import draw, load

HERE = Path(__file__).resolve().parent

GALLERY = {
    "dinner.png": ("dinner", "stores"),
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
}

if __name__ == "__main__":
    for name, (dialogue, view) in GALLERY.items():
        draw(load(HERE.parent / "dialogues" / f"{dialogue}.dlg"), HERE / name, view=view)
        print(name)
