"""Laws that hold for some metrics only. Those for all are in tests/contract/."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics

texts = st.lists(st.sampled_from("bcde"), min_size=4, max_size=10).map(" ".join)
labels = st.sampled_from("abc")
positive_counts = st.integers(1, 50)

TEXT_METRICS = {
    "bleu": metrics.bleu,
    "exact_match": metrics.exact_match,
    **{
        f"rouge{v}": lambda c, r, v=v: metrics.rouge(c, r, variant=v)
        for v in ("1", "2", "L", "Lsum", "W", "S4", "SU*")
    },
}


def headline(e):
    """`float` raises on an undefined result, so none can mistake through a law."""
    return [float(e[key]) for key in e.headline]


@pytest.mark.parametrize("name", TEXT_METRICS)
@given(texts, texts, texts)
def test_text_metrics(name, candidate, first, second):
    score = TEXT_METRICS[name]
    scores = headline(score(candidate, [first, second]))
    assert 0 <= min(scores) <= max(scores) <= 1
    assert headline(score(candidate, [second, first])) == pytest.approx(scores)
    assert set(headline(score(candidate, [candidate]))) == {1}


@given(st.lists(labels, min_size=1), st.lists(st.sampled_from(["a+", "a-; b+"]), min_size=1))
def test_identical_sides_score_one(classes, tags):
    assert headline(metrics.classes(classes, classes)) == [1] * 4
    assert headline(metrics.aspects([*tags, ""], [*tags, ""], method="none")) == [1] * 4


@given(st.lists(st.tuples(labels, labels)), st.permutations("xyz"))
def test_the_order_of_class_names_changes_nothing(rows, names):
    rename = dict(zip("abc", names, strict=True)).get
    actual, predicted = zip(("a", "a"), *rows, strict=True)
    for score in metrics.classes, partial(metrics.aspects, method="none"):
        again = score(map(rename, actual), map(rename, predicted))
        assert headline(again) == headline(score(actual, predicted))


@given(positive_counts, st.integers(0, 50), st.integers(0, 50), positive_counts)
def test_counts(tp, fp, fn, tn):
    e = metrics.counts(tp=tp, fp=fp, fn=fn, tn=tn)
    flipped = metrics.counts(tp=tn, fp=fn, fn=fp, tn=tp)
    for key in "accuracy", "mcc":
        assert float(e[key]) == float(flipped[key])
    _, precision, recall, f1 = headline(e)
    assert 0 < min(precision, recall) <= f1 <= max(precision, recall) <= 1
