import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics import InputError
from metrics.reading.literals import literal_in, statements

LEAVES = st.one_of(st.none(), st.booleans(), st.integers(), st.text())
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
)


def as_written(value):
    """The parser keeps a number as its text."""
    if isinstance(value, list):
        return [as_written(item) for item in value]
    if isinstance(value, dict):
        return {key: as_written(item) for key, item in value.items()}
    return str(value) if type(value) is int else value


@given(st.lists(VALUES, max_size=4))
def test_what_python_prints_is_read_back(value):
    assert literal_in(repr(value)) == as_written(value)


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("dtype", [np.int8, np.float32, str])
def test_what_numpy_prints_is_read_back(show, dtype):
    array = np.arange(120).reshape(3, 40).astype(dtype)
    assert (np.array(literal_in(show(array)), float) == array.astype(float)).all()


@pytest.mark.parametrize("cell", ["[1, 2", "[1] and [2]", "[(1, 2]]", '["Hi" he said]', "f(x)"])
def test_what_is_no_literal_is_left_alone(cell):
    assert literal_in(cell) is None


def test_a_table_with_lists_in_its_cells_has_no_statements():
    assert statements("[1, 0],[0, 1]\n[0, 1],[0, 1]") == []


def test_an_array_that_numpy_shortened_is_refused():
    with pytest.raises(InputError, match="leaves out items"):
        statements(f"y = {np.arange(5_000)}")
