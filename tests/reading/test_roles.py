"""What a table says about its columns beats their order, and other metrics' data is refused."""

import random

import pandas as pd
import pytest

import metrics
from metrics import InputError
from metrics.reading.segments import read_segments
from metrics.reading.tables import read_table
from tests.reading.reading import labels_in, scores_in

ACTUAL, PREDICTED = list("aabbcca"), list("abbbcaa")
YES, SCORES = ["1", "0", "1", "0"], [0.9, 0.6, 0.4, 0.1]


def table(header, *columns):
    rows = ["\t".join(map(str, row)) for row in zip(*columns, strict=True)]
    return read_table("\n".join([header.replace(",", "\t"), *rows]).strip("\n"))


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("label", "predict"),
        ("real_class", "predict_class"),
        ("real_class", "label"),
        ("true", "pred"),
        ("Human label", "Model output"),
        ("GT", "guess"),
        ("species", "bert_pred"),
        ("trueCategory", "species"),
        ("Correct answer", "System answer"),
    ],
)
def test_names_decide_in_either_order(actual, predicted):
    forwards = table(f"{actual},{predicted}", ACTUAL, PREDICTED)
    backwards = table(f"{predicted},{actual}", PREDICTED, ACTUAL)
    for sheet in forwards, backwards:
        assert labels_in(sheet)[:2] == (ACTUAL, PREDICTED)


@pytest.mark.parametrize("name", ["is_correct", "model", "model_name", "prediction_time"])
def test_a_side_word_in_another_column_takes_no_role(name):
    sheet = table(f"{name},predict,label", "xyxyxyx", PREDICTED, ACTUAL)
    assert labels_in(sheet, subset="all")[:2] == (ACTUAL, PREDICTED)


@pytest.mark.parametrize("header", ["pred_a,pred_b", "y_true,actual", "prediction,predicted"])
def test_two_columns_of_one_side_are_a_question(header):
    with pytest.raises(InputError, match="Which column holds"):
        labels_in(table(header, ACTUAL, PREDICTED))


NAMESAKES = ["{0},{0}", "{0},{0}.1", "{0}_x,{0}_y"]


@pytest.mark.parametrize("pair", NAMESAKES)
def test_two_columns_of_one_name_are_a_question_unless_they_agree(pair):
    def labels(second, **answer):
        sheet = table(f"y_true,{pair.format('pred')}", ACTUAL, PREDICTED, second)
        return labels_in(sheet, **answer).predicted

    with pytest.raises(metrics.Question, match="predicted labels") as asked:
        labels(ACTUAL)
    offered = [labels(ACTUAL, **option.answer) for option in asked.value.options]
    assert sorted(offered) == sorted([ACTUAL, PREDICTED])
    assert labels(PREDICTED) == PREDICTED


@pytest.mark.parametrize("header", ["score,score", "score,score.1", "score,prob"])
def test_two_columns_of_scores_are_a_question_if_they_rank_differently(header):
    with pytest.raises(metrics.Question, match=r"column.* score="):
        scores_in(table(f"y_true,{header}", YES, SCORES, SCORES[::-1]))


def test_logits_beside_their_probabilities_are_no_question():
    assert scores_in(table("y_true,logit,prob", YES, [2.2, 0.4, -0.4, -2.2], SCORES))[1] == SCORES


@pytest.mark.parametrize(
    "names",
    [
        ["output", "correct", "correct"],
        ["output", "correct", "correct.1"],
        ["output", "verdict", "is_correct"],
        ["output", "target", "target"],
    ],
)
def test_a_run_with_rival_columns_is_a_question(names):
    frame = pd.DataFrame([["Paris", 1, 0], ["Rome", 1, 1]], columns=names)
    for source in frame, frame.to_csv(index=False).encode():
        with pytest.raises(metrics.Question, match=r"column.* (verdict|target)="):
            metrics.benchmark(source)


@pytest.mark.parametrize("pair", NAMESAKES[:2])
def test_two_columns_of_references_are_two_references(pair):
    sheet = table(f"candidate,{pair.format('reference')}", ["a b"], ["c d"], ["e f"])
    assert read_segments(sheet).references == [["c d", "e f"]]


def test_a_choice_overrules_the_names():
    sheet = table("y_true,y_pred", ACTUAL, PREDICTED)
    assert labels_in(sheet, actual="y_pred")[:2] == (PREDICTED, ACTUAL)


@pytest.mark.parametrize("header", ["confidence,is_fraud", "risk,outcome", "y_pred,y_true", ""])
def test_scores_may_come_first(header):
    assert scores_in(table(header, SCORES, YES))[:2] == (YES, SCORES)


def test_a_prediction_is_never_taken_for_the_actual_label():
    with pytest.raises(InputError, match=r"Which column.*actual"):
        scores_in(table("pred_label,score", YES, SCORES))


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        (["human", "machine", "machine"], ["machine", "machine", "machine"]),
        (["real", "fake", "real"], ["real", "fake", "real"]),
        (["True", "False", "False"], ["False", "False", "False"]),
    ],
)
def test_labels_that_are_side_words_are_no_header(actual, predicted):
    assert labels_in(table("", actual, predicted))[:2] == (actual, predicted)
    assert scores_in(table("", actual, SCORES[:3])).actual == actual


@pytest.mark.parametrize("name", ["index", "Unnamed: 0", "", "id", "level_0", "PassengerId"])
@pytest.mark.parametrize("numbers", [range(7), [41, 0, 2, 17, 1, 9, 30]])
def test_an_index_is_no_label_and_no_score(name, numbers):
    guesses = [0, 1, 2, 1, 0, 0, 1]
    for read in labels_in, scores_in:
        with pytest.raises(InputError, match="is an index"):
            read(table(f"{name},label", numbers, guesses))
    sheet = table(f"{name},x,z", numbers, ACTUAL, PREDICTED)
    assert labels_in(sheet, actual="x")[:2] == (ACTUAL, PREDICTED)


NOT_CLASSES = {
    "multi-label": [
        (["['a', 'b']", "['a']", "['b']"], ["['a']", "['a']", "['a', 'b']"]),
        (["['a' 'b']", "['a']", "['b']"], ["['a']", "['a']", "['b']"]),
        (["{'a', 'b'}", "{'a'}", "{'b'}"], ["{'a'}", "{'a'}", "{'b'}"]),
        (["[3, 7]", "[3]", "[7]"], ["[3]", "[3]", "[7]"]),
        (["a|b", "a", "b"], ["a", "a", "b"]),
        (["a; b", "b; a", "c"], ["a; b", "a; b", "c"]),
        (["a, b", "a", "b"], ["a", "a", "b"]),
        (["haze rain", "haze", "rain", "rain sun"], ["haze", "haze", "sun", "rain sun"]),
        (["[1, 0, 1]", "[0, 1, 0]"], ["[1, 0, 0]", "[0, 1, 0]"]),
        (["[1 0 1]", "[0 1 0]"], ["[1 0 1]", "[0 1 0]"]),
    ],
    "one-hot": [
        (["[1, 0, 0]", "[0, 1, 0]"], ["[0, 1, 0]", "[0, 1, 0]"]),
    ],
    "score for each class": [(["[1. 0.]", "[0. 1.]"], ["[0.7 0.3]", "[0.2 0.8]"])],
    "CoNLL": [
        (["B-PER", "I-PER", "O"], ["B-PER", "O", "O"]),
        (["O B-LOC O", "B-PER I-PER"], ["O O O", "B-PER I-PER"]),
        (["B", "I", "O"], ["B", "O", "O"]),
    ],
    "regression": [
        ([3, -0.5, 2, 7], [2.5, 0.1, 2.2, 7.8]),
        ([23, 41, 35, 62, 18, 50, 29, 71], [25, 41, 33, 58, 21, 49, 31, 66]),
        ([n / 10 for n in range(300)], [(n + n % 7 - 3) / 10 for n in range(300)]),
    ],
    "Scores belong": [([1, 0, 1, 0], [1.0, 0.0, 0.8, 0.3])],
}


@pytest.mark.parametrize(
    ("kind", "columns"), [(kind, x) for kind, forms in NOT_CLASSES.items() for x in forms]
)
def test_what_is_not_single_labels_is_named_unless_that_is_overruled(kind, columns):
    sheet = table("y_true,y_pred", *columns)
    with pytest.raises(InputError, match=kind):
        labels_in(sheet)
    assert len(labels_in(sheet, as_classes=True).actual) == len(columns[0])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("cat,dog,owl\n1,0,0\n0,1,0\n0,0,1", "one-hot"),
        ("a,b\nTrue,False\nFalse,True\nTrue,False\nTrue,False", "one-hot"),
        ("true_a,true_b,pred_a,pred_b\n1,0,1,0\n0,1,1,0\n0,1,0,1", "one-hot"),
        ("true_a,true_b,pred_a,pred_b\n1,1,1,0\n0,1,1,0\n0,0,0,1", "multi-label"),
        ("true_a,true_b\n1,0\n0,1", "one-hot"),
        (",0\n0,1\n1,0\n2,1\n3,1", "is an index"),
        ("Rome B-LOC B-LOC\n, O O\nItaly B-LOC O\n\nYes O O", "CoNLL"),
        ("0,0\n1,0\n2,2\n3,1\n4,0\n5,0\n6,1", "an index"),
    ],
)
def test_a_table_of_another_kind_is_named(text, kind):
    with pytest.raises(InputError, match=kind):
        labels_in(read_table(text))


@pytest.mark.parametrize(
    "classes",
    [
        ["very positive", "positive", "negative", "very negative"],
        ["Other", "Other, specify", "Washington, DC"],
        ["(none)", "[MASK]", "word"],
        ["A+", "B-", "O", "B+"],
        ["C", "C++", "Go"],
        [n / 2 for n in range(1, 11)],
        list(range(1, 11)),
        list(range(100)),
        ["['a']", "['b']"],
    ],
)
@pytest.mark.parametrize("accuracy", [0.2, 0.9])
def test_real_classes_are_not_refused(classes, accuracy):
    rng = random.Random(1)
    actual = rng.choices(classes, k=300)
    predicted = [x if rng.random() < accuracy else rng.choice(classes) for x in actual]
    read = labels_in(table("y_true,y_pred", actual, predicted))
    assert len(set(read.actual)) == len(set(actual))


@pytest.mark.parametrize(
    ("actual", "predicted", "same"),
    [
        (["3", "3,000", "30"], ["3,000", "3,000", "30"], [False, True, True]),
        (["3", "3.000", "30"], ["3.000", "3.000", "30"], [False, True, True]),
        (["3,000", "30"], ["3", "30"], [False, True]),
        (["3,000", "30"], ["3000", "30"], [True, True]),
        (["1", "0"], ["1.000", "0.000"], [True, True]),
        (["1", "0"], ["1,000", "0,000"], [True, True]),
    ],
)
def test_three_is_not_three_thousand(actual, predicted, same):
    read = labels_in(table("actual,predicted", actual, predicted))
    assert [a == p for a, p in zip(read.actual, read.predicted, strict=True)] == same


@pytest.mark.parametrize(
    ("yes", "no"), [("ER+", "ER-"), ("ER+", "ER−"), ("+", "-"), ("fraud", "non-fraud")]
)
def test_the_negated_label_is_the_negative_one(yes, no):
    assert metrics.thresholds([yes, no, yes], [0.9, 0.2, 0.7])["roc_auc"].value == 1


@pytest.mark.parametrize("header", ["actual,predicted,score", "true_label,label,score"])
@pytest.mark.parametrize("sure", [[0.9, 0.6, 0.7, 0.95], [90, 60, 70, 95]])
def test_the_confidence_of_the_predicted_class_is_refused(header, sure):
    with pytest.raises(InputError, match=r"“score”.*confidence.*“(predicted|label)”"):
        scores_in(table(header, YES, [1, 1, 0, 0], sure))


@pytest.mark.parametrize("scores", [SCORES, [0.95, 0.9, 0.7, 0.6]])
def test_scores_beside_the_predictions_that_they_made_are_read(scores):
    assert scores_in(table("actual,predicted,score", YES, [1, 1, 0, 0], scores)).scores == scores


@pytest.mark.parametrize(
    ("actual", "kind"), [([1.5, 2.25, 0.1, 7], "regression"), (["[1, 0]", "[0, 1]"] * 2, "one-hot")]
)
def test_scores_need_classes_beside_them(actual, kind):
    with pytest.raises(InputError, match=kind):
        scores_in(table("y_true,score", actual, SCORES))
