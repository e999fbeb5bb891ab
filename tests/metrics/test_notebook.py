"""How results behave in a notebook: as numbers, as tables and charts, and as plain markup."""

import math
import re
from fractions import Fraction
from html import unescape

import altair as alt
import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score

import metrics
from metrics import InputError, Question, practice
from metrics.cli import main
from metrics.render import IMAGE_FORMATS
from metrics.render.figures import figure_of, figures_of
from metrics.render.formulas import chain
from metrics.render.notation import HTML
from tests.contract.examples import WITHOUT_MODEL, each_of, with_hostile_text
from tests.contract.explanations import ORDINARY
from tests.contract.test_render import evaluate

E = metrics.counts(tp=40, fp=5, fn=10, tn=45)
UNDEFINED = metrics.counts(tp=0, fp=0, fn=1, tn=1)["precision"]


def test_counts_takes_labels_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    actual, predicted = rng.integers(0, 2, (2, 200))
    e = metrics.counts(actual, predicted)
    cells = [e.inputs[cell] for cell in ("tn", "fp", "fn", "tp")]
    assert cells == confusion_matrix(actual, predicted).ravel().tolist()
    f1 = metrics.counts(actual, predicted, positive=0)["f1"]
    assert f1 == pytest.approx(f1_score(actual, predicted, pos_label=0))


def test_counts_asks_or_refuses_where_the_positive_class_is_unclear():
    with pytest.raises(Question, match="positive='cat'"):
        metrics.counts(["cat", "dog"], ["cat", "cat"])
    with pytest.raises(Question, match=r"3 different labels.*use classes"):
        metrics.counts([0, 1, 2], [0, 1, 1])
    assert metrics.counts([0, 1, 2], [0, 1, 1], positive=1)["precision"] == 0.5
    with pytest.raises(InputError, match="no count for fn and tn"):
        metrics.counts(tp=1, fp=2)


def test_a_result_rounds_formats_and_compares_like_a_number():
    f1, accuracy = E["f1"], E["accuracy"]
    assert (round(f1, 3), round(f1), f"{f1:.3f}", f"{100 * f1:.1f}") == (0.842, 1, "0.842", "84.2")
    assert accuracy == 0.85 and accuracy == Fraction(17, 20) and accuracy >= 0.85 > f1
    assert f1 == 16 / 19 and f1 != 0.84 and f1 != "f1" and max(f1, accuracy) is accuracy
    assert f1 == metrics.counts(tp=8, fp=1, fn=2, tn=0)["f1"]
    assert abs(f1 - 1) == Fraction(3, 19)
    assert repr(f1) == "<F1: 16/19 ≈ 0.8421052631578947>"


def test_an_undefined_result_is_never_taken_for_a_number():
    assert UNDEFINED != 0 and f"{UNDEFINED:.3f}" == "undefined"
    for use in round, lambda x: x < 0.5, lambda x: E["f1"] > x:
        with pytest.raises(ValueError, match="no case was predicted positive"):
            use(UNDEFINED)


def test_the_frame_has_a_row_for_each_result():
    frame = metrics.counts(tp=0, fp=0, fn=1, tn=3).to_frame()
    assert frame.loc["accuracy"].tolist() == ["Accuracy", 0.75, "3/4", ""]
    assert math.isnan(frame.loc["precision", "value"]) and frame.loc["precision", "reason"]


def test_a_diagnosis_and_an_exercise_display_briefly():
    found = metrics.why("0.8444", E)
    assert len(repr(found)) < 150 and found.causes[0].sentence in str(found)
    assert found.causes[0].sentence in unescape(found._repr_html_())
    task = practice.exercise("counts", 2)
    answer = f"{task.explanation[task.result]:.2f}"
    for shown in repr(task), str(task), unescape(task._repr_html_()).partition("</style>")[2]:
        assert task.question in shown and answer not in shown


@pytest.mark.parametrize("e", ORDINARY, ids=lambda e: e.metric)
def test_a_formula_is_true_without_its_styles(e):
    for step in (step for stage in e.stages for step in stage.formulas if step.defined):
        links = [x.replace("<sup>", "^(").replace("</sup>", ")") for x in chain(step, HTML)[1:]]
        values = [evaluate(re.sub("<.*?>", "", link)[2:]) for link in links]
        known = [value for value in values if value is not None]
        assert known == [pytest.approx(float(step), rel=6e-3, abs=0)] * max(len(known), 1), links


@each_of(WITHOUT_MODEL)
def test_every_metric_gives_a_chart_and_images_in_which_text_stays_text(metric):
    e = with_hostile_text(metric)
    assert isinstance(e.chart(), alt.TopLevelMixin)
    for figure in figures_of(e):
        svg = IMAGE_FORMATS["svg"].render(figure).decode()
        assert svg.startswith("<svg") and "<text" in svg
        assert not re.search("<img|<image|currentColor|NaN", svg)


def test_an_image_of_an_alignment_or_of_n_grams_holds_the_words():
    svg = IMAGE_FORMATS["svg"].render(figure_of(metrics.wer("burn it", "turn it off"))).decode()
    assert {"burn", "turn", "off", "substituted", "deleted"} <= set(re.findall(">([^<]+)</t", svg))
    bigrams = figure_of(metrics.bleu("a cat sat", "a cat lay"), "bigram highlighted")
    assert ">a cat<" in IMAGE_FORMATS["svg"].render(bigrams).decode()


def test_the_command_writes_any_figure(capsysbinary):
    command = ["thresholds", "assets/samples/scores.csv", "--format"]
    assert main([*command, "png"]) == 0
    assert capsysbinary.readouterr().out.startswith(b"\x89PNG")
    assert main([*command, "svg", "--figure", "ROC"]) == 0
    assert b"False positive rate" in capsysbinary.readouterr().out
    assert main([*command, "svg", "--figure", "99"]) == 2
    assert b"The figures are 1: " in capsysbinary.readouterr().err
