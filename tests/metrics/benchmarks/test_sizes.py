"""A leaderboard with the sizes of its benchmarks. Expected values are worked out here."""

import math
import re

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import metrics


def board(scores, benchmarks=("MMMU",), **settings):
    """Each model has one score everywhere, so OCRBench, out of 1,000, comes to a tenth of it."""
    models = {name: [score] * 9 for name, score in scores.items()}
    scale = {"ocrbench_scale": 1000} if "OCRBench" in benchmarks else {}
    return metrics.leaderboard_average(models, benchmarks=benchmarks, **scale, **settings)


def close_to(e):
    """The ranks from which each ranked model does not differ significantly."""
    return [row[-1] for row in e.stage("gaps").evidence[0].rows]


def test_the_variances_of_the_scores_add_up():
    e = board({"A": 50, "B": 80}, ["MMMU", "OCRBench"], sizes={"MMMU": 101, "OCRBench": 401})
    a = math.sqrt(50 * 50 / 100 + 5 * 95 / 400) / 2
    b = math.sqrt(80 * 20 / 100 + 8 * 92 / 400) / 2
    # Each benchmark gets z²/2 more items, half of them right.
    z = stats.norm.ppf(0.975)
    sizes = np.array([101, 401]) + z**2 / 2
    shares = (np.array([50.5, 20.05]) + z**2 / 4) / sizes
    low = 100 * (shares.mean() - z * math.sqrt(sum(shares * (1 - shares) / sizes)) / 2)
    expected = {"stderr_1": a, "stderr_2": b, "low_1": low, "lead": 16.5}
    assert {key: float(e[key]) for key in expected} == pytest.approx(expected)
    assert not e.notes


@pytest.mark.parametrize(("a", "b"), [(80, 60), (100, 90), (5, 0), (100, 100)])
def test_one_benchmark_has_agresti_and_coulls_intervals_and_the_lead_combines_them(a, b):
    e = board({"A": a, "B": b}, sizes="20")
    (low_a, high_a), (low_b, high_b) = ends = [
        100 * np.array(proportion_confint(x // 5, 20, method="agresti_coull")) for x in (a, b)
    ]
    assert [float(e[key]) for key in ("low_1", "high_1")] == pytest.approx(ends[0])
    theirs = a - b - math.hypot(a - low_a, high_b - b), a - b + math.hypot(high_a - a, b - low_b)
    assert [float(e[key]) for key in ("lead_low", "lead_high")] == pytest.approx(theirs)


def test_a_difference_can_be_significant_although_the_intervals_overlap():
    # Each standard error is about 1, so the intervals reach 2 either way, and the gap's 2.8.
    e = board({"A": 53, "B": 50}, sizes="2501")
    assert float(e["low_1"]) < float(e["high_2"])
    assert close_to(e) == ["none", "none"]
    assert re.search(r"\bA\b[^.]* is statistically significant", e.summary)


def test_the_page_draws_and_works_out_the_reported_intervals():
    e = board({"B": 50, "A": 80}, sizes="101")
    [lead] = e.outline.picture[0].datasets["estimates"]
    assert (lead["name"], lead["low"]) == ("A − B", float(e["lead_low"]))
    first, _ = e.outline.stages[-1].evidence[-1].datasets["estimates"]
    assert (first["name"], first["low"]) == ("1. A", float(e["low_2"]))
    steps = {stage.key: list(map(float, stage.steps)) for stage in e.outline.stages}
    (low_a, high_a), (low_b, high_b) = (
        proportion_confint(score * 101, 101, method="agresti_coull") for score in (0.8, 0.5)
    )
    expected = [(low_a + high_a) / 2, (high_a - low_a) / 2, low_a, high_a]
    assert steps["intervals"] == pytest.approx([100 * x for x in expected])
    below, above = math.hypot(0.8 - low_a, high_b - 0.5), math.hypot(high_a - 0.8, 0.5 - low_b)
    assert steps["differences"] == pytest.approx([30, 30 - 100 * below, 30 + 100 * above])


def test_being_too_close_to_call_is_not_transitive():
    e = board({"C": 48, "A": 52, "B": 50, "D": None}, sizes="2501")
    assert close_to(e) == ["rank 2", "ranks 1 and 3", "rank 2"]
    assert "lead of A over B is not statistically significant" in e.summary
    assert "stderr_4" not in e.results


def test_a_significant_lead_does_not_hide_close_ranks_below():
    e = board({"A": 90, "B": 50, "C": 49, "D": 48, "E": 47}, sizes="101")
    assert close_to(e)[:2] == ["none", "ranks 3–5"]
    assert re.search("significant.*lower ranks.*not", e.summary)


def test_a_benchmark_without_a_size_leaves_the_intervals_undefined():
    e = board({"A": 50, "B": 10}, ["MMMU", "AI2D"], sizes="MMMU=101")
    assert not any(e[key].defined for key in ("stderr_1", "low_1", "high_2"))
    assert re.search("no size[^.]*AI2D", e.notes[0])
    assert "gaps" not in [stage.key for stage in e.stages]
    assert [chart.design for chart in e.outline.picture] == ["benchmarks.leaderboard"]
    assert re.search("needs the size of every benchmark", e.summary)
    assert "lead_low" not in e.results
    e = board({"A": 50}, sizes="AI2D=101")
    assert list(e.results) == ["average_1"]
    assert re.search("size.* no .*intervals", e.notes[0])


def test_perfect_scores_are_not_told_apart_and_are_not_certain():
    e = board({"A": 100, "B": 100}, sizes="10")
    assert close_to(e) == ["rank 1", "rank 1"]
    assert float(e["low_1"]) < 70


@pytest.mark.parametrize("sizes", ["mmmu = 900; MMStar=1,500,", {"MMMU": 900, "MMStar": "1500"}])
def test_sizes_are_in_the_signature_in_one_spelling(sizes):
    e = board({"A": 50}, sizes=sizes)
    assert e.signature.endswith("| sizes=MMStar=1500,MMMU=900")
    assert metrics.leaderboard_average(**e.inputs, **e.settings).signature == e.signature


def test_a_number_alone_is_the_size_of_the_rest_and_blank_is_no_size():
    e = board({"A": 50}, ["MMMU", "AI2D"], sizes="MMMU=101, 26")
    assert float(e["stderr_1"]) == pytest.approx(math.hypot(5, 10) / 2)
    assert board({"A": 50}, sizes=" ").settings == {"benchmarks": ["MMMU"]}


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ("MMLU=900", "one of MMBench"),
        ("MMMU 900", "Write sizes as in"),
        ("MMMU=900 AI2D=5", "Write sizes as in"),
        ("MMMU=", "The size of MMMU"),
        ("MMMU=1", "The size of MMMU"),
        ("MMMU=9.5", "whole number"),
        ("MMMU=9, mmmu=8", "given twice"),
        ([900], "must be text"),
    ],
)
def test_a_bad_size_is_refused_with_its_cause(sizes, cause):
    with pytest.raises(metrics.InputError, match=cause):
        board({"A": 50}, sizes=sizes)
