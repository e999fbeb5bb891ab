"""Whatever a library prints can be pasted."""

import json
from statistics import fmean

import numpy as np
import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.scoring import BootstrapAggregator
from sklearn.metrics import classification_report

import metrics
from tests.support import noisy_test_set

PAIR = "The café sells cats' milk at noon", "the café is selling milk for cats"
MEDICAL = metrics.counts(tp=40, fp=5, fn=10, tn=45)


@pytest.mark.parametrize(
    "printed",
    [
        "tensor(0.8421)",
        "tensor([0.8421], device='cuda:0', dtype=torch.float64)",
        "tensor(0.8421, grad_fn=<DivBackward0>)",
        "<tf.Tensor: shape=(1,), dtype=float32, numpy=array([0.84210527], dtype=float32)>",
        repr(np.float64(16 / 19)),
        repr(np.float32(16 / 19)),
        repr(np.array([16 / 19])),
        "Out[5]: np.float64(0.8421052631578947)",
        "[1] 0.8421053",
        "Fraction(16, 19)",
        "{'f1': 0.84}",
        '{"eval_loss": 0.31, "eval_f1": 0.8421, "epoch": 3.0}',
        "F1 = 84.2%",
        "F1 = 16/19",
        "F1: 0,8421",
        "F1 = 84.2 %",
    ],
)
def test_a_right_number_in_its_wrapper(printed):
    assert metrics.why(printed, MEDICAL).verdict.endswith("it is F1.")


def test_a_name_says_which_result_is_meant():
    cause = metrics.why("{'precision': 0.8000}", MEDICAL).causes[0]
    assert (cause.result, "transposed" in cause.description) == ("precision", True)


def test_of_several_results_the_one_that_differs_is_explained():
    diagnosis = metrics.why("{'accuracy': 0.85, 'precision': 0.8889, 'f1': 0.8444}", MEDICAL)
    assert "plain mean" in diagnosis.causes[0].description


@pytest.mark.parametrize("printed", ["array([0.81, 0.84])", "{'loss': 0.3, 'epoch': 2}"])
def test_several_numbers_without_a_known_name_are_refused(printed):
    with pytest.raises(metrics.InputError, match="several numbers"):
        metrics.why(printed, MEDICAL)


def test_other_spellings_of_a_name():
    actual, predicted = list("aaabbcc"), list("aabbbca")
    e = metrics.classes(actual, predicted)
    report = classification_report(actual, predicted, output_dict=True)
    assert metrics.why(str(report), e, result="macro_f1").kind == "right"
    printed = f"{{'eval_loss': 0.4, 'eval_f1': {report['weighted avg']['f1-score']}}}"
    assert "Weighted F1, not" in metrics.why(printed, e, result="macro_f1").causes[0].description
    # Of the six pairs from four samples, three hold the one that passes.
    tries = metrics.pass_at_k(n=4, c=1, k=2)
    assert metrics.why("{'pass@1': 0.25, 'pass@2': 0.5}", tries).kind == "right"
    assert (
        metrics.why("{'exact': 1.0, 'total': 1}", metrics.exact_match("a b", "b")).kind == "right"
    )
    rare = metrics.perplexity(probabilities=["1/1234567"])
    assert metrics.why("perplexity = 1,234,567", rare).kind == "right"


def rouge_printouts():
    scores = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True).score(PAIR[1], PAIR[0])
    aggregator = BootstrapAggregator(n_samples=5)
    aggregator.add_scores(scores)
    flat = {f"{k}_{n}": x for k, score in scores.items() for n, x in score._asdict().items()}
    return [
        str(scores),
        str(scores["rougeL"]),
        str(aggregator.aggregate()),
        str({name: np.float64(score.fmeasure) for name, score in scores.items()}),
        "{" + ", ".join(f"'{name}': tensor({x:.4f})" for name, x in flat.items()) + "}",
    ], scores["rougeL"].fmeasure


@pytest.mark.parametrize("printed", rouge_printouts()[0], ids=lambda text: text[:30])
def test_what_the_rouge_libraries_print(printed):
    e = metrics.rouge(*PAIR, variant="L", tokenizer="whitespace")
    cause = metrics.why(printed, e).causes[0]
    assert (cause.result, cause.value) == ("f1", pytest.approx(rouge_printouts()[1]))
    again = metrics.rouge(*PAIR, **{**e.settings, **cause.settings})
    assert float(again["f1"]) == pytest.approx(cause.value)


def test_a_variants_name_rules_the_other_variants_out():
    e = metrics.rouge("dawn we sail at", "we sail at dawn")
    # ROUGE-L finds three of the four words in order, and so does ROUGE-Lsum.
    [cause] = metrics.why("{'rougeLsum': 0.75}", e).causes
    assert cause.settings["variant"] == "Lsum"


def test_a_right_f1_does_not_hide_swapped_arguments():
    printed = str(RougeScorer(["rouge1"]).score("we sail at dawn", "we sail north at noon today"))
    e = metrics.rouge("we sail at dawn", "we sail north at noon today")
    assert "swapped" in metrics.why(printed, e).causes[0].description


def test_a_short_number_among_long_ones_is_exact():
    # Ours are 9/17, 9/17 and 9/17, and the first would round to 0.5.
    e = metrics.rouge(" ".join("abcdefghijklmnopq"), " ".join("abcdefghirstuvwxy"))
    printed = f"Score(precision=0.5, recall={9 / 17}, fmeasure={9 / 17})"
    assert metrics.why(printed, e).kind == "unexplained"


CANDIDATES, REFERENCES = noisy_test_set(10)
TEST_SET = metrics.corpus(CANDIDATES, REFERENCES)


def bleu_printouts():
    scorer = sacrebleu.BLEU(tokenize="intl")
    score = scorer.corpus_score(CANDIDATES, [[row[0] for row in REFERENCES]])
    signature = str(scorer.get_signature())
    names = "score", "counts", "totals", "precisions", "bp", "sys_len", "ref_len"
    return [
        str(score),
        score.format(width=1, signature=signature),
        score.format(width=1, signature=signature, is_json=True),
        str({name: getattr(score, name) for name in names}),
        json.dumps({"eval_bleu": round(score.score, 4), "eval_gen_len": 21.5}),
    ]


@pytest.mark.parametrize("printed", bleu_printouts(), ids=lambda text: text[:20])
def test_what_sacrebleu_prints(printed):
    settings = metrics.why(printed, TEST_SET).causes[0].settings
    assert (settings["preset"], settings["tokenizer"]) == ("sacrebleu-corpus", "intl")


def test_what_evaluate_prints_for_bleu():
    # With the full stop split off, 6/7, 4/6, 2/5 and 1/4 match.
    printed = {
        "bleu": (6 / 7 * 4 / 6 * 2 / 5 * 1 / 4) ** 0.25,
        "precisions": [6 / 7, 4 / 6, 2 / 5, 1 / 4],
        "brevity_penalty": 1.0,
        "length_ratio": 1.0,
        "translation_length": 7,
        "reference_length": 7,
    }
    e = metrics.bleu("The cat sat on the mat.", "The cat is on the mat.")
    [cause] = metrics.why(str(printed), e).causes
    assert cause.settings["preset"] == "evaluate"


def test_mean_rouge_scores_of_a_test_set():
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"])
    each = [scorer.score_multi(*pair) for pair in zip(REFERENCES, CANDIDATES, strict=True)]
    printed = str({name: fmean(x[name].fmeasure for x in each) for name in scorer.rouge_types})
    [cause] = metrics.why(printed, TEST_SET).causes
    assert cause.settings == {"rouge_preset": "rouge-score"}
    assert "random resamples" in metrics.why("{'rouge1': 0.812345}", TEST_SET).notes[0]
