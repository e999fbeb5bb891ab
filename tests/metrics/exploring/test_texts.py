from fractions import Fraction

import pytest
from nltk.translate.bleu_score import sentence_bleu

import metrics
from metrics.exploring.texts import (
    edit_effects,
    edit_summary,
    ranks_table,
    word_effects,
    word_summary,
)
from metrics.text.alterations import edited, without_word, word_spans

REFERENCE = "the committee will meet again on Monday to discuss the plan"
CANDIDATE = REFERENCE.replace("again", "again early")


def test_each_words_effect_is_the_score_that_nltk_gives_without_it():
    e, words = metrics.bleu(CANDIDATE, REFERENCE), CANDIDATE.split()
    effects = word_effects(e)
    expected = [sentence_bleu([REFERENCE.split()], words[:i] + words[i + 1 :]) for i in range(12)]
    assert [float(effect.score) for effect in effects] == pytest.approx(expected)
    assert word_summary(e, effects).startswith("The word “early” costs the most")


def test_an_inserted_word_costs_an_error_rate_although_its_removal_lowers_it():
    effects = word_effects(metrics.wer("a b x c d", "a b c d"))
    assert [(x.name, x.change) for x in effects if x.gain > 0] == [("x", "−0.2500")]


def test_the_only_word_cannot_be_removed_and_is_not_scored_as_0():
    [effect] = word_effects(metrics.rouge("cat", "the cat"))
    assert (effect.gain, effect.change) == (None, "undefined")


@pytest.mark.parametrize(
    ("text", "place", "left"),
    [
        ("a b\nc d", 1, "a\nc d"),
        ("a b\nc d", 2, "a b\nd"),
        ("a  b c", 1, "a c"),
        ("猫坐了", 1, "猫了"),
    ],
)
def test_removing_a_word_keeps_the_lines(text, place, left):
    assert without_word(text, word_spans(text)[place]) == left


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("it is safe", "it is not safe"),
        ("it is not safe", "it is safe"),
        ("owls hoot", "it is false that owls hoot"),
    ],
)
def test_negating(text, negated):
    assert edited(text, "Negate") == negated


def test_the_edits_are_ranked_by_their_harm():
    text = "one two is four five six seven eight"
    e = metrics.rouge(text, text)
    effects = edit_effects(e)
    assert [(x.name, x.score) for x in effects] == [
        ("Pad", Fraction(16, 29)),
        ("Truncate", Fraction(8, 12)),
        ("Repeat a word", Fraction(16, 19)),
        ("Negate", Fraction(16, 17)),
        ("Shuffle", 1),
        ("Change case", 1),
    ]
    assert edit_summary(e, effects).startswith("Pad hurts ROUGE-1 F1 the most")


def test_each_metric_ranks_the_edits_for_itself():
    text = "one two three four five six seven eight"
    scored = {"ROUGE": metrics.rouge(text, text), "chrF": metrics.chrf(text, text)}
    table = ranks_table({name: edit_effects(e) for name, e in scored.items()})
    cells = {name: [cell.text for cell in row] for name, *row in table.rows}
    assert cells["Change case"] == ["0", "−1.0000 (rank\xa01)"]
    assert cells["Pad"][0].endswith("(rank\xa01)")
