import math
from fractions import Fraction

import pytest

from metrics.core import values
from metrics.core.terms import (
    Derived,
    count_undefined_as,
    geometric_mean,
    given,
    step,
    total,
    typed,
)
from metrics.render.formulas import equation, remark


def test_a_step_shows_formula_numbers_fraction_and_decimal():
    tp, fp = given("TP", 40), given("FP", 5)
    assert equation(step("Precision", tp / (tp + fp))) == (
        "Precision = TP / (TP + FP) = 40 / (40 + 5) = 40/45 ≈ 0.8889"
    )


def test_a_derived_value_cannot_be_passed_in():
    with pytest.raises(TypeError):
        Derived("add", (given("a", 1),), value=3)


def test_undefined_spreads_upward_with_its_first_reason():
    inner = step("P", given("a", 0) / given("b", 0), undefined="nothing was predicted")
    outer = step("F", 1 / (inner + 1), undefined="another reason")
    assert outer.value == values.Undefined("nothing was predicted")
    with pytest.raises(ValueError, match="nothing was predicted"):
        float(outer)


def test_counting_undefined_as_zero_is_a_visible_step():
    raw = step("P", given("a", 0) / given("b", 0))
    counted = count_undefined_as(raw, 0, "nltk")
    assert (counted.value, counted.replaces) == (0, raw)
    assert "nltk" in remark(counted)


def test_a_geometric_mean_of_many_probabilities_does_not_underflow():
    terms = [given("p", Fraction(1, 100 if i % 2 else 400)) for i in range(2000)]
    assert float(geometric_mean(terms)) == pytest.approx(1 / 200)


def test_decimals_stay_as_typed():
    assert (
        equation(step("x", 1 / typed("p", Fraction(3, 5)))) == "x = 1 / p = 1 / 0.6 = 5/3 ≈ 1.6667"
    )


def test_a_long_sum_is_written_with_sigma():
    assert equation(step("S", total([given("x", 2)] * 50, "x"))) == "S = Σ x = 100"


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Fraction(99_999, 100_000), "0.99999"),
        (5e-78, "5e-78"),
        (Fraction(1, 10**12), "1e-12"),
        (Fraction(17, 20), "0.8500"),
        (-0.25, "−0.2500"),
        (math.inf, "∞"),
    ],
)
def test_rounding_never_reaches_zero_or_one(value, written):
    assert values.decimal(value) == written
