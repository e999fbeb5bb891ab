import re

import pytest
from sacrebleu import CHRF

from metrics import InputError, chrf, compare, corpus_chrf, why
from tests.support import MESSY, random_pairs

PAIRS = [
    *random_pairs(60, MESSY, shortest=0, longest=9),
    ("(Really) late, Mina!", ["(really) late, Mina."]),
    ("okay then friend", ["ok"]),
    ("xyz", ["abc def"]),
    ("a", ["a"]),
]
OPTIONS = [
    {},
    {"word_order": 2},
    {"word_order": 1, "beta": 3, "lowercase": True},
    {"char_order": 4, "whitespace": True},
]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_sentence_equals_sacrebleu(options):
    for candidate, references in PAIRS:
        theirs = CHRF(**options).sentence_score(candidate, references).score
        e = chrf(candidate, references, references_as="texts", **options)
        assert 100 * float(e["chrf"]) == pytest.approx(theirs)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_test_set_equals_sacrebleu(options):
    # Enough text for several batches.
    candidates, references = zip(*PAIRS * 15, strict=True)
    streams = [[row[n] if n < len(row) else None for row in references] for n in range(3)]
    theirs = CHRF(**options).corpus_score(candidates, streams).score
    assert 100 * float(corpus_chrf(candidates, references, **options)["chrf"]) == pytest.approx(
        theirs
    )


def test_the_marks_in_the_picture_are_the_counts():
    for candidate, references in PAIRS:
        e = chrf(candidate, references, references_as="texts")
        for row in e.detail.tally.counted:
            lines = e.stage(row.order.key).evidence[0].data
            ours, theirs = ([x for word in line.words for x in word if x.gram] for line in lines)
            assert (len(ours), len(theirs)) == (row.candidate, row.reference)
            matched = [sorted(x.gram for x in side if x.starts_a_match) for side in (ours, theirs)]
            assert matched[0] == matched[1]
            assert len(matched[0]) == row.matches


def test_an_empty_text_scores_0_by_a_named_convention():
    e = chrf("", "a quiet harbour")
    assert (e["chrf"].value, e["precision"].defined) == (0, False)
    assert re.search(r"sacrebleu[^.]*undefined[^.]* 0\b", str(e))


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"word_order": 2}, "word_order = 2"),
        ({"beta": 3}, "beta = 3"),
        ({"whitespace": True}, "whitespace = true"),
        ({"eps_smoothing": True}, "an F-score of its own"),
        ({"eps_smoothing": True, "word_order": 2}, "an F-score of its own"),
    ],
)
def test_why_knows_sacrebleus_options(options, says):
    texts = "The doors were painted on Monday", ["They paint the big door every Monday."]
    theirs = CHRF(**options).sentence_score(*texts)
    assert says in why(theirs.score, chrf(*texts)).causes[0].ways[0]


def test_it_joins_a_comparison_and_the_count_of_first_places():
    e = compare(["painted doors", "the cat"], "paints the door")
    assert float(e["chrf_1"]) == pytest.approx(
        CHRF().sentence_score("painted doors", ["paints the door"]).score / 100
    )
    assert float(e["chrf_1"]) > float(e["chrf_2"])
    assert e["leads_1"].value == 1  # The second has “the”, and so leads by whole words.


def test_a_bad_setting_is_named():
    with pytest.raises(InputError, match=r"word_order.*limit\D*2\b"):
        chrf("a", "a", word_order=3)


def test_a_perfect_order_keeps_its_counts_and_a_perfect_mean_has_none():
    e = chrf("abcdefgh", "abcdefg")
    assert "7/7 + 6/6 + 5/5" in str(e)
    assert (e["recall"].value, e["recall"].counts) == (1, None)
