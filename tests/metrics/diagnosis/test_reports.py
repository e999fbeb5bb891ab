"""A pasted classification report, with its line breaks or as a one-line box leaves it."""

import numpy as np
import pytest
from seqeval.metrics import classification_report as entity_report
from sklearn.metrics import classification_report, confusion_matrix

import metrics

RNG = np.random.default_rng(4)
SCORES = RNG.random(90).round(3)
ACTUAL, PREDICTED = (RNG.random(90) < SCORES**2).astype(int), (SCORES >= 0.5).astype(int)
TN, FP, FN, TP = confusion_matrix(ACTUAL, PREDICTED).ravel().tolist()
BINARY = [
    metrics.counts(tp=TP, fp=FP, fn=FN, tn=TN),
    metrics.classes(ACTUAL, PREDICTED),
    metrics.thresholds(ACTUAL, SCORES),
]
each_page = pytest.mark.parametrize("e", BINARY, ids=lambda e: e.metric)


def pastes(*labels, **options):
    table = classification_report(*labels, zero_division=0, **options)
    as_dictionary = classification_report(*labels, zero_division=0, output_dict=True, **options)
    return [table, f"Report (test): {table}".replace("\n", " "), repr(table), str(as_dictionary)]


@each_page
@pytest.mark.parametrize("options", [{}, {"digits": 4, "target_names": ["not spam", "spam 2"]}])
def test_a_right_report(e, options):
    for pasted in pastes(ACTUAL, PREDICTED, **options):
        assert metrics.why(pasted, e).verdict.startswith("Your report is right"), pasted


@each_page
def test_a_report_of_one_class_for_every_case(e):
    for pasted in pastes(ACTUAL, np.argmax(SCORES[:, None], axis=1)):
        assert "argmax" in metrics.why(pasted, e).causes[0].description


@each_page
def test_a_report_with_its_arguments_swapped(e):
    for pasted in pastes(PREDICTED, ACTUAL):
        assert "swapped" in metrics.why(pasted, e).causes[0].description


def test_a_report_that_counts_an_undefined_score_as_0():
    actual, predicted = list("aaabbbcc"), list("aabbbaab")
    for pasted in pastes(actual, predicted):
        cause = metrics.why(pasted, metrics.classes(actual, predicted)).causes[0]
        assert cause.settings == {"zero_division": 0}


def test_a_report_that_leaves_a_class_out():
    actual, predicted = list("aaaaaabbbccc"), list("aaaaabbbcacc")
    for pasted in pastes(actual, predicted, labels=["b", "c"]):
        cause = metrics.why(pasted, metrics.classes(actual, predicted)).causes[0]
        assert "“a” is left out" in cause.description


@each_page
def test_a_report_of_other_data_is_said_to_have_other_sizes(e):
    diagnosis = metrics.why(classification_report(ACTUAL[:50], PREDICTED[:50]), e)
    assert (diagnosis.kind, "support" in diagnosis.notes[0]) == ("unexplained", True)


def test_a_report_of_many_classes():
    actual = np.arange(900) % 300
    predicted = np.where(np.arange(900) < 200, actual + 1, actual)
    diagnosis = metrics.why(pastes(actual, predicted)[0], metrics.classes(actual, predicted))
    assert "Macro F1" in diagnosis.verdict
    assert diagnosis.kind == "right"


def test_reports_of_entities_and_of_their_tags():
    actual = [["B-PER", "I-PER", "O", "B-LOC", "O"], ["B-ORG", "I-ORG", "I-ORG", "O", "B-LOC"]]
    predicted = [["B-PER", "O", "O", "B-LOC", "O"], ["B-ORG", "I-ORG", "I-ORG", "B-LOC", "B-LOC"]]
    e = metrics.entities(actual, predicted)
    assert metrics.why(entity_report(actual, predicted), e).kind == "right"
    by_tag = pastes(np.concatenate(actual), np.concatenate(predicted))[0]
    assert "each token is scored" in metrics.why(by_tag, e).causes[0].description


def test_a_report_of_several_labels_for_each_text():
    e = metrics.aspects([["a", "b"], ["c"], ["a"]], [["a", "c"], ["c"], ["b"]])
    pasted = pastes([[1, 1, 0], [0, 0, 1], [1, 0, 0]], [[1, 0, 1], [0, 0, 1], [0, 1, 0]])[0]
    assert metrics.why(pasted, e).causes[0].settings == {"wrong_label": "fp+fn"}
