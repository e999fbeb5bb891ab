import random

import pytest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score

from metrics import classes, counts, why


def labellers(rng, kinds):
    first = rng.choices(range(kinds), k=rng.randint(30, 80))
    return first, [x if rng.random() < 0.6 else rng.randrange(kinds) for x in first]


def test_kappa_equals_scikit_learn():
    rng = random.Random(1)
    for _ in range(50):
        sides = labellers(rng, rng.randint(2, 7))
        assert float(classes(*sides)["kappa"]) == pytest.approx(cohen_kappa_score(*sides))


def test_four_counts_equal_scikit_learn():
    rng, sides = random.Random(2), ([1, 1, 0, 0], [1, 0, 1, 0])
    for _ in range(50):
        tp, fn, fp, tn = cases = [rng.randint(1, 99) for _ in range(4)]
        e = counts(tp=tp, fn=fn, fp=fp, tn=tn)
        assert [float(e[key]) for key in ("kappa", "npv", "fpr")] == pytest.approx(
            [
                cohen_kappa_score(*sides, sample_weight=cases),
                precision_score(*sides, pos_label=0, sample_weight=cases),
                1 - recall_score(*sides, pos_label=0, sample_weight=cases),
            ]
        )


def test_the_textbook_value_and_its_pooled_variant():
    e = counts(tp=300, fn=20, fp=10, tn=70)
    assert float(e["kappa"]) == pytest.approx(0.776119, abs=5e-7)
    assert "Scott’s π" in why("0.775910", e, result="kappa").causes[0].ways[0]


@pytest.mark.parametrize("weights", ["linear", "quadratic"])
def test_why_knows_weighted_kappa(weights):
    sides = [1, 2, 10, 10, 1, 2], [2, 2, 10, 2, 1, 10]
    theirs = cohen_kappa_score(*sides, weights=weights)
    assert weights in why(theirs, classes(*sides), result="kappa").causes[0].ways[0]


def test_one_label_alone_leaves_kappa_undefined():
    assert "the same label" in classes(["ok"] * 3, ["ok"] * 3)["kappa"].value.reason
    e = counts(tp=5, fn=0, fp=0, tn=0)
    assert not any(e[key].defined for key in ("kappa", "npv", "fpr"))


def test_none_of_them_is_on_the_main_line():
    for e in counts(tp=4, fn=1, fp=2, tn=9), classes(["a", "b", "a"], ["a", "b", "b"]):
        assert not {"kappa", "npv", "fpr"} & {stage.key for stage in e.outline.stages}
