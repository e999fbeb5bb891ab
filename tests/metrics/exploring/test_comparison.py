import re

import pytest

import metrics
from metrics.exploring.changes import (
    change_of,
    earlier_values,
    moved_terms,
    places_in,
    snapshot,
    what_changed,
)
from metrics.exploring.comparison import (
    as_text,
    paired_counts,
    pairs,
    preferences,
    read_call,
    what_a_has,
)
from metrics.registry import RECORDS, record_of
from tests.contract.explanations import ALL

MEDICAL = {"tp": 40, "fp": 5, "fn": 10, "tn": 45}


def _earlier(after, before):
    return earlier_values(places_in(after.outline), snapshot(places_in(before.outline)))


@pytest.mark.parametrize("e", ALL, ids=lambda e: e.metric)
def test_a_pinned_call_gives_the_same_results_again(e):
    name, arguments = read_call(as_text(e))
    again = RECORDS[name].score(**arguments)
    assert {k: x.float_or_none for k, x in again.results.items()} == {
        k: x.float_or_none for k, x in e.results.items()
    }
    assert not moved_terms(_earlier(again, e))


def test_a_metric_that_opens_a_path_or_a_model_says_so():
    for metric in RECORDS.values():
        takes_path = any(given.kind == "path" for given in metric.source.inputs)
        takes_model = any(setting.name == "model" for setting in metric.settings)
        if (takes_path and metric.name != "corpus_difference") or takes_model:
            assert metric.exploration.opens_files, metric.name


def test_f1_and_mcc_prefer_different_models():
    a, b = metrics.counts(tp=89, fn=1, fp=9, tn=1), metrics.counts(tp=72, fn=18, fp=1, tn=9)
    assert (
        preferences(pairs(a, b)) == "F1, Recall and Accuracy prefer A; Precision and MCC prefer B."
    )


def test_an_uploaded_a_is_described_by_its_file_and_by_a_setting_that_differs():
    a, b = (
        metrics.thresholds([1, 0], [0.9, 0.2], at=0.5),
        metrics.thresholds([1, 0], [0.7, 0.1], at=0.4),
    )
    assert what_a_has(a, b, ["a.csv"]) == ", which has the file “a.csv” and threshold = 0.5."


def test_a_long_input_that_did_not_change_is_not_called_other_data():
    a, b = (metrics.thresholds([0, 1] * 1500, range(3000), at=at) for at in (5, 9))
    assert what_a_has(a, b, []) == ", which has threshold = 5."


def test_a_lower_error_rate_is_preferred():
    a, b = metrics.wer("a b c", "a b c"), metrics.wer("a x c", "a b c")
    assert {pair.verdict for pair in pairs(a, b)} == {"A"}


def test_an_undefined_score_prefers_neither():
    verdicts = {
        pair.name: pair.verdict
        for pair in pairs(metrics.counts(tp=0, fp=0, fn=5, tn=5), metrics.counts(**MEDICAL))
    }
    assert (verdicts["Precision"], verdicts["Recall"]) == ("undefined", "B")


def test_two_variants_are_not_ranked_against_each_other():
    a, b = (metrics.rouge("a b c", "a b d", variant=n) for n in (1, 2))
    assert {pair.verdict for pair in pairs(a, b)} == {"unranked"}


def test_two_models_of_the_same_cases_are_paired():
    actual = list("aabbc")
    a, b = metrics.classes(actual, list("aabcb")), metrics.classes(actual, list("azzbz"))
    assert paired_counts(a, b) == {"both": 1, "only_a": 2, "only_b": 1, "neither": 1}
    assert paired_counts(a, metrics.classes(list("abbbc"), list("aabcc"))) is None
    a, b = (metrics.thresholds([1, 0, 1], [0.9, 0.6, 0.4], at=at) for at in (0.7, 0.3))
    assert paired_counts(a, b) == {"both": 1, "only_a": 1, "only_b": 1, "neither": 0}
    assert record_of(a).exploration.verdicts(a).is_correct.tolist() == [True, True, False]


def test_an_edit_that_leaves_the_leading_result_names_one_that_moved():
    before, after = metrics.interval(correct=50, n=100), metrics.interval(correct=200, n=400)
    said = what_changed(after.outline, _earlier(after, before))
    # A hundred fair coins have a standard error of about 0.05, and four hundred of half that.
    assert re.search(r"not change Score.*Standard error fell from 0\.050\d to 0\.0250", said)


def test_an_edit_moves_only_the_terms_that_depend_on_it():
    before, after = metrics.counts(**MEDICAL), metrics.counts(**MEDICAL | {"fp": 15})
    earlier = _earlier(after, before)
    moved = {term.symbol.base for term in moved_terms(earlier)}
    assert moved == {"FP", "Precision", "F1", "Accuracy", "Baseline"}
    changes = {tile.title: change_of(tile, earlier) for tile in after.outline.tiles}
    assert changes["Precision"].split() == ["was", "0.8889", "▼", "0.1616"]
    assert changes["Recall"] == "same value"
    said = what_changed(after.outline, earlier)
    assert "F1 fell from 0.8421 to 0.7619" in said
    assert "“Precision” fell from 0.8889 to 0.7273" in said
    assert "“FP” rose from 5 to 15" in said
    assert "Recall" not in said


def test_a_score_that_was_undefined_has_no_numeric_change():
    before, after = (metrics.counts(tp=tp, fp=0, fn=5, tn=5) for tp in (0, 1))
    earlier = _earlier(after, before)
    assert change_of(after.outline.tiles[1], earlier) == "was undefined"
