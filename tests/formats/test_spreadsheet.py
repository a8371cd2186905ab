from itertools import product

from trace_semantics.formats.spreadsheet import guarded, unguarded

CELLS = ["".join(letters) for size in range(5) for letters in product("'=-+@ 5.a", repeat=size)]


def test_every_cell_reads_back():
    assert [unguarded(guarded(cell)) for cell in CELLS] == CELLS


def test_only_a_signed_number_may_start_like_a_formula():
    for cell in (guarded(cell).lstrip() for cell in CELLS):
        if cell.startswith(tuple("=-+@")):
            assert cell[0] in "-+" and set(cell[1:]) <= set("5.")
