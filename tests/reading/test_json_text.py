"""One parser reads every JSON text, whether it holds one document or several."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics import InputError
from metrics.reading.json_text import json_documents
from metrics.reading.records import record_rows

TEXTS = st.text('[]{}"\\, \na')
VALUES = st.recursive(TEXTS | st.integers(), lambda x: st.lists(x) | st.dictionaries(TEXTS, x))
DOCUMENTS = st.lists(st.lists(VALUES, max_size=3) | st.dictionaries(TEXTS, VALUES), min_size=1)


@given(DOCUMENTS, st.sampled_from(["", " ", "\n", "\n\n", "\n\ufeff"]), st.sampled_from([None, 2]))
def test_documents_in_a_row_are_read_as_they_were_written(documents, between, indent):
    text = between.join(json.dumps(document, indent=indent) for document in documents)
    assert json_documents(text) == documents


def test_numbers_keep_their_digits_and_a_list_of_numbers_is_a_list_of_texts():
    rows, _ = record_rows(
        '{"score": 1.50, "answers": [7, 2.0]}\n{"score": 1e-5, "answers": []}', []
    )
    assert rows[1:] == [["1.50", '["7", "2.0"]'], ["1e-5", "[]"]]


@pytest.mark.parametrize("broken", ['{"a": 2,}', '{"a": "open', "not JSON", '{"a": "\\ud800"}'])
def test_a_broken_line_is_named_by_its_number(broken):
    with pytest.raises(InputError, match="Line 4 "):
        json_documents(f'{{"a": 0}}\n{{"a": 1}}\n\n{broken}\n{{"a": 3}}')
