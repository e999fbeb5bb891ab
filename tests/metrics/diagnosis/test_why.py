import random
import re

import pytest

import metrics
from metrics.diagnosis.trials import arguments_of, trials
from metrics.lookup import record_of
from metrics.working.slips import FormulaSlip
from metrics.working.terms import step
from tests.support import MESSY, random_pairs, recorded

CAT = metrics.bleu("The cat sat on the mat.", "The cat is on the mat.")
MEDICAL = metrics.counts(tp=40, fp=5, fn=10, tn=45)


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


def test_coarse_impossible_and_large():
    assert "coarse" in metrics.why("0.5", CAT).notes[0]
    impossible = metrics.why("0.123", metrics.perplexity(probabilities=[0.6]))
    assert (impossible.kind, impossible.causes) == ("impossible", [])
    assert impossible.tried
    [pair] = random_pairs(1, shortest=900, longest=900)
    assert "narrowed" in metrics.why("0.123456", metrics.bleu(*pair)).notes[0]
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
        (MEDICAL, "f1", "84.21", "multiplied by 100"),
        (MEDICAL, "precision", "0.800", "transposed"),
        (MEDICAL, "precision", "9/11", "other class"),
        (MEDICAL, "f1", "38/45", "plain mean"),
        (MEDICAL, "f1", "4/19", "½ in place of 2"),
        (MEDICAL, "precision", "0.8888", "cut off"),
        (
            metrics.classes(["a", "None", "b"], ["a", "b", "b"]),
            "accuracy",
            "1.0",
            "None are dropped",
        ),
        (RANKED, "precision", "2/3", "> in place of ≥"),
        (RANKED, "roc_auc", "1/6", "1 − AUC"),
        (RANKED, "roc_auc", "19/24", "hard labels"),  # (3/4 + 5/6) / 2
        (RANKED, "average_precision", "29/36", "retrieved"),  # (1 + 2/3 + 3/4) / 3
        (REPEATS, "bleu", "1.000", "no clipping"),
        (CAT, "bleu", "0.6000", "2-gram precision taken for"),
        (CAT, "bleu", "101/240", "arithmetic mean"),  # (5/6 + 3/5 + 1/4 + 0) / 4
        (metrics.bleu(**CAT.inputs, max_order=3), "bleu", "0.74006", "log10"),  # 0.5 ** (1 / ln 10)
        (metrics.rouge("cats running", "cat runs"), "f1", "1.000", "stem = true"),
        (HALVES, None, "2.6141", "2 to the power"),  # 2 ** ln 4
        (HALVES, None, "1.3863", "Mean surprise"),
        (HALVES, None, "0.2500", "reciprocal"),
        (HALVES, None, "16.00", "no division by N"),
    ],
)
def test_slips_worked_by_hand(e, result, typed, cause):
    assert cause in said(metrics.why(typed, e, result=result))


# A part of a recorded call's name, and what its true cause is called. The first that fits counts.
TRUE_CAUSES = {
    "[ref_str]": "strings are given to nltk",
    "[ref_tokens]": "nested wrongly for nltk",
    "(C,[[r1]": "nested wrongly for sacrebleu",
    "(C,R)": "not nested",
    "mean(": "mean of sentence scores",
    "auto_reweigh": "effective_order = true",
    "tokenize=char": "tokenizer = char",
    "tokenize=none": "tokenizer = whitespace",
    "method1": "smoothing = floor",
    "=floor": "smoothing = floor",
    "method2": "smoothing = add-k",
    "=add-k": "smoothing = add-k",
    "method3": "smoothing = exp",
    "evaluate.bleu(smooth)": "smoothing = add-one|evaluate",
    "torchmetrics.bleu(smooth)": "smoothing = add-k|torchmetrics",
    "sacre_bleu": "tokenizer = 13a|torchmetrics",
    "sacrebleu.sentence": "sacrebleu-sentence",
    "sacrebleu.corpus": "sacrebleu-corpus",
    "newline per sentence": "own line",
    "pltrdy": "pltrdy",
    "perl": "perl",
    "rouge1_": "mean of rouge_score’s",
    "rouge": "rouge-score",
    "nltk.lm": "nltk",
    "nltk": "nltk",
    "evaluate": "evaluate",
    "torchmetrics.bleu": "torchmetrics",
    "zero_division=1": "counted as 1",
    "zero_division": "counted as 0",
    "binary_f1": "counted as 0",
    "precision(": "swapped",
    "harmonic mean": "F1 of the macro means",
    "multiclass_accuracy": "Macro recall",
    "ACC_Macro": "accuracy against the rest",
    "auc(recall": "trapezoid",
    "sklearn.roc_auc": "1 − AUC",
    "exp(mean of": "geometric mean",
    "mean of per-sequence": "Mean of perplexities",
    "[1:]": "first token",
    "per word": "per word",
    "per byte": "per byte",
}
UNKNOWN = ("method4", "method5", "method6", "method7", "perplexity(p)", "confusion_matrix")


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
        return metrics.ngram_perplexity(given["train"], given["test"], k=1), None
    if kind == "P":
        numbers = given.get("probabilities") or given["sequences"]
        return metrics.perplexity(probabilities=numbers, tokens=given.get("tokens")), None
    if "scores" in given:
        e = metrics.thresholds(
            given["y_true"], given["scores"], positive="fraud" if "fraud" in given["y_true"] else 1
        )
        return e, "roc_auc" if "roc" in call else "average_precision"
    if 2 in given["y_true"]:
        accuracy = "acc" in call.lower()
        return metrics.classes(
            given["y_true"], given["y_pred"]
        ), "accuracy" if accuracy else "macro_f1" if "harmonic" in call else None
    pairs = list(zip(given["y_true"], given["y_pred"], strict=True))
    cells = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
    e = metrics.counts(**{cell: pairs.count(pair) for cell, pair in cells.items()})
    return e, next(key for key in ("f1", "precision", "recall") if key in call)


@pytest.mark.parametrize("case", recorded("libraries"), ids=lambda case: case["id"])
def test_recorded_library_values_are_explained(case):
    for call, value in case["values"].items():
        if not any(part in call for part in UNKNOWN):
            e, result = ask(case, call)
            diagnosis = metrics.why(repr(value), e, result=result)
            if diagnosis.kind != "right":
                name = call.replace("reversed C,[[r2]", "C,[[r1]")
                true_cause = next(cause for part, cause in TRUE_CAUSES.items() if part in name)
                assert re.search(true_cause, said(diagnosis)), (call, diagnosis.verdict)


def random_explanations(rng):
    for pair in random_pairs(6, MESSY, shortest=6):
        yield metrics.bleu(*pair)
        yield metrics.rouge(*pair, variant=rng.choice(["1", "2", "L", "S4"]))
        yield metrics.counts(**{cell: rng.randint(1, 99) for cell in ("tp", "fp", "fn", "tn")})
        yield metrics.classes(rng.choices("abc", k=40), rng.choices("abc", k=40))
        yield metrics.thresholds([0, 1] * 15, [rng.randint(0, 20) / 20 for _ in range(30)])
        yield metrics.perplexity(probabilities=[rng.randint(1, 99) / 100 for _ in range(5)])


def plant(e, key, rng):
    """A random cause that moves this result: the words for it, and the value it gives."""
    metric = record_of(e)
    causes = [
        *trials(e, metric),
        *(s for s in metric.slips if isinstance(s, FormulaSlip) and key in s.results),
    ]
    for cause in rng.sample(causes, len(causes)):
        try:
            if isinstance(cause, FormulaSlip):
                formula, words = cause.work(e, key), [cause.description]
            else:
                formula = metric.score(**{**e.inputs, **e.settings, **arguments_of(cause)})[key]
                words = [change.description for change in cause]
        except metrics.InputError:
            continue
        if formula is None or not (result := step("", formula)).defined:
            continue
        if not e[key].defined or abs(float(result) - float(e[key])) > 1e-4:
            return words, float(result)
    return None


def test_a_planted_cause_is_always_found():
    rng, planted = random.Random(11), 0
    for e in random_explanations(rng):
        for _ in range(3):
            key = rng.choice(record_of(e).usual_results(e))
            if cause := plant(e, key, rng):
                words, value = cause
                ways = [
                    way for c in metrics.why(f"{value:.7e}", e, result=key).causes for way in c.ways
                ]
                # Of a pair, a change that made no difference is rightly left out.
                assert {", and ".join(words), *words} & set(ways), (e.inputs, words)
                planted += 1
    assert planted > 80


def test_a_random_six_digit_number_rarely_gets_a_cause():
    rng = random.Random(12)
    found = [
        bool(
            metrics.why(
                f"{rng.uniform(*((1, 10) if e.metric == 'perplexity' else (0.1, 1))):.6g}", e
            ).causes
        )
        for e in random_explanations(rng)
        for _ in range(9)
    ]
    assert sum(found) < len(found) / 100
