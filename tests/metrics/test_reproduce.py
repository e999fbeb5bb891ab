"""Which code is offered for a number, and that running it gives that number."""

import itertools
import re
from statistics import fmean

import pytest
import sacrebleu
from nltk.translate.bleu_score import corpus_bleu, sentence_bleu
from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import f1_score

import metrics
from metrics.core.snippet import own_code
from metrics.overlap.bleu.record import BLEU
from metrics.reproduce import OURS, reproduce
from tests.contract.examples import each_option
from tests.snippets import PEERS, promised, translations
from tests.support import MESSY, random_pairs

CANDIDATE = "The old dog sat on the red mat, and slept all day."
REFERENCE = "the old dog lay on the red mat and slept all day."


def for_the_number(number, e, result=None):
    return reproduce(e, metrics.why(repr(number), e, result=result).causes[0], result)


def test_an_nltk_user_gets_nltk_code(run_code):
    candidate = "The dog sat, and slept."
    theirs = sentence_bleu([REFERENCE.split()], candidate.split())
    found = for_the_number(theirs, metrics.bleu(candidate, [REFERENCE]))
    assert found.library == "nltk"
    assert "preset=nltk" in found.signature
    assert run_code(found.code) == pytest.approx([theirs], abs=0)


def test_a_sacrebleu_user_gets_the_number_out_of_100(run_code):
    theirs = sacrebleu.sentence_bleu(CANDIDATE, [REFERENCE]).score
    found = for_the_number(theirs, metrics.bleu(CANDIDATE, [REFERENCE]))
    assert found.library == "sacrebleu"
    assert re.search(rf"{theirs:.2f}\D*0 to 100\b", found.says)
    assert run_code(found.code) == pytest.approx([theirs])


@pytest.mark.parametrize("times", [1, 100])
def test_the_code_for_a_test_set_follows_the_cause_and_keeps_nltks_scale(times, run_code):
    candidates, references, _ = translations(12)
    # Only nltk counts a 4-gram in a segment of one word.
    candidates, references = [*candidates, "cat"], [*references, "cat"]
    theirs = corpus_bleu([[x.split()] for x in references], [x.split() for x in candidates])
    found = for_the_number(times * theirs, metrics.corpus(candidates, references))
    assert found.library == "nltk"
    assert ("by 100" in found.says) == (times == 100)
    assert run_code(found.code) == pytest.approx([theirs])


def test_a_rouge_score_user_gets_its_stemmer(run_code):
    texts = "Les cafés were running late today", "the café runs late"
    theirs = RougeScorer(["rouge1"], use_stemmer=True).score(*texts[::-1])["rouge1"]
    found = for_the_number(theirs.fmeasure, metrics.rouge(texts[0], [texts[1]]), "f1")
    assert found.library == "rouge_score"
    assert run_code(found.code) == pytest.approx([theirs.recall, theirs.precision, theirs.fmeasure])


def test_a_comparison_gives_the_code_of_the_metric_that_was_asked_about(run_code):
    theirs = sacrebleu.sentence_bleu(CANDIDATE, [REFERENCE]).score
    e = metrics.compare(["a dog", CANDIDATE], [REFERENCE])
    assert run_code(for_the_number(theirs, e, "bleu4_2").code) == pytest.approx([theirs])
    assert reproduce(e, result="rouge1_2").library == "rouge_score"


def test_a_mistake_made_in_nltk_gets_nltk_code_without_it(run_code):
    candidates, references, _ = translations(12)
    ours, theirs = [x.split() for x in candidates], [[x.split()] for x in references]
    averaged = fmean(map(sentence_bleu, theirs, ours))
    found = for_the_number(averaged, metrics.corpus_bleu(candidates, references))
    assert re.search("nltk.*without", found.says)
    assert run_code(found.code) == pytest.approx([corpus_bleu(theirs, ours)])


def test_a_mistake_is_not_passed_off_as_reproduced(run_code):
    e = metrics.counts(tp=40, fp=5, fn=10, tn=45)
    found = for_the_number((40 / 45 + 40 / 50) / 2, e, "f1")
    assert "the code gives ours" in found.says
    assert run_code(found.code) == pytest.approx([85 / 100, 40 / 45, 40 / 50, 80 / 95])


def test_an_undefined_score_is_not_printed_as_zero_unless_that_is_the_cause(run_code):
    actual, predicted = list("aaabbcc"), list("aaabbaa")
    e = metrics.classes(actual, predicted)
    found = reproduce(e, result="macro_precision")
    assert (found.library, run_code(found.code)) == (OURS, [None])
    assert "(undefined)" in found.says

    found = for_the_number((3 / 5 + 1 + 0) / 3, e, "macro_precision")
    assert found.library == "scikit-learn"
    macro_f1 = f1_score(actual, predicted, average="macro")
    assert run_code(found.code)[1:4] == pytest.approx([8 / 15, 2 / 3, macro_f1])


@pytest.mark.parametrize("preset", ["textbook", "sacrebleu-sentence", "sacrebleu-corpus", "nltk"])
def test_bleu_code_is_right_under_every_switch_on_short_and_messy_texts(preset, run_code):
    options = [x for x in each_option(BLEU) if "preset" not in x]
    options += [{"weights": weights} for weights in ("1 0 0 0", "0 1", "0.7 0.3")]
    options += [{"effective_order": True, **x} for x in options if "smoothing" in x]
    pairs = random_pairs(4, MESSY, longest=4) + random_pairs(4, MESSY[:14], 8, 30)
    pairs += [("the cat sat", ["the cat lay down"]), ("a cat", ["a cat"])]
    libraries = set()
    for option, (candidate, references) in itertools.product(options, pairs):
        for e in (
            metrics.bleu(candidate, references, preset=preset, **option),
            metrics.corpus_bleu([candidate, "a cat"], [references, "a"], preset=preset, **option),
        ):
            found = reproduce(e)
            libraries.add(found.library)
            assert run_code(found.code) == promised(found, e), found.code
    assert libraries - {OURS} and libraries.isdisjoint(PEERS)


@pytest.mark.parametrize("preset", ["textbook", "rouge-score", "perl"])
@pytest.mark.parametrize("variant", ["1", "3", "L", "Lsum"])
def test_rouge_code_is_right_under_every_switch(preset, variant, run_code):
    options = [{"stem": True}, {"lowercase": False}, {"tokenizer": "13a"}, {"several": "best-f"}]
    for option, pair in itertools.product(options, random_pairs(8, MESSY, 3, 25)):
        e = metrics.rouge(*pair, preset=preset, variant=variant, **option)
        found = reproduce(e)
        if found.library not in PEERS:
            assert run_code(found.code) == promised(found, e), found.code


def test_a_long_input_is_written_out_in_full(run_code):
    candidates, references, _ = translations(400)
    e = metrics.corpus(candidates, references, preset="sacrebleu-corpus")
    theirs = sacrebleu.corpus_bleu(candidates, [references]).score
    assert run_code(reproduce(e).code) == pytest.approx([theirs])
    assert run_code(own_code(e, ["bleu"])) == pytest.approx([theirs / 100])


@pytest.mark.parametrize("score", [metrics.bleu, metrics.rouge, metrics.wer, metrics.exact_match])
def test_a_text_stays_text_in_code(score, run_code):
    text = "a b \"\"\" ''' \\ {c} \r d\n'); print(7) # \x00 \u2028 e"
    e = score(text, f"{text} f")
    found = reproduce(e)
    assert run_code(found.code) == promised(found, e)
