import csv
import io
import random
import re
from fractions import Fraction as F

import pytest
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

import metrics
from metrics.classification.aspects.formula import EXAMPLE
from metrics.classification.aspects.tables import recount_table
from metrics.reading.reviews import read_reviews
from metrics.reading.tables import read_table
from metrics.render.csv import to_csv
from tests.support import ROOT, printed_by, snippet

TABLE = (ROOT / "assets/samples/reviews.csv").read_text()


def score(table=TABLE, **settings):
    return metrics.aspects(**read_reviews(read_table(table)).arguments, **settings)


def level_scores(e, level):
    return [e[f"{level}_{key}"].value for key in ("precision", "recall", "f1", "accuracy")]


@pytest.mark.parametrize(
    ("level", "rule", "expected"),
    [
        ("aspect", "fp", "9/13 9/11 3/4 11/17"),
        ("aspect", "fp+fn", "9/13 9/13 9/13 11/19"),
        ("pair", "fp", "7/13 7/9 7/11 9/17"),
        ("pair", "fp+fn", "7/13 7/13 7/13 3/7"),
    ],
)
def test_the_twelve_reviews(level, rule, expected):
    assert level_scores(score(wrong_label=rule), level) == [F(x) for x in expected.split()]


def test_the_step_says_what_recall_leaves_out():
    """Recall is 9/11 under the first rule, though a person gave 13 labels."""
    lenient, strict = (score(wrong_label=rule).outline.stages[3] for rule in ("fp", "fp+fn"))
    assert re.search("not also a false negative.*out 2 ", lenient.says)
    assert [[x.counts for x in its.steps] for its in (lenient, strict)] == [
        [(9, 13), (9, 11)],
        [(9, 13)],
    ]
    assert "leaves out" not in strict.says
    assert [x.evidence[0].rows[-1][1:] for x in (lenient, strict)] == [("13", "11"), ("13",)]


@pytest.mark.parametrize(
    ("method", "overall"),
    [("mean", "53/54"), ("best", "3595/4131"), ("min-max", "23/54"), ("none", "83/108")],
)
def test_the_overall_score(method, overall):
    assert score(method=method, **EXAMPLE)["overall"].value == F(overall)


def test_precision_and_recall_are_not_swapped():
    e = score(TABLE.replace("I paid by card,None,price:neutral\n", ""), wrong_label="fp+fn")
    assert level_scores(e, "aspect")[:2] == [F(9, 12), F(9, 13)]


def test_none_rows_move_accuracy_but_no_f1():
    e = score(TABLE + "".join(f"Text {n},,-\n" for n in range(8)))
    assert (e["aspect_accuracy"].value, e["aspect_f1"].value, e["pair_f1"].value) == (
        F(19, 25),
        F(3, 4),
        F(7, 11),
    )


def test_coverage_and_the_wilson_interval():
    e, theirs = score(), binomtest(7, 9).proportion_ci(method="wilson")
    centre, margin = float(e["wilson_centre"]), float(e["wilson_margin"])
    assert (e["sentiment_accuracy"].value, e["coverage"].value) == (F(7, 9), F(9, 13))
    assert (centre - margin, centre + margin) == pytest.approx(theirs, abs=1e-4)


def test_fp_plus_fn_is_scikit_learns_micro_average():
    rng, pairs = random.Random(5), [f"{a}:{s}" for a in "abc" for s in ("positive", "negative")]
    for _ in range(30):
        gold, said = (
            [rng.choices(pairs, k=rng.randint(0, 3)) for _ in range(20)] for _ in range(2)
        )
        e = metrics.aspects(gold, said, wrong_label="fp+fn")
        for level, length in ("aspect", 1), ("pair", 99):
            sides = [
                [{label[:length] for label in labels} for labels in side] for side in (gold, said)
            ]
            binary = MultiLabelBinarizer().fit(sides[0] + sides[1])
            theirs = precision_recall_fscore_support(*map(binary.transform, sides), average="micro")
            assert list(map(float, level_scores(e, level)[:3])) == pytest.approx(theirs[:3])


@pytest.mark.parametrize(
    "table",
    [
        "text,gold,predicted\nA,screen+ battery-,screen+\nB,-,price0",
        "A\tScreen: Positive; battery:neg\tscreen+\nB\t\tprice:neutral",
        "text,gold,predicted\nA,screen+,screen+\nB,None,price:neutral\nA,battery-,",
        "text,gold,predicted\nA,screen (positive); battery–,screen+\nB,,price0",
        "text,gold,gold sentiment,predicted,predicted sentiment\n"
        "A,screen,pos,screen,pos\nA,battery,neg,,\nB,,,price,neutral",
        "text,aspect,gold,predicted\nA,screen,positive,positive\nA,battery,negative,\nB,price,,neutral",
        '{"text": "A", "gold": ["screen+", "battery-"], "pred": ["screen+"]}\n'
        '{"text": "B", "gold": null, "pred": ["price0"]}',
    ],
)
def test_the_ways_to_write_labels(table):
    e = score(table)
    assert e.detail.judged.confusions["pair", "fp"].counts == {"tp": 1, "fn": 1, "fp": 1, "tn": 0}


def test_plain_labels_need_no_sentiment():
    e = metrics.aspects(
        [["class0"], ["class1"], []], [["class0"], [], []], aspect_references=[0.75]
    )
    assert not e["sentiment_accuracy"].defined
    assert e["overall"].value == F(2, 3) / F(3, 4)
    assert "never predicts “class1”" in e.notes[0]


def test_an_unknown_sentiment_names_its_row():
    with pytest.raises(metrics.InputError, match="Row 4: “price:great”"):
        score(TABLE.replace("price:neutral,price+", "price:great,price+"))


def test_duplicates_and_double_sentiments_are_noted_and_counted_as_sets():
    e = metrics.aspects([["a+", "a-"], ["b+", "b+"]], [["a+"], ["b+"]])
    assert (e["aspect_recall"].value, e["pair_recall"].value, e["sentiment_accuracy"].value) == (
        1,
        F(2, 3),
        F(1, 2),
    )
    assert "two sentiments" in e.notes[0]
    assert "counts once (row 2)" in e.notes[1]


def test_with_nothing_detected_the_overall_score_is_undefined():
    overall = metrics.aspects([["a+"]], [[]], **EXAMPLE)["overall"]
    assert re.search("no aspect.*correct", overall.value.reason)


def test_a_score_above_the_references_is_not_capped():
    e = metrics.aspects([["a+"]], [["a+"]], **EXAMPLE)
    assert e["overall"].value == F(1, 3) * F(4, 3) + F(2, 3) * F(5, 4)
    assert "it can exceed 1" in e.stage("overall").says
    assert not e.notes
    assert "not capped" in metrics.aspects([["a+"]], [["a+"]], **EXAMPLE, method="best").notes[0]


def test_the_summary_says_when_recall_is_not_the_textbooks():
    labels = [["a+"], ["b+"]], [["a+"], ["c+"]]
    summary = metrics.aspects(*labels).summary
    assert "Recall here is 1/1" in summary
    assert "Textbooks use 1/2, which gives an F1 of 0.5000" in summary
    assert "Textbooks" not in metrics.aspects(*labels, wrong_label="fp+fn").summary


def test_the_csv_recounts_and_keeps_formulas_as_text():
    data = to_csv(recount_table(score(TABLE.replace("Friendly staff", "=1+1")).detail.judged))
    rows = [
        row
        for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
        if row["scored on"] == "aspect and sentiment"
    ]
    columns = (
        "TP",
        "FP",
        "FN if a wrong label is only an FP",
        "FN if a wrong label is an FP and an FN",
        "TN",
    )
    assert [sum(int(row[column]) for row in rows) for column in columns] == [7, 6, 2, 6, 2]
    assert "'=1+1" in {row["review"] for row in rows}
    verdicts = {"correct", "wrong aspect", "wrong sentiment", "spurious", "missed", "correct None"}
    assert {row["verdict"] for row in rows} == verdicts


def test_the_snippet_prints_the_fp_plus_fn_scores(capsys):
    [printed] = printed_by(snippet(score(wrong_label="fp+fn")), capsys)
    assert list(map(float, printed)) == pytest.approx([9 / 13] * 3)


def test_texts_with_equal_answers_each_count_and_keep_their_rows():
    e = metrics.aspects(["a+; a+", "b-", "a+; a+", "b-"] * 2, ["a-", "", "a-", "b-"] * 2)
    # Four wrong sentiments, two misses and two right pairs.
    assert e.detail.judged.confusions["pair", "fp"].counts == {"tp": 2, "fn": 2, "fp": 4, "tn": 0}
    assert e["sentiment_accuracy"].value == F(2, 6)
    assert any(re.search("twice.*rows 1, 3, 5 and 7", note) for note in e.notes)
    assert re.search("pair[^.]*rows 1, 3, 5 and 7", e.stage("rules").says)


def test_a_wrong_sentiment_is_marked_wrong_although_its_aspect_is_correct():
    [review] = metrics.aspects([["a+", "b-"]], [["a+", "b+"]]).outline.picture
    assert [(chip.verdict, chip.sentiment) for chip in review.data.chips] == [
        ("correct", "correct"),
        ("correct", "wrong"),
    ]


def test_the_overall_score_comes_last_on_a_scale_with_the_reference_models():
    stages = score(**EXAMPLE).outline.stages
    keys = "review counts precision recall aspect sentiment_accuracy standardized overall"
    assert [stage.key for stage in stages] == keys.split()
    assert re.search("not a percentage.*0.9815.*below the mean", stages[-1].says)
    [chart] = stages[-1].evidence
    expected = [
        f1 / 0.75 / 3 + a / 0.8 * 2 / 3 for f1, a in ((0.65, 0.7), (0.75, 0.8), (0.85, 0.9))
    ]
    assert [row["score"] for row in chart.datasets["models"]] == pytest.approx(expected)
    assert chart.datasets["own"][0]["score"] == pytest.approx(53 / 54)


@pytest.mark.parametrize(
    ("settings", "is_shown"),
    [
        ({}, False),
        (EXAMPLE, False),
        ({**EXAMPLE, "weight": 0.5}, True),
        ({"method": "none"}, True),
        ({"aspect_references": [0.5], "sentiment_references": [0.5]}, True),
    ],
)
def test_the_overall_score_joins_the_results_once_it_is_set_up(settings, is_shown):
    e = score(**settings)
    assert (e["overall"] in [tile.result for tile in e.outline.tiles]) is is_shown
