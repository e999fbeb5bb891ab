import json
import math
from fractions import Fraction

import pytest
from sklearn import metrics as sk

import metrics
from metrics.core.values import Undefined
from metrics.exploring.sweeps import FEWEST_POINTS, run_sweep, sweep_chart
from metrics.registry import record_of
from metrics.render.charts import to_svg
from tests.contract.explanations import ALL

MEDICAL = {"tp": 40, "fp": 5, "fn": 10, "tn": 45}


def sweep_of(e, key):
    return next(sweep for sweep in record_of(e).exploration.sweeps(e) if sweep.key == key)


def swept(e, key, result):
    return {x: results[result] for x, results in run_sweep(e, sweep_of(e, key)).points}


@pytest.mark.parametrize(
    "e", [e for e in ALL if list(record_of(e).exploration.sweeps(e))][::3], ids=lambda e: e.metric
)
def test_every_sweep_gives_a_chart_of_plain_rows_with_a_point_to_draw(e):
    for sweep in record_of(e).exploration.sweeps(e):
        chart = sweep_chart(e, sweep, run_sweep(e, sweep).points, sweep.results)
        assert json.dumps(chart.datasets, allow_nan=False)
        assert len({row["series"] for row in chart.datasets["lines"]}) == len(sweep.results)
        assert len(chart.datasets["strips"]) > 1


def test_prevalence_keeps_recall_and_specificity_and_follows_bayes_rule():
    e = metrics.counts(**MEDICAL)
    assert set(swept(e, "prevalence", "recall").values()) == {Fraction(4, 5)}
    assert set(swept(e, "prevalence", "specificity").values()) == {Fraction(9, 10)}
    for p, precision in swept(e, "prevalence", "precision").items():
        assert precision == 8 * p / (8 * p + 1 - p)


def test_mcc_and_kappa_at_one_percent_are_those_of_scikit_learn():
    e, cases = metrics.counts(**MEDICAL), ([1, 1, 0, 0], [1, 0, 1, 0])
    weights = [0.008, 0.002, 0.099, 0.891]
    for key, score in ("mcc", sk.matthews_corrcoef), ("kappa", sk.cohen_kappa_score):
        expected = score(*cases, sample_weight=weights)
        assert float(swept(e, "prevalence", key)[Fraction(1, 100)]) == pytest.approx(expected)


def test_prevalence_stays_within_the_limit_on_huge_counts():
    e = metrics.counts(tp=10**12 - 1, fn=7, fp=10**11 + 3, tn=10**12)
    for p, precision in swept(e, "prevalence", "precision").items():
        assert float(precision) == pytest.approx(float(p / (p + (1 - p) / 11)), rel=1e-6)


def test_trading_keeps_the_mistakes_and_the_class_sizes():
    e = metrics.counts(**MEDICAL)
    assert set(swept(e, "trade", "accuracy").values()) == {Fraction(85, 100)}
    precision, recall = swept(e, "trade", "precision"), swept(e, "trade", "recall")
    assert (precision[0], recall[0]) == (1, Fraction(35, 50))
    assert (precision[15], recall[15]) == (Fraction(50, 65), 1)


def test_f_beta_against_beta():
    for beta, score in swept(metrics.counts(**MEDICAL), "beta", "fbeta").items():
        assert score == (1 + beta**2) * 40 / ((1 + beta**2) * 40 + beta**2 * 10 + 5)


def test_an_undefined_point_is_a_gap_and_its_tooltip_gives_the_reason():
    e = metrics.counts(tp=3, fp=0, fn=2, tn=4)
    sweep = sweep_of(e, "tp")
    chart = sweep_chart(e, sweep, run_sweep(e, sweep).points, ["precision"])
    assert [row["y"] for row in chart.datasets["lines"][:2]] == [None, 1]
    reason = metrics.counts(tp=0, fp=0, fn=2, tn=4)["precision"].value.reason
    assert reason in chart.datasets["strips"][0]["result0"]
    assert chart.datasets["now"] == [{"x": 3, "label": "now: 3"}]
    svg = to_svg(chart)
    assert "NaN" not in svg
    assert all(f"role-axis-{part}" in svg for part in ("tick", "grid", "title"))


def test_a_point_that_the_metric_refuses_is_a_gap():
    at_zero = swept(metrics.counts(tp=3, fp=0, fn=0, tn=0), "tp", "accuracy")[0]
    assert isinstance(at_zero, Undefined)
    assert "All four counts are 0" in at_zero.reason


def test_the_labels_of_equal_lines_stand_apart():
    e = metrics.counts(tp=5, fp=0, fn=0, tn=5)
    sweep = sweep_of(e, "tn")
    chart = sweep_chart(e, sweep, run_sweep(e, sweep).points, sweep.results)
    places = sorted(row["place"] for row in chart.datasets["labels"])
    assert places == pytest.approx([1 - 0.062 * n for n in range(5, -1, -1)])


def test_a_class_grows_in_its_own_proportions():
    e = metrics.classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]])
    actual, predicted = [0, 0, 0, 1, 1, 2, 2], [0, 1, 2, 0, 1, 0, 2]
    for size, score in swept(e, "size", "macro_f1").items():
        weights = [88, 1, 1, 4, 2, 0.75 * size, 0.25 * size]
        expected = sk.f1_score(actual, predicted, average="macro", sample_weight=weights)
        assert float(score) == pytest.approx(expected)


def test_a_candidate_is_cut_short_and_padded():
    e = metrics.rouge("a b c d", "a b c d e")
    recall, precision = swept(e, "length", "recall"), swept(e, "length", "precision")
    assert (recall[2], precision[2]) == (Fraction(2, 5), 1)
    assert (recall[8], precision[8]) == (Fraction(4, 5), Fraction(1, 2))
    assert swept(metrics.wer("a b", "a b"), "length", "wer")[10] == 4


def test_the_n_gram_order():
    pair = "a b c x", "a b c d"
    by_order = swept(metrics.bleu(*pair, weights="0.5 0.5"), "order", "bleu")
    assert [float(by_order[n]) for n in (1, 2, 4)] == pytest.approx([3 / 4, 0.5**0.5, 0])
    recall = swept(metrics.rouge(*pair), "order", "recall")
    assert (recall[2], recall[3]) == (Fraction(2, 3), Fraction(1, 2))
    assert isinstance(recall[5], Undefined)
    assert swept(metrics.chrf("ab", "ba"), "order", "chrf")[1] == 1


def test_a_ranked_list_against_k():
    precision = swept(metrics.ranking([0, 1, 1, 0], k=2), "k", "precision_at_k")
    assert precision == {1: 0, 2: Fraction(1, 2), 3: Fraction(2, 3), 4: Fraction(1, 2)}


def test_pass_at_k_against_k():
    scores = swept(metrics.pass_at_k(n=4, c=1, k=2), "k", "pass_at_k")
    assert scores == {k: Fraction(k, 4) for k in range(1, 5)}


@pytest.mark.parametrize(
    "given", [{"probabilities": [0.5, 0.125]}, {"logprobs": [-1, -3], "base": 2}]
)
def test_perplexity_against_the_probability_of_its_least_likely_token(given):
    for p, perplexity in swept(metrics.perplexity(**given), "probability", "perplexity").items():
        assert float(perplexity) == pytest.approx((p / 2) ** -0.5)


def test_perplexity_against_the_smoothing_constant():
    # V is a, b and </s>. "<s> a" and "a </s>" were each seen once, in contexts seen 1 and 2 times.
    curve = swept(metrics.ngram_perplexity("a b a", "a\na"), "k", "perplexity")
    assert 0 not in curve
    for k, perplexity in curve.items():
        both = (1 + k) / (1 + 3 * k) * (1 + k) / (2 + 3 * k)
        assert float(perplexity) == pytest.approx(both**-0.5)


def test_an_interval_narrows_with_the_root_of_n():
    low = swept(metrics.interval(correct=50, n=100), "n", "low")
    for n in 100, 10_000:
        assert float(low[n]) == pytest.approx(0.5 - 0.98 / math.sqrt(n + 1.96**2), abs=1e-4)


def test_a_large_input_is_sampled_from_end_to_end():
    e = metrics.ranking([1, 0] * 30_000, k=50)
    points, is_thinned = run_sweep(e, sweep_of(e, "k"))
    assert is_thinned
    assert len(points) <= FEWEST_POINTS + 1
    assert {1, 50, 100} <= {point.x for point in points}
