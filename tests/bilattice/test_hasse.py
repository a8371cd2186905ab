from xml.etree import ElementTree

import pytest

from bilattice import FOUR, Lattice, product
from bilattice.hasse import MOST_ELEMENTS

NINE = product(Lattice.chain(0, 1, 2), Lattice.chain(0, 1, 2))


def diagrams(structure):
    return ElementTree.fromstring(structure._repr_svg_()).findall("{*}g")


def places(diagram):
    _, *texts = diagram.findall("{*}text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}


@pytest.mark.parametrize("structure", [FOUR, NINE])
def test_each_order_has_a_line_for_each_cover_and_its_greatest_on_top(structure):
    orders = structure.knowledge, structure.truth
    for order, diagram in zip(orders, diagrams(structure), strict=True):
        at, covers = places(diagram), list(order.covers())
        assert len(set(at.values())) == len(order.elements)
        assert len(diagram.findall("{*}path")) == len(covers)
        assert all(at[str(high)][1] < at[str(low)][1] for low, high in covers)


def test_labels_stay_text():
    [diagram] = diagrams(Lattice.chain("<b>&", "\x00", "北京", "x" * 99))
    assert set(places(diagram)) == {"<b>&", r"\x00", "北京", "x" * 23 + "…"}


def test_a_large_lattice_is_left_to_its_repr():
    assert Lattice.chain(*range(MOST_ELEMENTS + 1))._repr_svg_() is None
