import re
from fractions import Fraction
from itertools import combinations

import pytest

import metrics


@pytest.mark.parametrize(
    ("prediction", "answers", "exact", "f1"),
    [
        ("The Eiffel Tower!", ["eiffel tower"], 1, 1),
        ("in the old town of Bruges", ["Bruges", "the town of Bruges"], 0, Fraction(6, 8)),
        ("new new york", ["New York"], 0, Fraction(4, 5)),
        ("well-known", ["well known"], 0, 0),
        ("", ["the"], 1, 1),
        ("Paris", [""], 0, 0),
    ],
)
def test_exact_match_and_token_f1(prediction, answers, exact, f1):
    e = metrics.exact_match(prediction, answers)
    assert (e["exact_match"].value, e["f1"].value) == (exact, f1)


@pytest.mark.parametrize(("c", "k"), [(0, 3), (2, 1), (2, 5), (6, 3), (7, 7)])
def test_pass_at_k_is_the_share_of_draws_with_a_pass(c, k):
    draws = list(combinations(range(7), k))
    assert metrics.pass_at_k(n=7, c=c, k=k)["pass_at_k"].value == Fraction(
        sum(min(d) < c for d in draws), len(draws)
    )


def test_the_average_scales_ocrbench_and_a_gap_leaves_it_empty():
    models = {
        "A": [80, 60, 50, 50, 50, 900, 50, 50, 70],
        "B": [80, 60, 50, None, 50, 900, 50, 50, 70],
    }
    e = metrics.leaderboard_average(models)
    assert e["average_1"].value == 60
    assert re.search(r"\bno\b.*MMMU", e["average_2"].value.reason)
    assert (
        metrics.leaderboard_average(models, benchmarks=["MMBench", "OCRBench"])["average_2"].value
        == 80
    )


def test_the_winner_gets_the_first_tile_from_any_row():
    scores = {"A": 10, "B": 40, "C": None, "D": 30, "E": 90}
    e = metrics.leaderboard_average(
        {name: [x] * 9 for name, x in scores.items()}, ocrbench_scale=100
    )
    assert e.headline == ["average_5", "average_2", "average_4", "average_1"]
    assert [tile.title for tile in e.outline.tiles] == [f"{x}’s average" for x in "EBDA"]
    [chart] = e.outline.picture
    drawn = [(x["model"], x["score"]) for x in chart.datasets["scores"] if x["name"] == "MMStar"]
    assert drawn == [("A", 10), ("B", 40), ("C", None), ("D", 30), ("E", 90)]
    assert [
        (x["model"], x["score"]) for x in chart.datasets["scores"] if x["name"] == "Average"
    ] == drawn


def test_the_curve_is_pass_at_k_at_every_k():
    chart, _ = metrics.pass_at_k(n=4, c=1, k=2).outline.picture
    drawn = [row["probability"] for row in chart.datasets["curve"]]
    assert drawn == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize(("c", "k", "cause"), [(11, 1, "c is 11"), (2, 12, "k is 12")])
def test_pass_at_k_names_n_as_the_limit(c, k, cause):
    with pytest.raises(metrics.InputError, match=rf"{cause}\b.*\bn\b.*\b10\b"):
        metrics.pass_at_k(n=10, c=c, k=k)


def test_a_model_without_a_name_is_named_after_its_place():
    low, high = ([score] * 5 + [10 * score] + [score] * 3 for score in (50, 60))
    assert "Model 2" in metrics.leaderboard_average({"Owl": low, " ": high}).summary
    with pytest.raises(metrics.InputError, match="same name"):
        metrics.leaderboard_average({"Model 2": low, "": high})
