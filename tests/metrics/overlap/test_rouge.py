from collections import Counter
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
        marks = e.stages[1].evidence[0].passages[0].marks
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
    assert "candidate is too short" in e.summary


@pytest.mark.parametrize("variant", ["L", "Lsum", "S4", "SU*"])
def test_the_marks_on_both_sides_are_the_numerator(variant):
    for candidate, references in random_pairs(60, ["a", "b", "c\n", "d"], 3, references=1):
        e = metrics.rouge(candidate, references, variant=variant)
        hits = e["recall"].formula.operands[0].value
        for passage in e.stages[1].evidence[0].passages:
            assert sum(mark.state == "matched" for mark in passage.marks) == hits


def test_identical_texts_score_exactly_one_in_rouge_w():
    assert scores(metrics.rouge("a b c d e f g", "a b c d e f g", variant="W")) == [1, 1, 1]


def test_s0_is_rouge_2():
    for pair in random_pairs(20, shortest=2):
        assert scores(metrics.rouge(*pair, variant="S0")) == scores(
            metrics.rouge(*pair, variant="2")
        )


@pytest.mark.parametrize(("variant", "reach"), [("S*", 999), ("SU60", 61)])
def test_long_texts_count_skip_bigrams_like_short_ones(variant, reach):
    def units(text):
        words = text.split()
        pairs = Counter((a, b) for i, a in enumerate(words) for b in words[i + 1 : i + 1 + reach])
        return pairs + Counter(words if "U" in variant else [])

    [(candidate, [reference])] = random_pairs(1, list("abcdefghijklmnop"), 150, 200, references=1)
    candidate += " only here"
    hits = (units(candidate) & units(reference)).total()
    e = metrics.rouge(candidate, reference, variant=variant)
    assert e["recall"].value == Fraction(hits, units(reference).total())
    assert "too many skip-bigrams" in e.stages[1].evidence[0].caption


def test_a_tokenizer_that_drops_the_text_is_warned_about():
    assert "dropped 100%" in metrics.rouge("今天天气", "今天天气", preset="rouge-score").notes[0]
