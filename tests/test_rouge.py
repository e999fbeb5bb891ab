from fractions import Fraction

import pytest
from rouge_score.rouge_scorer import RougeScorer

import metrics
from tests.support import random_pairs


def scores(e):
    return [e[key].value for key in ("precision", "recall", "f1")]


@pytest.mark.parametrize("order", range(1, 10))
def test_rouge_n_agrees_with_rouge_score(order):
    scorer = RougeScorer([f"rouge{order}"])
    for candidate, [reference] in random_pairs(40, ["a", "b"], 9, 30, references=1):
        e = metrics.rouge(candidate, [reference], variant=str(order))
        assert scores(e) == pytest.approx(scorer.score(reference, candidate)[f"rouge{order}"])
        marks = e.steps[1].evidence[0].passages[0].marks
        assert sum(m.state == "matched" for m in marks) == e["recall"].formula.operands[0].value


@pytest.mark.parametrize(
    ("several", "precision", "recall"),
    [
        # The references share 1 of their 1 and 3 of their 5 words with the candidate's 4.
        ("pooled", Fraction(4, 8), Fraction(4, 6)),
        ("best-f", Fraction(3, 4), Fraction(3, 5)),
        ("best-recall", Fraction(1, 4), 1),
        ("mean", Fraction(1, 2), Fraction(4, 5)),
    ],
)
def test_the_rules_for_several_references(several, precision, recall):
    e = metrics.rouge("a b c d", ["a", "a b c x y"], several=several)
    assert scores(e)[:2] == [precision, recall]


def test_a_text_too_short_for_the_order_is_undefined_not_zero():
    e = metrics.rouge("hello", ["hello there"], variant="2")
    assert (e["precision"].defined, e["recall"].value, e["f1"].value) == (False, 0, 0)
    assert "candidate is too short" in e.reading
