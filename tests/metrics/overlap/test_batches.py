"""The fast ways to tokenize and count a test set, against sacrebleu's plain ones."""

import itertools
import random
import string

import pytest
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import metrics
from metrics.text.tokenizers import normalize, spans, split


def test_13a_equals_sacrebleu_on_short_and_random_texts():
    rng, theirs = random.Random(0), Tokenizer13a()
    pieces = [*string.printable, *"11..,,--  é٣²中’\xa0\x1c\u2028", "&amp;", "<skipped>", "-\n"]
    short = itertools.product("a1.,-( ", repeat=5)
    longer = (rng.choices(pieces, k=rng.randint(0, 12)) for _ in range(20_000))
    for text in map("".join, itertools.chain(short, longer)):
        assert split(text, "13a", False) == theirs(text.rstrip()).split(), text


def test_the_words_that_are_counted_are_those_that_are_highlighted():
    rng = random.Random(0)
    pieces = [*string.printable, *"11..,,''  éЖ٣²中กカ’\xa0\x1c\u0301\u200d"]
    for _ in range(5_000):
        text = normalize("".join(rng.choices(pieces, k=rng.randint(0, 12))), "words", False)
        highlighted = [text[start:end] for start, end in spans(text, "words")]
        assert split(text, "words", False) == highlighted, text


@pytest.mark.parametrize(("words", "order"), [("ab", 9), ("abcde", 4), (string.ascii_letters, 2)])
def test_every_segment_has_the_counts_of_sacrebleu_across_batches(words, order):
    rng, peer = random.Random(order), BLEU(max_ngram_order=order, effective_order=True)

    def text():
        return " ".join(rng.choices(words, k=rng.choice([0, 1, 3, 10, 90])))

    candidates = [text() for _ in range(700)]
    references = [[text() for _ in range(rng.randint(1, 4))] for _ in candidates]
    e = metrics.corpus_bleu(candidates, references, preset="sacrebleu-corpus", max_order=order)
    for candidate, own, row in zip(candidates, references, e.detail.statistics, strict=True):
        score = peer.sentence_score(candidate, own)
        assert row == [score.sys_len, score.ref_len, *score.counts, *score.totals]


def test_a_test_set_without_a_token_has_no_matches():
    e = metrics.corpus_bleu(["", ""], ["", " "], preset="sacrebleu-corpus")
    assert e.detail.statistics == [[0] * 10] * 2


def test_a_refusal_in_a_later_batch_names_its_segment_after_word_of_progress():
    shares, texts = [], ["some words " * 10] * 999
    with pytest.raises(metrics.InputError, match=r"Segment 1,000.*candidate.* 5,001"):
        metrics.corpus_bleu([*texts, "a " * 5_001], [*texts, "a"], progress=shares.append)
    # A slow machine reports more often.
    assert shares == sorted(shares)
    assert {0.25, 0.5, 0.75} <= set(shares)
