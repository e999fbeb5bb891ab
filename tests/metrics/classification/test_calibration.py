"""Log loss, the Brier score and ECE, against recorded values and live scikit-learn."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sklearn
from sklearn.calibration import calibration_curve

from metrics import InputError, Question, calibration, explain, thresholds, why
from metrics.classification.calibration.record import CALIBRATION
from metrics.cli import main
from metrics.practice import exercise, mark
from tests.support import recorded

CASES = {case["id"].removeprefix("calibration-"): case for case in recorded("calibration")}
ROWS = [[0.7, 0.2, 0.1], [0.1, 0.85, 0.05], [0.3, 0.25, 0.45]]
ROWS_LOSS = -math.log(0.7 * 0.85 * 0.45) / 3
RNG = np.random.default_rng(5)
P = RNG.beta(0.7, 0.9, 300)
Y = (RNG.random(300) < 0.2 + 0.6 * P).astype(int)


def of_case(name, **settings):
    inputs = CASES[name]["inputs"]
    probabilities = inputs.get("probabilities") or inputs["probability_of_positive"]
    return calibration(inputs["labels"], probabilities, **settings)


def outputs(name, library):
    """Each recorded result of a library, with its number of bins."""
    for result in CASES[name]["results"]:
        if result["library"].startswith(library):
            yield (
                result["settings"].get("n_bins", result["settings"].get("bins")),
                result["outputs"],
            )


def causes(number, e, result=None):
    return " ".join(x.sentence for x in why(f"{number:.7f}", e, result=result).causes)


@pytest.mark.parametrize("name", ["plain", "edges", "certain", "base-rate", "top-or-positive"])
def test_scikit_learns_recorded_values(name):
    for bins, theirs in outputs(name, "scikit-learn"):
        e, curve = of_case(name, bins=bins), theirs["curve_uniform"]
        assert float(e["brier"]) == pytest.approx(theirs["brier"])
        loss = math.inf if name == "certain" else theirs["log_loss"]
        assert float(e["log_loss"]) == pytest.approx(loss)
        assert [x.share for x in e.detail.bins] == pytest.approx(curve["share_positive"])
        assert [x.mean for x in e.detail.bins] == pytest.approx(curve["mean_probability"])


def test_three_classes_and_a_useless_model():
    e = of_case("three-classes", bins=5)
    expected = [0.517511781764, 0.294633333333, 0.27]
    assert [float(e[key]) for key in e.headline] == pytest.approx(expected)
    assert float(e["perplexity"]) == pytest.approx(math.exp(expected[0]))
    assert "scale_by_half" in causes(0.147316666667, e, "brier")
    assert of_case("base-rate", bins=5)["ece"].value == 0


@pytest.mark.parametrize(
    ("name", "library", "key", "says"),
    [
        ("edges", "netcal", "ece", "upper bin"),
        ("edges", "netcal", "ece_equal_mass", "equal numbers"),
        ("edges", "torchmetrics", "l1_float32", "upper bin"),
        ("certain", "torchmetrics", "l1", "bin of its own"),
        ("plain", "torchmetrics", "l2", "root mean square"),
        ("plain", "netcal", "mce", "largest gap"),
        ("plain", "netcal", "ace", "without weights"),
        ("top-or-positive", "torchmetrics", "l1_top_label", "likelier class"),
    ],
)
def test_why_knows_other_libraries_bins(name, library, key, says):
    bins, theirs = next(x for x in outputs(name, library) if x[0] > 1)
    diagnosis = why(f"{theirs[key]:.5f}", of_case(name, bins=bins), result="ece")
    assert says in " ".join(x.sentence for x in diagnosis.causes)


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("sklearn_float64", "2.2e-16"),
        ("sklearn_float32", "32-bit"),
        ("torch_binary_cross_entropy", "PyTorch"),
    ],
)
def test_a_certain_mistake_is_infinite_and_why_knows_the_clipping(key, says):
    [(_, theirs)] = outputs("clipping", "scikit-learn")
    e = of_case("clipping")
    assert e["log_loss"].value == math.inf
    assert says in causes(theirs[key], e)


@pytest.mark.parametrize(
    ("number", "says"),
    [
        (sklearn.log_loss(Y, P) / math.log(2), "base 2"),
        (sklearn.log_loss(Y, P) / math.log(10), "base 10"),
        (sklearn.log_loss(Y, P, normalize=False), "The sum"),
        (-sklearn.log_loss(Y, P), "minus sign"),
        (sklearn.log_loss(Y, 1 - P), "other class"),
        (sklearn.log_loss(Y, 1 / (1 + np.exp(-P))), "as logits"),
        (sklearn.log_loss(Y, P.round()), "Hard labels"),
        (-np.log(P).mean(), "whatever its actual class"),
        (-(Y * np.log(P)).mean(), "negative cases are left out"),
        (sklearn.brier_score_loss(Y, P, scale_by_half=False), "both classes"),
        (sklearn.root_mean_squared_error(Y, P), "square root"),
        (sklearn.mean_absolute_error(Y, P), "not squared"),
    ],
)
def test_why_finds_a_planted_mistake(number, says):
    assert says in causes(number, calibration(Y, P))


@pytest.mark.parametrize("score", [sklearn.log_loss, sklearn.brier_score_loss])
def test_why_on_thresholds_points_here(score):
    assert "Calibration page" in causes(score(Y, P), thresholds(Y, P))


@pytest.mark.parametrize("width", [1, 2, 4])
@pytest.mark.parametrize("size", [9, 500])
def test_random_input_against_scikit_learn(width, size):
    rng = np.random.default_rng(width * size)
    actual = rng.permutation(np.arange(size) % max(2, width))
    p = rng.integers(1, 100, size) / 100 if width == 1 else rng.dirichlet(np.ones(width), size)
    stated, came_true = p.reshape(size, -1)[:, -1], actual
    if width > 2:
        stated, came_true = p.max(axis=1), p.argmax(axis=1) == actual
    for bins in 1, 7, 10, 35, 100:
        e = calibration(actual, p, bins=bins)
        share, mean = calibration_curve(came_true, stated, n_bins=bins)
        sizes = np.bincount(np.digitize(stated, np.linspace(0, 1, bins + 1)[1:-1], right=True))
        ece = np.average(abs(share - mean), weights=sizes[sizes > 0])
        expected = [sklearn.log_loss(actual, p), sklearn.brier_score_loss(actual, p), ece]
        assert [float(e[key]) for key in e.headline] == pytest.approx(expected)


def test_a_temperature_divides_the_logits():
    logits = RNG.normal(size=(300, 2))
    halved = np.exp(logits / 2) / np.exp(logits / 2).sum(axis=1, keepdims=True)
    rows = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    for p in rows, rows[:, 1]:
        loss = calibration(Y, p, temperature=2)["log_loss"]
        assert float(loss) == pytest.approx(sklearn.log_loss(Y, halved))


@pytest.mark.parametrize(
    "files",
    [
        ["label,p_c,p_a,p_b\na,.1,.7,.2\nb,.05,.1,.85\nc,.45,.3,.25"],
        ["id,age,c,a,b,y_true\n1,.5,.1,.7,.2,a\n2,.7,.05,.1,.85,b\n3,.2,.45,.3,.25,c"],
        ["0,.7,.2,.1\n1,.1,.85,.05\n2,.3,.25,.45"],
        ["label;p_0;p_1;p_2\na;0,7;0,2;0,1\nb;0,1;0,85;0,05\nc;0,3;0,25;0,45"],
        ["label,probs\n1,[0.7 0.2 0.1]\n2,[0.1 0.85 0.05]\n3,[0.3 0.25 0.45]"],
        ["\n".join(json.dumps({"label": y, "probs": row}) for y, row in enumerate(ROWS))],
        ["id,label\nx,a\ny,b\nz,c", "id,c,b,a\nz,.45,.25,.3\nx,.1,.2,.7\ny,.05,.85,.1"],
    ],
)
def test_rows_of_probabilities_in_files(files, tmp_path, capsys):
    paths = [tmp_path / f"{n}.csv" for n in range(len(files))]
    for path, text in zip(paths, files, strict=True):
        path.write_text(text, encoding="utf-8")
    assert main(["calibration", *map(str, paths), "--format=json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert results["log_loss"]["value"] == pytest.approx(ROWS_LOSS)


def test_columns_are_matched_to_classes():
    frame = pd.DataFrame(ROWS, columns=["z", "y", "x"])
    for e in calibration(list("zyx"), frame), calibration(list("zyx"), ROWS, labels=list("zyx")):
        assert float(e["log_loss"]) == pytest.approx(ROWS_LOSS)
        assert "p_z%2Cp_y%2Cp_x" in e.link()
    with pytest.raises(Question) as asked:
        calibration([1, 2, 1], ROWS)
    losses = [calibration([1, 2, 1], ROWS, **x.answer)["log_loss"] for x in asked.value.options]
    expected = [-math.log(0.2 * 0.05 * 0.25) / 3, -math.log(0.7 * 0.85 * 0.3) / 3]
    assert list(map(float, losses)) == pytest.approx(expected)
    with pytest.raises(InputError, match="Row 3: “oops”"):
        CALIBRATION.read_and_score({"file": b"label,p_a,p_b\na,.9,.1\nb,oops,.8"}, {})
    with pytest.raises(InputError, match="“1” has no probability"):
        CALIBRATION.read_and_score({"file": b"label,p_spam,p_ham\n1,.9,.1\n0,.2,.8"}, {})


@pytest.mark.parametrize(
    ("actual", "probabilities", "settings", "says"),
    [
        ([0, 1, 1], [0.2, 0.7, 1.2], {}, "Row 3: 1.2 .*logits, apply a sigmoid"),
        ([0, 1], [[2.0, -1.0], [0.1, 0.3]], {}, "logits, apply a softmax"),
        ([0, 1], [[0.5, 0.5], [0.1, 0.3]], {}, "row 2 sum to 0.4.*logits"),
        ([0, 1], [[0.5, 0.5], [0.1, 0.3, 0.6]], {}, "Row 2 has 3"),
        ([0, 1], np.array([[0.5, 0.5], [np.nan, 0.3]]), {}, "Row 2: .*missing"),
        ([0, 1], [0.5, None], {}, "Row 2"),
        (list("aab"), ROWS, {}, "3 probabilities.*2 classes"),
        ([0, 1], [0.2, 0.7], {"bins": 101}, "limit of 100"),
        ([0, 1], [0.2, 0.7], {"temperature": 0}, "below 0.1"),
        ([], [], {}, "no labels"),
    ],
)
def test_bad_input_is_refused_with_its_cause(actual, probabilities, settings, says):
    with pytest.raises(InputError, match=says):
        calibration(actual, probabilities, **settings)


def test_explain_offers_calibration_only_for_probabilities():
    assert "also fits calibration" in explain(Y, P).notes[0]
    assert "calibration" not in explain(Y, 8 * P - 4).notes[0]


def test_the_code_prints_the_results_for_rows(run_code):
    for e in of_case("three-classes"), calibration(Y, np.column_stack([1 - P, P]), positive=0):
        [snippet] = CALIBRATION.snippets(e, None)
        assert run_code(snippet.code) == pytest.approx([float(e[key]) for key in e.headline])


def test_practice_names_a_value_put_in_the_wrong_bin():
    task = exercise("calibration", 1, level=2)
    y, p = (
        x
        for x in (
            task.explanation.detail.forecasts.came_true,
            task.explanation.inputs["probabilities"],
        )
    )
    upper = sum(abs((p - y)[side].sum()) for side in (p < 0.5, p >= 0.5)) / len(p)
    assert "edge" in str(mark(f"{upper:.4f}", task))


def test_an_infinite_penalty_is_drawn_above_every_finite_one_on_the_same_axis():
    charts = [calibration([0, 1], [p, 0.9]).outline.picture[0] for p in (0.99, 1 - 1e-9, 1)]
    usual, large, infinite = (chart.datasets["dots"][0] for chart in charts)
    assert usual["penalty"] == pytest.approx(math.log(100))
    assert usual["penalty"] < large["penalty"] < infinite["penalty"]
    assert infinite["label"].startswith("∞")
    assert charts[2].datasets["mean"][0]["penalty"] == infinite["penalty"]
    assert charts[0].datasets["curve"] == charts[2].datasets["curve"]


@pytest.mark.parametrize(("worst", "disagree"), [(0.7, False), (0.9999, True)])
def test_a_step_remarks_when_only_one_score_beats_a_blind_guess(worst, disagree):
    """At 0.9999, log loss is (9.21 + 7 × 0.105)/8 > ln 2, and Brier is (1 + 0.07)/8 < 0.25."""
    says = calibration([0, *[1] * 7], [worst, *[0.9] * 7]).stage("brier").says
    assert ("Brier score is better" in says) == disagree
