"""Every confidence interval holds the truth often enough, and agrees with its test."""

import random

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from metrics import benchmark, corpus_difference, difference, interval, leaderboard_average, paired

REFERENCE = "a b c d e f g h i j"


def limits(e, prefix=""):
    return float(e[f"{prefix}low"]), float(e[f"{prefix}high"])


def holds(e, truth, prefix=""):
    low, high = limits(e, prefix)
    return low <= truth <= high


def table(credits, **columns):
    return {"id": range(len(credits)), "verdict": credits, **columns}


def counts(only_a, only_b, alike, **settings):
    return paired(both=alike, only_a=only_a, only_b=only_b, neither=0, **settings)


def with_errors(errors):
    return [" ".join(["x"] * k + REFERENCE.split()[k:]) for k in errors]


def word_errors(a, b, **settings):
    texts = with_errors(a), with_errors(b), [REFERENCE] * len(a)
    return corpus_difference(*texts, metric="wer", **settings)


@pytest.mark.parametrize(("right", "clusters"), [(0, 5), (3, 4), (7, 30), (12, 12)])
def test_clusters_that_are_right_or_wrong_as_one_get_clopper_and_pearsons_interval(right, clusters):
    groups = np.repeat(range(clusters), 3)
    e = benchmark(table(groups < right, cluster=groups))
    assert limits(e) == pytest.approx(stats.binomtest(right, clusters).proportion_ci(), abs=1e-12)


def test_the_clustered_standard_error_equals_statsmodels():
    rng = np.random.default_rng(1)
    groups, (a, b) = rng.integers(9, size=60), rng.integers(3, size=(2, 60)) / 2
    ours = benchmark(table(a, cluster=groups)), difference(table(a), table(b, cluster=groups))
    for e, values in zip(ours, (a, a - b), strict=True):
        fit = sm.OLS(values, np.ones(60)).fit(cov_type="cluster", cov_kwds={"groups": groups})
        assert float(e["stderr"]) == pytest.approx(fit.bse[0])


@pytest.mark.parametrize(
    "gaps",
    [
        [1] * 4 + [0.5] + [0] * 95,
        [1] * 15 + [-1] * 5 + [0.5] + [0] * 79,
        [0.25, 0.5, -0.25, 1, 0, 0] * 5,
    ],
    ids=["lopsided", "usual", "partial"],
)
def test_the_limits_are_the_percentiles_of_reweighted_gaps(gaps):
    e = difference(table(np.maximum(gaps, 0)), table(np.maximum(np.negative(gaps), 0)))
    weights = np.random.default_rng(2).dirichlet(np.ones(len(gaps) + 1), 40_000)
    low, high = np.quantile(weights @ [*gaps, -1], 0.025), np.quantile(weights @ [*gaps, 1], 0.975)
    assert limits(e) == pytest.approx([low, high], abs=0.04 * (high - low))


@pytest.mark.parametrize(
    ("wins", "losses", "alike"), [(7, 10, 83), (4, 0, 96), (0, 0, 8), (25, 5, 470), (9, 0, 0)]
)
def test_four_counts_get_walds_interval_with_one_more_win_for_each(wins, losses, alike):
    gaps = np.repeat([1, -1, 0], [wins + 1, losses + 1, alike])
    theirs = stats.norm.interval(0.95, gaps.mean(), stats.sem(gaps, ddof=0))
    assert limits(counts(wins, losses, alike)) == pytest.approx(np.clip(theirs, -1, 1))


def test_an_interval_is_extended_to_a_0_that_the_exact_test_allows():
    """With 1 win to 7 in 21 items, p is 0.070, and the formula gives −6/23 ± 1.96 × 0.1263."""
    e = counts(1, 7, 13)
    assert [*limits(e), float(e["high"].replaces)] == pytest.approx([-0.508, 0, -0.013], abs=5e-4)
    assert limits(counts(7, 1, 13)) == pytest.approx([0, 0.508], abs=5e-4)


def test_a_lopsided_split_that_stays_significant_after_many_tries_excludes_0():
    """Here p is 20 × 2/1024 = 0.039, but the formula gives 10/102 ± 3.02 × 0.0325."""
    e = counts(10, 0, 90, tries=20)
    assert 0 < e["low"] < e["difference"] < e["high"]
    assert "Gaffke" in e.stage("reported").says


@pytest.mark.parametrize(("wins", "losses"), [(4, 0), (6, 0), (9, 2), (3, 3)])
def test_shared_partial_credit_leaves_the_exact_p_value(wins, losses):
    a, b = [1] * wins + [0] * losses + [0.5] * 20, [0] * wins + [1] * losses + [0.5] * 20
    theirs = stats.binomtest(wins, wins + losses).pvalue
    assert float(difference(table(a), table(b))["p_value"]) == pytest.approx(theirs)


def random_counts(rng):
    most = rng.choice([3, 12, 60, 10**9])
    a = rng.randint(0, most)
    b = max(0, a + round(rng.gauss(0, 4) * (1 + a**0.5)))
    return counts(a, b, rng.choice([1, 50, 10**6]), tries=rng.choice([1, 1, 2, 20, 1000]))


def random_runs(rng):
    n, credits = rng.randint(1, 40), rng.choice([[0, 1], [0, 0.5, 1], [0, 0.1, 1 / 3, 0.75, 1]])
    a = rng.choices(credits, [1 + 9 * x for x in credits], k=n)
    b = [rng.choice(credits[:2] + credits[:1]) if rng.random() < 0.6 else x for x in a]
    groups = [rng.randint(0, n) for _ in a] if rng.random() < 0.4 else range(n)
    return difference(*rng.sample([table(a, cluster=groups), table(b)], 2))


def random_texts(rng):
    a, share = [rng.randint(0, 4) for _ in range(rng.randint(1, 45))], rng.random()
    b = [max(0, x + rng.choice([-1, 1, 1, 2])) if rng.random() < share else x for x in a]
    test, resamples = rng.choice(["percentile"] * 3 + ["sacrebleu"]), rng.choice([40, 79, 200])
    return word_errors(*rng.sample([a, b], 2), test=test, resamples=resamples)


@pytest.mark.parametrize("drawn", [random_counts, random_runs, random_texts])
def test_an_interval_leaves_out_0_exactly_when_its_test_is_significant(drawn):
    rng, outcomes = random.Random(3), []
    for _ in range(300):
        if (e := drawn(rng))["low"].defined:
            outcomes.append(float(e.results.get("p_best", e["p_value"])) < 0.05)
            assert holds(e, 0) != outcomes[-1]
            assert ("is statistically significant" in e.summary) == outcomes[-1]
        else:
            assert e.settings["test"] == "sacrebleu"
            assert "none is given" in " ".join(e.notes) or not e.detail.differing
    assert 50 < sum(outcomes) < len(outcomes) - 50


@pytest.mark.parametrize(
    ("rate", "n"), [(0.8, 100), (0.5, 40), (0.03, 400), (0.01, 120), (0.9, 10)]
)
def test_the_coverage_of_one_score(rate, n):
    covered = [k for k in range(n + 1) if holds(interval(correct=k, n=n), rate)]
    assert 0.92 < stats.binom.pmf(covered, n, rate).sum() < 0.98


@pytest.mark.parametrize(
    ("shares", "n", "most"),
    [
        ((0.12, 0.08, 0.8), 300, 0.98),
        ((0.04, 0, 0.96), 100, 1),
        ((0.02, 0.005, 0.975), 60, 1),
        ((0.6, 0.05, 0.35), 10, 1),
    ],
)
def test_the_coverage_of_four_counts(shares, n, most):
    drawn = np.random.default_rng(4).multinomial(n, shares, 4_000)
    drawn, times = np.unique(drawn, axis=0, return_counts=True)
    covered = [holds(counts(*x), shares[0] - shares[1]) for x in drawn.tolist()]
    assert 0.945 < np.average(covered, weights=times) <= most


@pytest.mark.parametrize("n", [10, 20, 40, 100])
def test_the_exact_coverage_of_four_counts_when_one_side_never_wins(n):
    """This is where the adjusted Wald interval covers least."""
    low, high = np.transpose([limits(counts(wins, 0, n - wins)) for wins in range(n + 1)])
    for truth in np.arange(0.01, 1, 0.01):
        assert stats.binom.pmf(range(n + 1), n, truth) @ ((low <= truth) & (truth <= high)) > 0.92


# Each draws the probability that a try, or an item of a cluster, is right. Its mean stands beside.
CHANCES = {
    "rarely solved": (lambda rng, n: 1.0 * (rng.random(n) < 0.04), 0.04),
    "rarely lucky": (lambda rng, n: np.full(n, 0.01), 0.01),
    "mixed": (lambda rng, n: rng.beta(0.6, 0.4, n), 0.6),
}


@pytest.mark.parametrize("column", ["id", "cluster"])
@pytest.mark.parametrize(("chances", "truth"), CHANCES.values(), ids=CHANCES)
def test_the_coverage_with_tries_and_clusters(chances, truth, column):
    rng, of_score, of_gap = np.random.default_rng(5), [], []
    for _ in range(150):
        groups = np.repeat(range(15), 4 if column == "id" else rng.integers(1, 8, 15))
        a, b = (rng.random(len(groups)) < chances(rng, 15)[groups] * x for x in (1, 0.25))
        e = difference(table(a, **{column: groups}), table(b, **{column: groups}))
        of_score.append(holds(e.detail.a, truth))
        of_gap.append(holds(e, 0.75 * truth))
    assert min(np.mean(of_score), np.mean(of_gap)) > 0.94


@pytest.mark.parametrize(("n", "share", "least"), [(60, 1, 0.9), (8, 1, 0.92), (60, 0.1, 0.92)])
def test_the_coverage_of_the_bootstrap(n, share, least):
    rng, covered = np.random.default_rng(8), []
    for seed in range(150):
        a = rng.binomial(10, 0.2, n)
        b = np.where(rng.random(n) < share, rng.binomial(10, 0.25, n), a)
        covered.append(holds(word_errors(a, b, seed=seed, resamples=200), -0.05 * share))
    assert np.mean(covered) > least


@pytest.mark.parametrize(("a", "b", "n"), [(0.6, 0.55, 200), (0.98, 0.9, 20)])
def test_the_coverage_of_a_leaderboard(a, b, n):
    rng, covered = np.random.default_rng(9), []
    for _ in range(300):
        models = {str(x): (100 * rng.binomial(n, x, 9) / n).tolist() for x in (a, b)}
        e = leaderboard_average(models, benchmarks=["MMMU", "AI2D"], sizes=str(n))
        lead = 100 * (a - b) * (1 if e["average_1"].value >= e["average_2"].value else -1)
        covered.append(
            [float(e["low_1"]) <= 100 * a <= float(e["high_1"]), holds(e, lead, "lead_")]
        )
    assert np.mean(covered, axis=0).min() > 0.92
