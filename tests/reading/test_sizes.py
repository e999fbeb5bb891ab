"""Each reader refuses in its own words. The limits are made small, so that this is quick."""

import gc
import io
import json
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics
from metrics import InputError, limits
from metrics.reading import sizes
from metrics.reading.logprobs import read_probabilities
from metrics.reading.matrices import is_matrix, read_matrix
from metrics.reading.reviews import read_reviews
from metrics.reading.runs import documents, is_table
from metrics.reading.segments import read_aligned
from metrics.reading.tables import read_table
from metrics.reading.tagged import read_tag_table, read_tagged
from metrics.registry import record_of
from tests import runs


@pytest.fixture
def limit(monkeypatch):
    def set_to(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)
        monkeypatch.setattr(sizes, "MOST_LINES", limits.ROWS + 100)

    return set_to


def refusal(read, *arguments):
    with pytest.raises(InputError) as raised:
        read(*arguments)
    return str(raised.value)


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


TABLES = {
    "csv": lambda rows: "\n".join(map(",".join, rows)),
    "quoted": lambda rows: "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows),
    "spaces": lambda rows: "\n".join(map(" ".join, rows)),
    "markdown": lambda rows: "\n".join(
        f"|{'|'.join(row)}|" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    ),
    "json lists": json.dumps,
    "json records": lambda rows: json.dumps({"data": records(rows)}),
    "json columns": lambda rows: json.dumps({name: x for name, *x in zip(*rows, strict=True)}),
    "json lines": lambda rows: runs.lines(records(rows)),
    "xlsx": as_workbook,
}


def table(rows, columns):
    return [["gold", "pred", *(f"x{n}" for n in range(columns - 2))], *[["a"] * columns] * rows]


@pytest.mark.parametrize("write", TABLES.values(), ids=TABLES)
def test_a_table_is_read_up_to_each_limit_and_no_further(write, limit):
    limit(ROWS=40, COLUMNS=12, CELLS=120)
    for rows, columns in (40, 3), (10, 12):
        sheet = read_table(write(table(rows, columns)))
        assert (len(sheet.numbers), len(sheet.columns)) == (rows, columns)
    assert re.search(r"limit\D*120 cells", refusal(read_table, write(table(11, 11))))
    assert re.search(r"\b41 rows\D*40\.$", refusal(read_table, write(table(41, 2))))
    assert re.search(r"\b13 columns\D*12\.$", refusal(read_table, write(table(3, 13))))
    assert gc.isenabled()


def parts(value):
    yield value
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


AWKWARD = st.text('"\\[]{},a', max_size=5)


@given(
    st.recursive(AWKWARD, lambda inner: st.lists(inner) | st.dictionaries(AWKWARD, inner)).map(
        lambda value: [0, value]
    )
)
def test_json_is_measured_as_it_would_be_parsed(document):
    nests = [part for part in parts(document) if isinstance(part, list | dict)]
    data = json.dumps(document).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "ROWS", 1)
        patch.setattr(limits, "JSON_NESTS", len(nests))
        assert sizes.check_json(data) == max(map(len, nests))
        patch.setattr(limits, "JSON_NESTS", len(nests) - 1)
        assert f"has {len(nests):,} lists and objects" in refusal(sizes.check_json, data)


def test_every_reader_of_json_counts_its_values_first(limit):
    limit(ROWS=10, JSON_VALUES=50)
    data = json.dumps([{"doc_id": 0, "filtered_resps": [0] * 59}]).encode()
    says = refusal(read_table, data)
    assert re.fullmatch(r"\D*JSON\D*60 values\D*50\D*", says)
    assert refusal(read_probabilities, data) == says
    assert refusal(metrics.benchmark, data) == refusal(read_aligned, data, [data]) == says
    assert refusal(metrics.benchmark, runs.archive({"header.json": [0] * 60})) == says


def test_a_printout_is_counted_as_it_is_parsed(limit):
    limit(PRINTED_VALUES=50)
    texts = repr(["one, two\nthree, four"] * 40)
    assert len(read_aligned(texts, [texts]).candidates) == 40
    assert "limit of 50 values" in refusal(read_aligned, repr(["a\nb"] * 51), [texts])
    assert "limit of 50 values" in refusal(read_probabilities, repr([{"logprob": -1}] * 30))


def square(size):
    return [[str(2 + (i + j) % 7) for j in range(size)] for i in range(size)]


MATRICES = {
    "list": lambda rows: str([list(map(int, row)) for row in rows]),
    "numpy": lambda rows: "[[" + "]\n [".join(map(" ".join, rows)) + "]]",
    "cells": lambda rows: "\n".join(map("\t".join, rows)),
    "crosstab": lambda rows: "\n".join(
        map(
            ",".join,
            [
                ["actual", *(f"c{n}" for n in range(len(rows)))],
                *([f"c{n}", *row] for n, row in enumerate(rows)),
            ],
        )
    ),
}


@pytest.mark.parametrize("write", MATRICES.values(), ids=MATRICES)
def test_a_matrix_is_refused_by_its_classes(write, limit):
    limit(CLASSES=50)
    assert read_matrix(write(square(50))).rows == [list(map(int, row)) for row in square(50)]
    # The command must work out that it is a matrix, and not a wide table.
    read = record_of(metrics.classes(["a"], ["a"])).source.read
    for size in 51, 53, 200:
        text = write(square(size)).encode()
        assert re.fullmatch(r"\D*matrix\D*50 classes\D*", refusal(read, text))


def test_a_wide_table_of_numbers_is_no_matrix(limit):
    limit(CLASSES=50)
    assert not is_matrix(TABLES["csv"]([table(0, 60)[0], *[["1"] * 60] * 200]).encode())


def test_the_function_speaks_of_classes_and_labels():
    assert "1,001 classes" in refusal(lambda: metrics.classes(matrix=[[1]] * 1_001))
    assert "1,001 labels" in refusal(metrics.aspects, [["a"] * 1_001], [[]])


def test_labels_are_counted_by_aspect_however_each_is_spelled(limit):
    limit(CLASSES=20)
    spellings = "{}+", "{}-", "{}:neutral", "{}:POS", "{} +"

    def score(aspects):
        names = [name for n in range(aspects) for name in (f"t{n}x", f"T{n}X")]
        rows = [f"{spelling.format(name)},None" for name in names for spelling in spellings]
        return metrics.aspects(**read_reviews(read_table("\n".join(["gold,pred", *rows])))[0])

    assert score(20)["aspect_recall"].value == 0
    for aspects in 21, 100:
        assert re.search(r"limit\D*20 \D*labels", refusal(score, aspects))


TAGS = {
    "conll": lambda count: "word O O\n\n" * count,
    "lines": lambda count: "\n".join(["O " * count] * 2),
    "lists": lambda count: "\n".join([repr([["O"] * (count // 3)] * 3)] * 2),
    "sentences": lambda count: "gold,pred\n" + ",".join(["O " * count] * 2),
}


@pytest.mark.parametrize("write", TAGS.values(), ids=TAGS)
def test_tags_are_refused_as_tokens(write, limit):
    limit(ROWS=300)

    def score(count):
        return metrics.entities(**read_tagged(read_tag_table(write(count)))[0])

    assert score(300).detail.starts[-1] == 300
    assert "tokens" in refusal(score, 600)


LOGPROBS = {
    "list": lambda count: str([-1.0] * count),
    "lines": lambda count: "the\t-1.0\n" * count,
    "table": lambda count: "token,logprob\n" + "the,-1.0\n" * count,
    "json": lambda count: json.dumps([{"token": "a", "logprob": -1}] * count),
    "stream": lambda count: 'data: {"token": "a", "logprob": -1}\n\n' * count,
    "sdk": lambda count: "Logprob(token='a', logprob=-1.0), " * count,
    "vllm": lambda count: "{7: Logprob(logprob=-1.0, rank=1, decoded_token='a')}, " * count,
}


@pytest.mark.parametrize("write", LOGPROBS.values(), ids=LOGPROBS)
def test_probabilities_are_refused_as_tokens(write, limit):
    limit(ALL_TOKENS=30)
    assert sum(map(len, read_probabilities(write(30))[0]["logprobs"])) == 30
    for count in 31, 500:
        assert refusal(read_probabilities, write(count)).endswith("limit of 30 tokens.")


def test_a_long_log_is_told_from_a_table_without_parsing_it(monkeypatch):
    log = runs.inspect_log([runs.inspect_sample(n, "C") for n in range(2_000)])
    rows = records(table(10_000, 2))
    long_table = [{"details": {}, **row} for row in rows]
    assert is_table(json.dumps({"data": rows}).encode())

    parse = documents.from_json

    def only_the_start(data, **options):
        assert len(data) <= 2**16
        return parse(data, **options)

    monkeypatch.setattr(documents, "from_json", only_the_start)
    assert not is_table(json.dumps(log).encode())
    assert not is_table(json.dumps(log, indent=2).encode())
    assert not is_table(runs.inspect_archive(log))
    assert is_table(json.dumps(long_table).encode())
    assert is_table(runs.lines(long_table))


def test_too_many_samples_are_refused_before_any_is_marked(limit):
    limit(ROWS=20)

    def log(ids, filters):
        sample = {"filtered_resps": [], "acc": 1}
        return runs.lines({"doc_id": n, "filter": x, **sample} for x in filters for n in ids)

    assert metrics.benchmark(log(range(20), "ab"))["items"].value == 20
    assert metrics.benchmark(log(range(100, 120), "a"))["items"].value == 20
    broken_early = log(range(21), "a").replace(b'"doc_id": 5', b"")
    assert refusal(metrics.benchmark, broken_early).endswith("limit of 20 items.")
