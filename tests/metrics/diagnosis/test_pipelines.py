"""Mistakes that code makes on the way to a metric: shapes, special tokens, bins and ties."""

import math
import re

import jiwer
import numpy as np
import pytest
import sacrebleu
from nltk.translate import bleu_score, chrf_score
from rouge_score.rouge_scorer import RougeScorer
from sklearn import metrics as sklearn

import metrics
from metrics.diagnosis.report import headline
from tests.support import noisy_test_set, recorded

RNG = np.random.default_rng(6)
SCORES = RNG.random(70) ** 2
ACTUAL, PREDICTED = (RNG.random(70) < SCORES).astype(int), (SCORES >= 0.5).astype(int)
TN, FP, FN, TP = sklearn.confusion_matrix(ACTUAL, PREDICTED).ravel().tolist()
COUNTS, CLASSES = metrics.counts(tp=TP, fp=FP, fn=FN, tn=TN), metrics.classes(ACTUAL, PREDICTED)
THRESHOLDS = metrics.thresholds(ACTUAL, SCORES)
OURS = "two children fly a red kite over the empty field near town"
THEIRS = "two small children fly a red kite above the empty field near the town"
CANDIDATES, REFERENCES = noisy_test_set(7, words=11)
FIRST = [row[0] for row in REFERENCES]


def likeliest(value, e, result=None):
    typed = value if isinstance(value, str) else f"{value:.7f}"
    return metrics.why(typed, e, result=result).causes[0].description


@pytest.mark.parametrize("case", recorded("field_numbers"), ids=lambda case: case["kind"])
def test_a_number_recorded_from_a_library_gets_its_cause_first(case):
    e = getattr(metrics, case["function"])(*case["args"], **case["kwargs"])
    assert re.search(case["cause"], likeliest(case["number"], e, case["result"]))


def test_argmax_over_one_column():
    zeros = np.argmax(SCORES[:, None], axis=1)
    for e, key, value in [
        (COUNTS, "accuracy", sklearn.accuracy_score(ACTUAL, zeros)),
        (COUNTS, "f1", sklearn.f1_score(ACTUAL, zeros)),
        (CLASSES, "macro_f1", sklearn.f1_score(ACTUAL, zeros, average="macro")),
        (CLASSES, "accuracy", sklearn.accuracy_score(zeros, PREDICTED)),
        (THRESHOLDS, "roc_auc", sklearn.roc_auc_score(ACTUAL, zeros)),
        (THRESHOLDS, "average_precision", sklearn.average_precision_score(ACTUAL, zeros)),
    ]:
        assert "argmax" in likeliest(value, e, key)


def test_a_broadcast_comparison():
    column = ACTUAL[:, None]
    for e in COUNTS, CLASSES:
        assert "broadcast" in likeliest(np.equal(PREDICTED, column).mean(), e)
        assert "broadcast" in likeliest(np.equal(PREDICTED, column).sum() / len(ACTUAL), e)
    pairs = [x.ravel() for x in np.broadcast_arrays(column, PREDICTED)]
    for e in COUNTS, THRESHOLDS:
        assert "broadcast" in likeliest(sklearn.f1_score(*pairs), e, "f1")
    assert "broadcast" in likeliest(sklearn.f1_score(*pairs, average="weighted"), CLASSES)


@pytest.mark.parametrize("as_logits", [False, True])
def test_areas_from_200_thresholds(as_logits):
    scores = SCORES / 25
    cuts = [2, *np.linspace(1, 0, 200)[1:-1], -1]
    tp, fp = (np.array([(scores[side == ACTUAL] > at).sum() for at in cuts]) for side in (1, 0))
    e = metrics.thresholds(ACTUAL, np.log(scores / (1 - scores)) if as_logits else scores, at=0)
    assert "Keras" in likeliest(sklearn.auc(fp / fp[-1], tp / tp[-1]), e, "roc_auc")
    # Between two thresholds both counts rise evenly, so the area is summed in small steps.
    places = (np.arange(199 * 2000) + 0.5) / 2000
    hits, alarms = (np.interp(places, np.arange(200), counts) for counts in (tp, fp))
    gained = np.repeat(np.diff(tp), 2000) / 2000
    area = (gained * hits / np.maximum(hits + alarms, 1e-12)).sum() / tp[-1]
    assert "Keras" in likeliest(area, e, "average_precision")


def by_rouge(ours, theirs):
    scorer = RougeScorer(["rouge2"])
    return np.mean(
        [scorer.score(b, a)["rouge2"].fmeasure for a, b in zip(ours, theirs, strict=True)]
    )


def by_nltk(ours, theirs):
    return bleu_score.corpus_bleu([[x.split()] for x in theirs], [x.split() for x in ours])


def by_chrf(ours, theirs):
    return sacrebleu.corpus_chrf(ours, [theirs]).score


def by_jiwer(ours, theirs):
    return jiwer.wer(theirs, ours)


# Our function, its result, and a library's score of a list of candidates and one of references.
TEXT_METRICS = {
    "bleu": (metrics.bleu, "bleu", lambda a, b: sacrebleu.corpus_bleu(a, [b]).score),
    "rouge": (lambda a, b: metrics.rouge(a, b, variant="2"), "f1", by_rouge),
    "chrf": (metrics.chrf, "chrf", by_chrf),
    "wer": (metrics.wer, "wer", by_jiwer),
    "corpus_bleu": (metrics.corpus_bleu, "bleu", by_nltk),
    "corpus": (metrics.corpus, "mean_rouge2", by_rouge),
    "corpus_chrf": (metrics.corpus_chrf, "chrf", by_chrf),
    "corpus_wer": (metrics.corpus_wer, "wer", by_jiwer),
}


def asked(name, here, there):
    """Return the likeliest cause where we score the texts in one form, and a library in another."""
    score, key, library = TEXT_METRICS[name]
    sides = (CANDIDATES, FIRST) if "corpus" in name else ([OURS], [THEIRS])
    ours, theirs = ([list(map(form.format, side)) for side in sides] for form in (here, there))
    e = score(*ours) if "corpus" in name else score(ours[0][0], ours[1][0])
    return likeliest(library(*theirs), e, key)


@pytest.mark.parametrize("name", TEXT_METRICS)
@pytest.mark.parametrize(
    "form", ["<s> {}</s><pad><pad>", "[CLS] {} [SEP] [PAD]", "{} <|endoftext|>"]
)
def test_special_tokens_that_the_library_did_not_see(name, form):
    assert "are removed first" in asked(name, form, "{}")


@pytest.mark.parametrize("name", TEXT_METRICS)
@pytest.mark.parametrize("form", ["<s> {} </s>", "{} <end>"])
def test_special_tokens_that_only_the_library_saw(name, form):
    assert "left on both sides" in asked(name, "{}", form)


def test_padding_in_a_perplexity():
    logprobs = [[-1.5, -4.25, -0.7, -0.03, -0.01], [-2.5, -3.1, -5.5, -1.9, -0.4]]
    tokens = [["Rain", "fell", *["<|endoftext|>"] * 3], ["We", "all", "ran", "home", "</s>"]]
    e, loss = metrics.perplexity(logprobs=logprobs, tokens=tokens), 6.45 + 13.4
    assert re.search("padding[^;]*left out", likeliest(math.exp(loss / 8), e))
    assert re.search("special[^;]*left out", likeliest(math.exp((loss - 1.1) / 6), e))
    assert "counted in N" in likeliest(math.exp(loss / 10), e)
    unpadded = metrics.perplexity(logprobs=[logprobs[0][:3], logprobs[1]])
    assert "counted in N" in likeliest(math.exp(loss / 10), unpadded)


def test_nltks_chrf():
    e = metrics.corpus_chrf(CANDIDATES, REFERENCES)
    assert "nltk’s corpus_chrf" in likeliest(chrf_score.corpus_chrf(FIRST, CANDIDATES), e)
    assert "mean of the segments" in likeliest(chrf_score.corpus_chrf(FIRST, CANDIDATES, beta=2), e)
    assert "nltk" in likeliest(chrf_score.sentence_chrf(THEIRS, OURS), metrics.chrf(OURS, THEIRS))


def test_a_character_error_rate_without_spaces():
    ours, theirs = (["".join(text.split()) for text in side] for side in (CANDIDATES, FIRST))
    assert "spaces" in likeliest(jiwer.cer(theirs, ours), metrics.corpus_wer(CANDIDATES, FIRST))


def test_kaldis_line():
    e = metrics.corpus_wer(["Call Ana now", "it is two late"], ["call ana now.", "it is too late"])
    assert metrics.why("%WER 57.14 [ 4 / 7, 0 ins, 0 del, 4 sub ]", e).kind == "right"
    assert "lowercase" in likeliest(
        "%WER 28.57 [ 2 / 7, 0 ins, 0 del, 2 sub ] %SER 100 [ 2 / 2 ]", e
    )
    assert "70 reference words" in metrics.why("%WER 28.57 [ 20 / 70 ]", e).notes[0]
    by_character = metrics.wer("明天见面", "明天 再 见面")
    assert "each character" in likeliest("%WER 20.00 [ 1 / 5, 0 ins, 1 del, 0 sub ]", by_character)


@pytest.mark.parametrize(("key", "k"), [("ndcg", None), ("ndcg_at_k", 3)])
def test_ndcg_averaged_over_ties(key, k):
    scores, grades = [[2, 2, 1, 1, 1], [3, 1, 1, 1, 0]], [[3, 0, 2, 0, 1], [0, 2, 1, 0, 1]]
    run, qrels = (
        {f"q{n}": dict(zip("abcde", row, strict=True)) for n, row in enumerate(rows)}
        for rows in (scores, grades)
    )
    e = metrics.mean_ranking(run, qrels, k=3)
    assert "averages over tied" in likeliest(sklearn.ndcg_score(grades, scores, k=k), e, key)


def test_a_missing_brevity_penalty_is_named_and_not_the_step_before_it():
    # Of 10 words and their n-grams, 9/10, 8/9, 6/8 and 4/7 match.
    e = metrics.bleu(
        "The night train leaves the the old station at nine.",
        "The night train leaves the old station at nine every evening.",
    )
    [cause] = metrics.why(f"{(9 / 10 * 8 / 9 * 6 / 8 * 4 / 7) ** 0.25:.4f}", e).causes
    assert re.fullmatch(r"BLEU-4: [A-Z][^.=]*brevity penalty[^.=]*\.", headline(cause, e))
    assert cause.settings == {"penalty": "none"}
    assert re.match("[a-z][^.]*brevity penalty[^.]*, and [^.]*100", likeliest("76.52", e))


def test_a_mistake_comes_before_a_result_that_happens_to_be_equal():
    # Two of the first three are relevant, and the whole list holds two of the three that are.
    e = metrics.ranking([0, 1, 1, 0], judged=[1, 1, 1])
    first, *rest = metrics.why("2/3", e, result="precision_at_k").causes
    assert first.settings == {"k": 3}
    assert any("Recall at 10" in cause.description for cause in rest)
