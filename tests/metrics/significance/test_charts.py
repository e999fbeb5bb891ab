"""The charts of intervals and of p-values. Expected values are worked out here."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import beta, binom, dirichlet
from statsmodels.stats.proportion import proportion_confint

import metrics
from metrics.formulas.estimates import decimals_alike
from metrics.formulas.gaffke import GaffkeInterval
from metrics.formulas.gaffke_stages import gaffke_stages
from metrics.render import to_fragment


def paired(both, only_a, only_b, neither, **settings):
    return metrics.paired(both=both, only_a=only_a, only_b=only_b, neither=neither, **settings)


def test_each_model_and_their_difference_get_an_interval():
    e = paired(74, 7, 10, 9)
    charts = *e.stage("scores").evidence, *e.outline.picture
    scores, [difference] = (chart.datasets["estimates"] for chart in charts)
    for row, right in zip(scores, (81, 84), strict=True):
        limits = proportion_confint(right, 100, method="wilson")
        assert [row["value"], row["low"], row["high"]] == pytest.approx([right / 100, *limits])
    assert difference["value"] == -0.03
    assert (difference["low"], difference["high"]) == (float(e["low"]), float(e["high"]))
    assert e.outline.tiles[0].result is e["difference"]


def test_a_step_derives_the_normal_approximation_from_the_standard_error():
    [stage] = (x for x in paired(74, 7, 10, 9).outline.stages if x.key == "wald")
    margin = 1.959964 * math.sqrt((17 - 9 / 100) / (100 * 99))
    assert list(map(float, stage.steps[-2:])) == pytest.approx([-0.03 - margin, -0.03 + margin])


def bootstrap_stages(tries=1):
    """Gaffke's stages, by key, for 7 wins of A, 10 of B and 83 items on which they agree."""
    gaffke = GaffkeInterval({(1.0, 1): 7, (-1.0, 1): 10, (0.0, 1): 83}, -1, "difference")
    confidence = 1 - Fraction(5, 100 * tries)
    stages = gaffke_stages(gaffke, gaffke.interval(confidence), ("only B", "only A"), confidence)
    return {stage.key: stage for stage in stages}


@pytest.mark.parametrize("tries", [1, 20])
def test_the_lower_limit_is_checked_with_the_beta_distribution(tries):
    stages = bootstrap_stages(tries)
    low = float(stages["reported"].steps[0])
    a, b, x, shown = map(float, stages["check"].steps)
    above = np.repeat([1 - low, -low], [7, 83])
    assert (a, b) == pytest.approx((above.sum() ** 2 / (above**2).sum(), 11))
    assert [beta.cdf(x, a, b), shown] == pytest.approx([0.025 / tries] * 2)


def test_only_the_full_list_of_steps_checks_a_bootstrap_limit():
    a, b = ({"id": [1, 2, 3], "verdict": x} for x in ([1, 0.5, 0], [0, 1, 0]))
    e = metrics.difference(a, b)
    assert e.stage("check").steps
    assert "check" not in [stage.key for stage in e.outline.stages]


@pytest.mark.parametrize(
    ("correct", "fault"), [(14, ""), (19, "would reach 1.0480"), (20, "would have no width")]
)
def test_the_wilson_step_says_when_the_wald_interval_fails(correct, fault):
    """At 19 of 20, the standard error is 0.05, so the upper limit is 0.95 + 1.96 × 0.05."""
    says = metrics.interval(correct=correct, n=20).stage("reported").says
    assert fault in says and ("Here it would" in says) == bool(fault)


@pytest.mark.parametrize("tries", [1, 20])
def test_the_chart_of_resamples_matches_drawn_weights(tries):
    bars = bootstrap_stages(tries)["reported"].evidence[0].datasets["bars"]
    for extra, counts in ("only B", [7, 83, 11]), ("only A", [8, 83, 10]):
        its = [x for x in bars if extra in x["extra"]]
        drawn = dirichlet(counts).rvs(10**5, random_state=0) @ [1, 0, -1]
        found, _ = np.histogram(drawn, [*(x["start"] for x in its), its[-1]["end"]])
        assert [x["share"] for x in its] == pytest.approx(found / 10**5, abs=0.006)
        tail = sum(x["share"] for x in its if x["is_tail"])
        assert tail == pytest.approx(0.025 / tries, rel=0.1)


def test_the_example_resamples_can_be_averaged_by_hand():
    stage = bootstrap_stages()["resamples"]
    *kinds, means = (
        [float(cell.replace("−", "-").replace("mean", "0")) for cell in row]
        for row in stage.evidence[0].rows
    )
    values, *weights = np.transpose(kinds)
    assert (list(values), list(weights[0])) == ([1, 0, -1], [7, 83, 10])
    by_hand = [values @ column / column.sum() for column in weights]
    assert means[1:] == pytest.approx(by_hand, abs=5e-5)
    assert float(stage.steps[0]) == pytest.approx(by_hand[1])


@pytest.mark.parametrize(
    ("correct", "check"), [(14, "0.4810 + 1.96 × 0.1117"), (0, "0.1611 − 1.96 × 0.0822")]
)
def test_a_wilson_limit_is_checked_with_its_own_standard_error(correct, check):
    assert check in metrics.interval(correct=correct, n=20).stage("reported").says


@pytest.mark.parametrize(
    ("numbers", "written"),
    [
        ([-0.2177, -0.003152], ["−0.2177", "−0.0032"]),
        ([0.00002, 0.25], ["0.00002", "0.25000"]),
        ([0.99996, 1], ["0.99996", "1.00000"]),
        ([1e-12, 0.5], ["1e-12", "0.5000"]),
    ],
)
def test_limits_have_the_same_decimals_and_never_round_to_0_or_1(numbers, written):
    assert decimals_alike(numbers) == written


@pytest.mark.parametrize(("tries", "level"), [(1, "95%"), (20, "99.75%"), (1000, "99.995%")])
def test_the_interval_names_the_level_that_the_tries_give_it(tries, level):
    assert f"The {level} confidence" in paired(74, 7, 10, 9, tries=tries).summary


def test_the_extreme_bars_add_up_to_the_p_value():
    e = paired(74, 7, 10, 9)
    bars = e.stage("test").evidence[0].datasets["bars"]
    assert [x["probability"] for x in bars] == [math.comb(17, k) / 2**17 for k in range(18)]
    extreme = sum(x["probability"] for x in bars if x["group"] == "At least as extreme")
    assert extreme == pytest.approx(float(e["p_value"]))


def test_the_bars_of_many_disagreements_are_still_binomial():
    for bar in paired(0, 5100, 5000, 0).stage("test").evidence[0].datasets["bars"]:
        assert bar["probability"] == pytest.approx(binom.pmf(bar["wins"], 10_100, 0.5), rel=0.01)


@pytest.mark.parametrize("n", [4, 200, 204, 10**7])
def test_the_size_axis_and_its_dial_reach_the_visitors_own_size(n):
    outline = metrics.interval(correct=3 * n // 4, n=n).outline
    rows = outline.picture[0].datasets["sizes"]
    assert [row["n"] for row in rows if row["is_now"]] == [n]
    smallest, largest = min(n, 10), max(n, 100_000)
    for row, stop in zip(rows, outline.dial.stops, strict=True):
        limits = proportion_confint(round(0.75 * row["n"]), row["n"], method="wilson")
        assert (row["low"], row["high"]) == pytest.approx(limits)
        along = math.log(row["n"] / smallest) / math.log(largest / smallest)
        assert stop.places["x"] == pytest.approx(along, abs=1e-4)


@pytest.mark.parametrize("counts", [(1, 0, 0, 0), (0, 1, 0, 0), (0, 10**12, 3, 0)])
def test_extreme_counts_are_drawn(counts):
    assert "NaN" not in to_fragment(paired(*counts))
