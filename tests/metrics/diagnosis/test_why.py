import math
import random
import re
from itertools import combinations

import pytest

import metrics
from metrics.core.budget import Budget
from metrics.diagnosis.inquiry import Inquiry
from metrics.diagnosis.reported import read_number
from metrics.diagnosis.scoring import Scorer
from metrics.diagnosis.trials import Trials, described
from metrics.registry import record_of
from tests.contract.examples import WITHOUT_MODEL, each_of, variations
from tests.support import random_pairs, recorded

TIMES_100 = re.compile("multiplied by 100")
BETWEEN_CHANGES = r", and (?!transposed|the shorter|the first listed)"
CAT = metrics.bleu("The cat sat on the mat.", "The cat is on the mat.")
MEDICAL = metrics.counts(tp=40, fp=5, fn=10, tn=45)


def ways(diagnosis):
    """Each way to the number, as the set of its changes, without their meanings in brackets."""
    return [
        {re.sub(r"( = \S+) \(.*", r"\1", part) for part in re.split(BETWEEN_CHANGES, way)}
        for cause in diagnosis.causes
        for way in cause.ways
    ]


def said(diagnosis):
    return " | ".join(cause.description for cause in diagnosis.causes)


@pytest.mark.parametrize("typed", ["0.842", "0,8421", "84.2%", "16/19", "8.421e-1", "F1 = 0.84"])
def test_a_right_number_however_it_is_typed(typed):
    assert metrics.why(typed, MEDICAL, result="f1").kind == "right"


def test_the_tolerance_comes_from_the_digits():
    assert metrics.why("0.8420", MEDICAL, result="f1").kind == "unexplained"
    assert metrics.why("1", MEDICAL, result="precision").kind != "right"


def test_a_sacrebleu_line_is_traced_to_its_tokenizer():
    line = "BLEU = 48.89 85.7/66.7/40.0/25.0 (BP = 1.000 ratio = 1.000 hyp_len = 7 ref_len = 7)"
    first = metrics.why(line, CAT).causes[0]
    assert first.ways[0] == "the defaults of sacrebleu-sentence"
    assert "tokenizer = 13a" in first.description
    assert (str(first.ours.value), str(first.theirs.value)) == ("5/6", "6/7")
    assert metrics.why("48,89", metrics.bleu(**CAT.inputs, **first.settings)).kind == "right"


def test_a_change_that_makes_no_difference_is_left_out():
    assert "reference_length" not in said(metrics.why("0.488923", CAT))


def test_our_own_score_out_of_100_is_said_to_agree():
    assert "agrees with our score" in metrics.why("84.21", MEDICAL).verdict  # F1 is 80/95.
    assert "agrees" not in metrics.why("84.44", MEDICAL).verdict  # The plain mean of P and R.


def test_it_agrees_even_where_a_library_that_prints_out_of_100_comes_first():
    # The fourth root of 5/6 × 3/5 × 2/4 × 1/3 is 0.53728.
    found = metrics.why("53.7", metrics.bleu("the cat sat on the mat", "the cat sat on a mat"))
    assert "agrees with our score" in found.verdict
    assert not found.notes


def test_coarse_impossible_and_large():
    assert "proves little" in metrics.why("0.5", CAT).notes[0]
    impossible = metrics.why("0.123", metrics.perplexity(probabilities=[0.6]))
    assert (impossible.kind, impossible.causes) == ("impossible", [])
    assert impossible.tried
    [pair] = random_pairs(1, shortest=900, longest=900)
    assert "narrowed" in metrics.why("0.123456", metrics.rouge(*pair)).notes[0]
    with pytest.raises(metrics.InputError, match="not a number"):
        metrics.why("lots", CAT)


RANKED = metrics.thresholds(
    [1, 0, 1, 1, 0, 1, 0, 0, 0, 0], [0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1], at=0.7
)
REPEATS = metrics.bleu("the the the cat", ["the cat sat", "a the dog ran off"], max_order=1)
HALVES = metrics.perplexity(probabilities=[0.5, 0.125])


@pytest.mark.parametrize(
    ("e", "result", "typed", "cause"),
    [
        (MEDICAL, "f1", "84.21", TIMES_100.pattern),
        (MEDICAL, "precision", "0.800", "transposed.*swapped"),
        (MEDICAL, "precision", "9/11", "other class.*positive"),
        (MEDICAL, "f1", "38/45", "F1.*(plain|arithmetic) mean"),
        (MEDICAL, "f1", "4/19", "F1.*½"),
        (MEDICAL, "precision", "0.8888", "not rounded"),
        (
            metrics.classes(["a", "None", "b"], ["a", "b", "b"]),
            "accuracy",
            "1.0",
            "None.*pandas",
        ),
        (RANKED, "precision", "2/3", ">.*≥"),
        (RANKED, "roc_auc", "1/6", "1 − AUC"),
        (RANKED, "roc_auc", "19/24", "labels.*scores"),  # (3/4 + 5/6) / 2
        (
            RANKED,
            "average_precision",
            "29/36",
            "only.*retrieved",
        ),  # (1 + 2/3 + 3/4) / 3
        (REPEATS, "bleu", "1.000", "not clipped"),
        (CAT, "bleu", "0.6000", "^weights = 0 1 0 0$"),
        (CAT, "bleu", "101/240", "arithmetic mean"),  # (5/6 + 3/5 + 1/4 + 0) / 4
        (
            metrics.bleu(**CAT.inputs, max_order=3),
            "bleu",
            "0.74006",
            "base-10 logarithms",
        ),  # 0.5 ** (1 / ln 10)
        (metrics.rouge("cats running", "cat runs"), "f1", "1.000", "stem = true"),
        (HALVES, None, "2.6141", r"bases.*\b2\b.*nats"),  # 2 ** ln 4
        (HALVES, None, "1.3863", "nats.*Perplexity"),
        (HALVES, None, "0.2500", "reciprocal"),
        (HALVES, None, "16.00", "not divided by N"),
    ],
)
def test_mistakes_worked_by_hand(e, result, typed, cause):
    alone = [way.pop() for way in ways(metrics.why(typed, e, result=result)) if len(way) == 1]
    assert len({change for change in alone if re.search(cause, change)}) == 1


# A part of a recorded call's name, and what that part really changes. A call has all that fit.
# A change is given in full, or as a pattern of the words that tell it from the others.
TRUE_CHANGES = {
    "sacrebleu.sentence_bleu": ["the defaults of sacrebleu-sentence"],
    "sacrebleu.corpus_bleu": ["the defaults of sacrebleu-corpus"],
    "sacrebleu.": [TIMES_100],
    "nltk.": ["the defaults of nltk"],
    "evaluate.bleu": ["the defaults of evaluate"],
    "torchmetrics.bleu": ["the defaults of torchmetrics"],
    "torchmetrics.sacre_bleu": ["the defaults of torchmetrics", "tokenizer = 13a"],
    "evaluate.bleu(smooth)": ["smoothing = add-one"],
    "torchmetrics.bleu(smooth)": ["smoothing = add-k"],
    "auto_reweigh": ["effective_order = true"],
    "tokenize=char": ["tokenizer = char"],
    "tokenize=none": ["tokenizer = whitespace"],
    "smooth_method=none": ["smoothing = none"],
    **dict.fromkeys(["method1", "=floor"], ("smoothing = floor",)),
    **dict.fromkeys(["method2", "=add-k"], ("smoothing = add-k",)),
    "method3": ["smoothing = exp"],
    **{f"method{n}": [f"smoothing = method{n}"] for n in range(4, 8)},
    "[ref_str]": [re.compile("strings.*nltk.*characters")],
    "[ref_tokens]": [re.compile("nested.*nltk.*each word")],
    "C,[[r": [re.compile("nested.*sacrebleu.*first segment")],
    "(C,R)": [re.compile("nested.*sacrebleu.*letters")],
    "mean(sacrebleu": [re.compile("mean.*sentence.*sacrebleu-sentence")],
    "mean(nltk": [re.compile("mean.*sentence.*nltk")],
    **dict.fromkeys(["rouge_score", ".rouge "], ("the defaults of rouge-score",)),
    "perl(": ["the defaults of perl"],
    "newline per sentence": [re.compile("ROUGE-Lsum.*own line")],
    "pltrdy": [re.compile("pltrdy")],
    "rouge1_fmeasure": ["rouge_preset = rouge-score"],
    "rouge1_precision": [re.compile("mean.*rouge_score.*precision")],
    "rouge1_recall": [re.compile("mean.*rouge_score.*recall")],
    "zero_division=1": ["0/0 is counted as 1 (zero_division)"],
    **dict.fromkeys(["zero_division=warn", "binary_f1"], ("0/0 is counted as 0 (zero_division)",)),
    "precision(": [re.compile("transposed.*swapped")],
    "harmonic mean": [re.compile("F1 of macro precision and recall")],
    "multiclass_accuracy": [re.compile("Macro recall.*Accuracy")],
    "ACC_Macro": [re.compile("one-versus-rest accuracy.*averaged")],
    "auc(recall": [re.compile("trapezoid")],
    "sklearn.roc_auc": [re.compile("1 − AUC")],
    "exp(mean of": [re.compile("geometric mean.*perplexities")],
    "formula: mean of per-sequence": [re.compile("Mean of perplexities")],
    "[1:]": [re.compile("first token.*not")],
    "per word": [re.compile("per word")],
    "per byte": [re.compile("per byte")],
    "perplexity(p)": [re.compile("probabilities.*logits")],
}


def all_among(way, true_changes):
    patterns = [x for x in true_changes if isinstance(x, re.Pattern)]
    return all(any(x.search(change) for x in patterns) for change in way - true_changes)


def ask(case, call):
    """The explanation of a recorded case, and the result that the call reported."""
    given, kind = case["input"], case["id"][0]
    if "candidates" in given:
        flip = -1 if "reversed" in call else 1
        e = metrics.corpus(given["candidates"][::flip], given["references"][::flip])
        return e, "bleu" if kind == "B" else "mean_rouge1"
    if kind == "B":
        return metrics.bleu(
            **given, preset="textbook" if given["references"][0].strip() else "nltk"
        ), "bleu"
    if kind == "R":
        name = call.rpartition(" ")[2].replace("-1.2", "")
        part = {"P": "precision", "R": "recall"}.get(name.partition(".")[2], "f1")
        return metrics.rouge(**given, variant=name.partition(".")[0]), part
    if "train" in given:
        return metrics.ngram_perplexity(given["train"], given["test"], k=1), "perplexity"
    if kind == "P":
        numbers = given.get("probabilities") or given["sequences"]
        return metrics.perplexity(probabilities=numbers, tokens=given.get("tokens")), "perplexity"
    if "scores" in given:
        e = metrics.thresholds(
            given["y_true"], given["scores"], positive="fraud" if "fraud" in given["y_true"] else 1
        )
        return e, "roc_auc" if "roc" in call else "average_precision"
    if 2 in given["y_true"]:
        keys = {"acc": "accuracy", "micro": "micro_f1", "task=": "micro_f1", "": "macro_f1"}
        key = next(key for part, key in keys.items() if part in call.lower())
        return metrics.classes(given["y_true"], given["y_pred"]), key
    pairs = list(zip(given["y_true"], given["y_pred"], strict=True))
    cells = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
    e = metrics.counts(**{cell: pairs.count(pair) for cell, pair in cells.items()})
    if "confusion_matrix" in call:
        return e, None
    return e, next(key for key in ("f1", "precision", "recall") if key in call)


def equals_ours(value, ours):
    """To the digits recorded: the Perl script prints five, and torchmetrics has float32's."""
    digits = 5 if value == round(value, 5) else 6
    tolerance = 0.51 * 10**-digits if value > 1e-5 else 0
    return ours.defined and float(ours) == pytest.approx(value, rel=2e-7, abs=tolerance)


@pytest.mark.parametrize("case", recorded("libraries"), ids=lambda case: case["id"])
def test_recorded_library_values_are_explained(case):
    asked = set()
    for call, value in case["values"].items():
        e, result = ask(case, call)
        if result is None:
            # A cell of a matrix is no score. It must at least be one of ours.
            assert value in e.detail.counts.values()
            continue
        true_changes = {
            x for part, changes in TRUE_CHANGES.items() if part in call for x in changes
        }
        if (question := (e.signature, result, value, frozenset(true_changes))) in asked:
            continue
        asked.add(question)
        diagnosis = metrics.why(repr(value), e, result=result)
        if equals_ours(value, e[result]):
            assert diagnosis.kind == "right", call
        else:
            # Of the library's changes, those that made no difference are rightly left out.
            assert any(all_among(way, true_changes) for way in ways(diagnosis)), (
                call,
                diagnosis.verdict,
                said(diagnosis),
            )


def plant(e, key, rng):
    """A random cause that moves this result: the words for it, and the value it gives."""
    scorer = Scorer(Inquiry(e, read_number(0), [key]), Budget(math.inf))
    every = Trials(e, record_of(e)).every()
    for trial in rng.sample(every, len(every)):
        outcome = scorer.outcome(trial)
        if not outcome or not (result := outcome.results.get(key)) or not result.defined:
            continue
        if not e[key].defined or abs(float(result) - float(e[key])) > 1e-4:
            return described(trial), float(result)
    return None


@each_of(metric for metric in WITHOUT_MODEL if metric.mistakes)
def test_a_planted_cause_is_always_found(metric):
    rng, planted = random.Random(11), 0
    # Few causes can move the verdict on one item, so that takes more inputs.
    for _, e in variations(metric, 60):
        key = rng.choice([key for key in metric.usual_results(e) if key != "accuracy"])
        if planted < 8 and (cause := plant(e, key, rng)):
            words, value = cause
            found = {w for c in metrics.why(f"{value:.7e}", e, result=key).causes for w in c.ways}
            # A change that made no difference is rightly left out.
            fewer = (part for n in (1, 2, 3) for part in combinations(words, n))
            assert {", and ".join(part) for part in fewer} & found, (e.inputs, words)
            planted += 1
    assert planted >= 6


@pytest.mark.long
def test_a_random_six_digit_number_rarely_gets_a_cause():
    rng, found = random.Random(12), []
    for metric in WITHOUT_MODEL:
        for _, e in variations(metric, 16 if metric.mistakes else 2):
            low = metric.result(metric.usual_results(e)[0]).low
            number = rng.uniform(1, 10) if low == 1 else rng.uniform(0.1, 1)
            found.append(bool(metrics.why(f"{number:.6g}", e).causes))
    assert len(found) > 200
    assert sum(found) < len(found) / 100
