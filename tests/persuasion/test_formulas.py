import pytest
from hypothesis import given
from hypothesis import strategies as st

from trace_semantics.syntax import InputError, Scanner
from trace_semantics.syntax.formulas import Formula, atom, parse_formula

names = st.sampled_from(["a", "r-1", "not", "since", "two words", "¬b"])
formulas = st.recursive(
    names.map(atom)
    | st.builds(Formula, st.just(">"), st.tuples(names.map(atom), names.map(atom)), st.just("")),
    lambda part: (
        st.builds(Formula, st.just("~"), st.tuples(part), st.just(""))
        | st.builds(
            Formula, st.sampled_from(["&", "|", "->", "=>"]), st.tuples(part, part), st.just("")
        )
        | st.builds(Formula, st.just("=>"), st.tuples(part, part), names)
    ),
)


@given(formulas)
def test_a_formula_reads_back(formula):
    assert parse_formula(Scanner(str(formula)), rules=True) == formula


@pytest.mark.parametrize("text", ["¬a∧b→c", "not a and b -> c", "((~a) & b)->c"])
def test_other_spellings_are_the_same_formula(text):
    assert str(parse_formula(Scanner(text))) == "~a & b -> c"


@pytest.mark.parametrize("text", ["a => b", "r1 > r2", "~" * 99 + "a", "a -> " * 99 + "a", "(a"])
def test_a_bad_formula_has_a_place(text):
    with pytest.raises(InputError) as error:
        parse_formula(Scanner(text))
    assert error.value.place.column
