"""One score's interval, four counts and two runs, against statsmodels and SciPy."""

import json
import random
import re

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.power import NormalIndPower
from statsmodels.stats.proportion import proportion_confint, proportion_effectsize
from statsmodels.stats.weightstats import DescrStatsW

from metrics import InputError, difference, interval, paired, why
from metrics.cli import main
from tests.runs import (
    TWO_EPOCHS,
    choice_sample,
    choice_samples,
    gsm8k_samples,
    inspect_log,
    inspect_sample,
    lines,
)

NAMES = "both", "only_a", "only_b", "neither"


def from_counts(*counts, **settings):
    return paired(**dict(zip(NAMES, counts, strict=True)), **settings)


def figures(e, *keys):
    return [float(e[key]) for key in keys]


def test_wilsons_interval_equals_statsmodels():
    rng = random.Random(1)
    for _ in range(200):
        n, confidence = rng.randint(1, 10 ** rng.randint(1, 7)), rng.choice([0.8, 0.95, 0.999])
        right = rng.choice([0, n, rng.randint(0, n), rng.randint(0, n)])
        theirs = proportion_confint(right, n, 1 - confidence, method="wilson")
        e = interval(correct=right, n=n, confidence=confidence)
        assert figures(e, "low", "high") == pytest.approx(theirs, rel=1e-9, abs=1e-15)


def test_the_items_needed_agree_with_a_power_analysis():
    theirs = NormalIndPower().solve_power(
        proportion_effectsize(0.805, 0.795), alpha=0.05, power=0.8
    )
    assert interval(correct=80, n=100)["items_needed"].value == pytest.approx(theirs, rel=0.002)


def test_mcnemar_and_the_standard_error_equal_statsmodels():
    rng, smallest = random.Random(2), 1
    for _ in range(300):
        most = rng.choice([5, 20, 100, 600, 20_000])
        both, a, b, neither = counts = [rng.randint(1, most) for _ in NAMES]
        if (p := mcnemar([[both, a], [b, neither]], exact=True).pvalue) < 1e-250:
            continue
        e, smallest = from_counts(*counts), min(smallest, p)
        spread = DescrStatsW([0, 1, -1], weights=[both + neither, a, b])
        assert figures(e, "difference", "stderr") == pytest.approx([spread.mean, spread.std_mean])
        assert float(e["p_value"]) == pytest.approx(p, rel=1e-9, abs=0)
    assert smallest < 1e-100


def test_values_from_textbooks():
    assert figures(interval(correct=15, n=148), "low", "high") == pytest.approx(
        [0.0624, 0.1605], abs=5e-5
    )
    assert float(from_counts(126, 12, 20, 6)["stderr"]) == pytest.approx(0.0343870, abs=5e-8)
    assert float(from_counts(10, 5, 0, 5)["p_value"]) == 2 / 2**5


@pytest.mark.parametrize(
    ("counts", "says"),
    [
        ((60, 15, 5, 20), r"A\b\D*0\.1000\b.*interval.* 0\.\d+ to 0\.\d+(?!.*not\b).*significant"),
        ((74, 7, 10, 9), r"B\b\D*0\.0300\b.* −0\.\d+ to 0\.\d+.*not statistically"),
        ((20, 7, 7, 6), r"Neither.*not statistically"),
        ((30, 0, 0, 10), r"Neither.*−0\.0660 to 0\.0660.*not statistically"),
        ((0, 1, 0, 0), r"A\b\D*1\.0000\b.*not statistically"),
    ],
)
def test_the_verdict_keeps_to_one_scale_and_never_calls_them_equal(counts, says):
    verdict = from_counts(*counts).summary
    assert re.match(says, verdict)
    assert not re.search(r"equal|same|tie|chance|point|(?<!95)%", verdict)


def test_a_p_value_too_small_for_a_float_is_not_shown_as_0():
    assert 0 < float(from_counts(0, 10**6, 3, 0)["p_value"]) < 1e-300


def test_the_best_of_many_tries_is_judged_by_its_own_p_value():
    assert "is statistically significant" in from_counts(140, 8, 20, 32).summary
    e = from_counts(140, 8, 20, 32, tries=20)
    assert "cannot tell" in e.summary
    assert float(e["low"]) < 0 < float(e["high"])


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: interval(correct=0, n=0), "n is 0"),
        (lambda: interval(correct=11, n=10), r"\b11\b.*\b10\b"),
        (lambda: interval(correct=1, n=10, confidence=1), "confidence level must be"),
        (lambda: from_counts(0, 0, 0, 0), r"four counts\D*0"),
        (lambda: from_counts(1, -2, 3, 4), "Only A.*negative"),
        (lambda: from_counts(1, 2, 3.5, 4), "whole number"),
    ],
)
def test_impossible_counts(call, says):
    with pytest.raises(InputError, match=says):
        call()


@pytest.mark.parametrize(
    ("options", "says"), [({}, "with continuity"), ({"correction": False}, "without correction")]
)
def test_why_knows_the_chi_square_tests(options, says):
    p = mcnemar([[60, 15], [5, 20]], exact=False, **options).pvalue
    assert says in why(p, from_counts(60, 15, 5, 20)).causes[0].ways[0]


@pytest.mark.parametrize(("method", "says"), [("normal", "Wald"), ("beta", "Clopper")])
def test_why_knows_other_intervals(method, says):
    low, _ = proportion_confint(37, 50, method=method)
    assert says in why(low, interval(correct=37, n=50)).causes[0].ways[0]


def table(verdicts, **columns):
    return {"id": list(verdicts), "verdict": list(verdicts.values()), **columns}


def test_runs_are_paired_by_id_and_the_rest_is_named():
    a = table({"p": 1, "q": 1, "r": 0, "s": 0, "t": 1, "mine": 1})
    b = table({"yours": 0, "t": 0, "s": 0, "r": 1, "q": 0, "p": 1})
    e = difference(a, b)
    assert vars(e.detail.counts).items() >= dict(zip(NAMES, (1, 2, 1, 1), strict=True)).items()
    assert [name for name, *_ in e.stage("disagreements").evidence[0].rows] == ["q", "r", "t"]
    notes = " ".join(e.notes)
    assert re.search(r"\b1 item[^.]*only A\b[^.]*“mine”", notes)
    assert re.search(r"\b1 item[^.]*only B\b[^.]*“yours”", notes)


def test_repeated_ids_are_named():
    a = {"id": list("ppqqrs"), "verdict": [1, 1, 0, 0, 1, 1], "output": [""] * 6}
    a["target"] = list("112345")
    notes = " ".join(difference(a, table(dict.fromkeys("pqrs", 1))).notes)
    assert re.search(r"Run A\D*1 id[^“]*mean[^“]*“p”", notes)
    assert re.search("different questions[^“]*“q”", notes)


def test_partial_credit_uses_the_paired_mean_and_says_so():
    rng = random.Random(5)
    a, b = ([rng.choice([0, 0.25, 0.5, 1]) for _ in range(30)] for _ in "ab")
    e, theirs = (
        difference(table(dict(enumerate(a))), table(dict(enumerate(b)))),
        stats.ttest_rel(a, b),
    )
    expected = [np.mean(a) - np.mean(b), stats.sem(np.subtract(a, b))]
    assert figures(e, "difference", "stderr") == pytest.approx(expected)
    assert "paired t-test" in why(theirs.pvalue, e).causes[0].ways[0]
    assert "Gaffke’s test" in " ".join(e.notes)


def test_a_run_with_epochs_against_itself_is_no_gap():
    log = json.dumps(TWO_EPOCHS).encode()
    assert figures(difference(log, log), "difference", "p_value") == [0, 1]


def test_both_runs_use_one_metric_and_filter_in_any_format():
    log, flexible_first = lines(gsm8k_samples()), lines(gsm8k_samples()[::-1])
    assert difference(log, flexible_first)["difference"].value == 0
    all_right = table(dict.fromkeys(range(5), 1))
    assert float(difference(all_right, log, filter="flexible-extract")["difference"]) == 0.4
    with pytest.raises(InputError, match="no metric “bleu”"):
        difference(all_right, log, metric="bleu")


def test_a_chosen_column_applies_to_the_run_that_has_it():
    a = {"id": [1, 2], "output": ["x", "y"], "target": ["x", "z"], "mine": [1, 1]}
    assert difference(a, table({1: 1, 2: 0}), verdict="mine")["difference"].value == 0.5
    with pytest.raises(InputError, match=r"Run A.*no column “yours”"):
        difference(a, a, verdict="yours")


def inspect_run(task):
    return json.dumps(inspect_log([inspect_sample(1, "C")], eval={"task": task})).encode()


SAME_TARGETS = [{**x, "doc_hash": f"other {x['doc_id']}"} for x in choice_samples()]
OTHER_QUESTIONS = [choice_sample(n, list("abcd"), [-1, -2, -3, -4], 3, acc=0.0) for n in range(4)]


@pytest.mark.parametrize(
    ("a", "b", "says"),
    [
        (inspect_run("arc"), inspect_run("gpqa"), r"tasks.*\bA\b.*“arc”.*\bB\b.*“gpqa”"),
        (lines(choice_samples()), lines(OTHER_QUESTIONS), r"tasks\D*4\D+4\b"),
        (lines(choice_samples()), lines(gsm8k_samples()), "different tasks"),
        (lines(choice_samples()), lines(SAME_TARGETS), "different questions or targets"),
        (table({1: 1}, question=["Who?"]), table({1: 1}, question=["Why?"]), "different questions"),
        (table({"p": 1}), table({"q": 1}), "share no id"),
        (table({"p": 1}), {"verdict": [1]}, "Run B.*no ids"),
        (table({"p": 1}), b'{"accuracy": 50}', "Run B.*summary"),
    ],
    ids=range(8),
)
def test_runs_that_cannot_be_paired(a, b, says):
    with pytest.raises(InputError, match=says):
        difference(a, b)


def test_the_command_compares_two_runs(capsys):
    assert (
        main(["difference", *(f"assets/samples/run_{x}.csv" for x in "ab"), "--format=json"]) == 0
    )
    # 9 wins against 3: (1 + 12 + 66 + 220) / 2^12 in each tail.
    assert json.loads(capsys.readouterr().out)["results"]["p_value"]["exact"] == "299/2048"
