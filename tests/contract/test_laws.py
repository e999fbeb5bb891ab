"""What must hold for every metric, whatever the input."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics

texts = st.lists(st.sampled_from("bcde"), min_size=4, max_size=10).map(" ".join)
labels = st.sampled_from("abc")
tags = st.lists(st.sampled_from(["a+", "a-", "b+", "c-"]), max_size=3)
chances = st.integers(1, 100).map(lambda n: n / 100)

TEXT_METRICS = {
    "bleu": metrics.bleu,
    "exact_match": metrics.exact_match,
    **{
        f"rouge{v}": lambda c, r, v=v: metrics.rouge(c, r, variant=v)
        for v in ("1", "2", "L", "Lsum", "W", "S4", "SU*")
    },
}
# Metrics over rows: how to score the columns, and what a row holds.
ROW_METRICS = {
    "classes": (metrics.classes, st.tuples(labels, labels)),
    "thresholds": (metrics.thresholds, st.tuples(st.booleans(), chances)),
    "aspects": (lambda *sides: metrics.aspects(*sides, method="none"), st.tuples(tags, tags)),
    "corpus": (metrics.corpus, st.tuples(texts, texts)),
    "perplexity": (lambda column: metrics.perplexity(probabilities=column), st.tuples(chances)),
}


def values(e):
    return {key: float(result) if result.defined else None for key, result in e.results.items()}


def headline(e):
    return [float(e[key]) for key in e.headline if e[key].defined]


@pytest.mark.parametrize("name", TEXT_METRICS)
@given(texts, texts, texts)
def test_text_metrics(name, candidate, first, second):
    score = TEXT_METRICS[name]
    e = score(candidate, [first, second])
    assert all(0 <= value <= 1 for value in headline(e))
    assert values(score(candidate, [second, first])) == pytest.approx(values(e))
    renamed = [text.translate(str.maketrans("bcde", "zyxw")) for text in (candidate, first, second)]
    assert values(score(renamed[0], renamed[1:])) == pytest.approx(values(e))
    assert set(headline(score(candidate, [candidate]))) == {1}


@pytest.mark.parametrize("name", ROW_METRICS)
@given(st.data())
def test_bounds_and_the_order_of_rows(name, data):
    score, row = ROW_METRICS[name]
    rows = data.draw(st.lists(row, min_size=1, max_size=8))
    e, shuffled = (
        score(*zip(*order, strict=True)) for order in (rows, data.draw(st.permutations(rows)))
    )
    assert values(shuffled) == pytest.approx(values(e))
    assert (
        float(e["perplexity"]) >= 1
        if name == "perplexity"
        else all(0 <= x <= 1 for x in headline(e))
    )


@pytest.mark.parametrize("name", ["classes", "aspects", "corpus"])
@given(st.data())
def test_identical_sides_score_one(name, data):
    score, row = ROW_METRICS[name]
    side = [first for first, _ in data.draw(st.lists(row, min_size=1, max_size=8))]
    assert set(headline(score(side, side))) <= {1}


@given(st.lists(st.tuples(labels, labels), min_size=1), st.permutations("xyz"))
def test_renaming_classes_changes_nothing(rows, names):
    rename = dict(zip("abc", names, strict=True)).get
    actual, predicted = zip(*rows, strict=True)
    for score in metrics.classes, metrics.aspects:
        assert values(score(map(rename, actual), map(rename, predicted))) == values(
            score(actual, predicted)
        )


@given(*[st.integers(0, 50)] * 3, st.integers(1, 50))
def test_counts(tp, fp, fn, tn):
    e, flipped = (
        metrics.counts(tp=tp, fp=fp, fn=fn, tn=tn),
        metrics.counts(tp=tn, fp=fn, fn=fp, tn=tp),
    )
    assert all(0 <= value <= 1 for value in headline(e))
    assert [values(e)[key] for key in ("accuracy", "mcc")] == [
        values(flipped)[key] for key in ("accuracy", "mcc")
    ]
    if e["precision"].defined and e["recall"].defined:
        assert min(headline(e)[1:3]) <= float(e["f1"]) <= max(headline(e)[1:3])
