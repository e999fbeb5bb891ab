"""The faster ways that long input takes give what the plain ways give, and can be stopped."""

import random
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import metrics
from metrics.overlap.bleu.formula import bare_bleu, bleu_steps, make_tally
from metrics.overlap.bleu.settings import NLTK_SMOOTHINGS, PRESETS, SMOOTHINGS, bleu_settings
from metrics.overlap.chrf.formula import Tally, bare_score
from metrics.overlap.chrf.settings import ChrfSettings
from metrics.overlap.rouge.subsequences import weighted_table, weighted_table_in_bulk
from metrics.text.tokenizers import normalize


@pytest.mark.parametrize("weight", [1, 1.2, 5])
@pytest.mark.parametrize("vocabulary", ["a", "ab", "abcdefgh"])
def test_the_weighted_table_is_the_same_in_bulk(vocabulary, weight):
    rng = random.Random(0)
    reference, candidate = rng.choices(vocabulary + "z", k=40), rng.choices(vocabulary, k=55)
    worth = [k**weight for k in range(41)]
    in_bulk = weighted_table_in_bulk(reference, candidate, worth)
    assert list(map(list, in_bulk)) == weighted_table(reference, candidate, worth)


def test_the_commonest_of_very_many_pairs_are_listed_in_order():
    rng = random.Random(0)
    texts = [rng.choices("abcdefghijklmnopqrst", k=150) for _ in range(2)]
    shared = Counter(combinations(texts[0], 2)) & Counter(combinations(texts[1], 2))
    e = metrics.rouge(*map(" ".join, texts), variant="S*")
    assert e["recall"].value == Fraction(shared.total(), 150 * 149 // 2)
    rows = e.stage("overlap").evidence[0].rows
    ranked = sorted(shared, key=lambda pair: (-shared[pair], pair))
    assert 0 < len(rows) < len(ranked)
    assert rows == [(" … ".join(pair), str(shared[pair])) for pair in ranked[: len(rows)]]


@pytest.mark.parametrize("beta", [Fraction(0), Fraction(2), Fraction(7, 10)])
def test_chrf_without_its_working_is_the_same_fraction(beta):
    rng, settings = random.Random(0), ChrfSettings(1, 2, beta, False, False, True)
    for _ in range(200):
        sizes = [(rng.randrange(5), rng.randrange(5)) for _ in settings.orders]
        row = [count for pair in sizes for count in (*pair, rng.randint(0, min(pair)))]
        assert bare_score(row, beta) == Tally(row, settings).results["chrf"].value


@pytest.mark.parametrize("smoothing", [*SMOOTHINGS, *NLTK_SMOOTHINGS])
def test_bleu_without_its_working_is_the_same_float(smoothing):
    rng = random.Random(0)
    for _ in range(400):
        order = rng.randint(3, 5) if smoothing == "method6" else rng.randint(1, 5)
        settings = bleu_settings(
            rng.choice(list(PRESETS)),
            order,
            rng.choice([None, None, None, [0.5] + [0.125] * (order - 1)]),
            smoothing=smoothing,
            penalty=rng.choice(["exponential", "exponential", "linear", "none"]),
        )
        length = rng.choice([1, 4, 9, 5_000])
        matches = [rng.randint(0, max(length - n, 0)) for n in range(settings.counted_orders)]
        if smoothing == "method6" and not matches[2]:
            continue  # nltk refuses these.
        tally = make_tally(matches, length, [rng.randint(1, 2 * length)], settings)
        assert bare_bleu(tally, settings) == bleu_steps(tally, settings).bleu.float_or_none


def test_a_long_run_of_combining_marks_is_composed_as_unicode_says():
    # Among them are one that decomposes into two marks, and one that no mark may pass.
    marks = "".join(random.Random(0).choices("\u0301\u0316\u0323\u0344\u0f73\u0903", k=500))
    text = f"e{marks} o{marks[::-1]}"
    assert normalize(text, "words", lowercase=False) == unicodedata.normalize("NFC", text)


class StopError(Exception):
    pass


def test_an_alignment_of_many_lines_reports_before_its_first_reference_is_done():
    def stop(share):
        raise StopError(share)

    lines = "\n".join(f"word{n}" for n in range(500))
    with pytest.raises(StopError) as stopped:
        metrics.rouge(lines, [lines, lines], variant="Lsum", progress=stop)
    assert stopped.value.args[0] < 1 / 2


def test_nltks_tokenizer_takes_300_sentences_and_a_decimal_point_ends_none():
    assert metrics.bleu("Pay 1.5! " * 300, "Pay", tokenizer="nltk")["p1"].value == Fraction(1, 900)
    with pytest.raises(metrics.InputError, match=r"301 sentences.*limit\D*300\b"):
        metrics.bleu("Pay 1.5! " * 301, "Pay", tokenizer="nltk")
