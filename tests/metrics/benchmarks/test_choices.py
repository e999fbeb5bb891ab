import math
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import metrics
from tests.support import html_of, run_page

ACCURACIES = "acc", "acc_norm", "acc_bytes"


def test_verdicts_and_shown_scores_are_those_of_numpy():
    rng, drawn = random.Random(1), set()
    for _ in range(500):
        count = rng.randint(2, 6)
        options = ["".join(rng.choices("ab é猫", k=rng.randint(0, 4))) for _ in range(count)]
        logprobs = rng.choices([-0.1, -0.2, -0.3, -0.6, -48.93084716796875, -math.inf], k=count)
        gold = rng.sample(range(count), rng.randint(1, 2))
        e = metrics.multiple_choice(options, logprobs, gold=gold)
        lengths = 1, [len(x) for x in options], [len(x.encode()) for x in options]
        for key, length in zip(ACCURACIES, lengths, strict=True):
            with np.errstate(divide="ignore"):
                scores = np.array(logprobs) / np.array(length)
            assert e[key].value == (np.argmax(scores) in gold)
            assert list(map(float, e.detail.races[key].scores)) == scores.tolist()
        assert e["chance"].value == Fraction(len(gold), count)
        # Drawing is slow, so one item of each kind is drawn.
        if (kind := (count, len(gold), "" in options, -math.inf in logprobs)) not in drawn:
            drawn.add(kind)
            assert e._repr_html_()
        assert e.stages
        assert e.outline.picture


def test_a_tie_on_paper_is_decided_by_floats_and_says_so():
    # 0.3 / 3 is 0.09999999999999999.
    e = metrics.multiple_choice(["a", "bcd"], ["-0.1", "-0.3"], gold="B")
    assert e["acc_norm"].value == 1
    assert "rounding" in e.notes[0]


def test_an_exact_division_is_not_shown_as_approximate():
    e = metrics.multiple_choice(["It is cold", "b"], ["-6", "-8.5"], gold="A")
    assert e.detail.races["acc_norm"].scores[0].value == Fraction(-6, 10)
    assert "≈" not in str(e)


def test_bytes_get_a_tile_only_where_they_change_the_pick():
    e = metrics.multiple_choice(["ab", "猫猫"], [-2, -3], gold=1)
    assert [e[key].value for key in ACCURACIES] == [0, 0, 1]
    assert e["acc_bytes"] in {tile.result for tile in e.outline.tiles}
    plain = metrics.multiple_choice(["ab", "cd"], [-2, -3], gold=1)
    assert plain["acc_bytes"] not in {tile.result for tile in plain.outline.tiles}


@pytest.mark.parametrize(
    ("options", "logprobs", "gold", "cause"),
    [
        ("a", [-1], 0, "at least two"),
        ("a" * 27, [-1] * 27, 0, "limit is 26"),
        ("ab", [-1], 0, "2 options but 1 log-prob"),
        ("ab", [-1, 0.4], 0, "option B .*above 0"),
        ("ab", [-1, math.nan], 0, "option B .*a number"),
        ("ab", [-1, -2], 2, "indexes 0 to 1"),
        ("ab", [-1, -2], "", "No option is marked"),
    ],
)
def test_bad_input_is_refused_by_name(options, logprobs, gold, cause):
    with pytest.raises(metrics.InputError, match=cause):
        metrics.multiple_choice(list(options), logprobs, gold=gold)


def test_why_finds_the_counted_space():
    # -1/1 < -3.6/4, but -1/2 > -3.6/5.
    e = metrics.multiple_choice(["a", "bcde"], [-1, -3.6], gold=1)
    assert "space before each option" in metrics.why("0", e, result="acc_norm").causes[0].ways[0]


def test_only_one_run_of_letters_passes_the_circular_rule():
    # The rounds are xyz, yzx and zxy, so y stands under B, A and C.
    each = [metrics.circular_choice(list("xyz"), p, gold=1) for p in product("ABC", repeat=3)]
    assert [e.inputs["picks"] for e in each if e["circular"].value] == [[1, 0, 2]]
    assert each[0]["chance"].value == Fraction(1, len(each))
    assert ["".join(one.options) for one in each[0].detail] == ["xyz", "yzx", "zxy"]


def test_a_round_with_no_answer_fails_and_a_missing_round_is_refused():
    e = metrics.circular_choice(list("xyz"), "B ? C", gold=1)
    assert (e["circular"].value, e["rounds_right"].value) == (0, Fraction(2, 3))
    with pytest.raises(metrics.InputError, match=r"3 rounds.* 2 answers"):
        metrics.circular_choice(list("xyz"), "B A", gold=1)


def test_a_link_counts_a_line_break_as_one_byte_and_brings_no_stray_question():
    # As the three bytes of ⏎, B would win per byte.
    app = run_page("choices", choices="ab\nc⏎\n", logprobs="-2\n-3\n-inf", gold="1,2")
    assert "acc_bytes" not in html_of(app)
    assert "An empty option (C)" in html_of(app)
    assert app.text_area("choices-question").value == ""
    assert app.pills("choices-golds").value == ["B", "C"]


def test_of_many_options_the_picked_and_the_right_one_are_drawn():
    e = metrics.multiple_choice(["x"] * 26, [-n for n in range(26, 0, -1)], gold=2)
    drawn = [row["name"] for row in e.outline.picture[0].datasets["options"]]
    assert drawn == ["✓ C. x", "W. x", "X. x", "Y. x", "Z. x"]


def test_the_charts_place_each_option_at_its_score_and_minus_infinity_nowhere():
    e = metrics.multiple_choice(["ab", "cdef", "g"], [-2, -3, "-inf"], gold=1)
    charts = *e.outline.picture, e.outline.stages[1].evidence[-1]
    plain, per_character = (chart.datasets["options"] for chart in charts)
    assert [row["score"] for row in plain] == [-2, -3, None]
    assert [row["score"] for row in per_character] == [-1, -0.75, None]
    assert [row["is_predicted"] for row in plain] == [True, False, False]
    assert [row["is_predicted"] for row in per_character] == [False, True, False]
