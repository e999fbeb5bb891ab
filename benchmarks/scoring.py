"""A benchmark of our metrics against other libraries, and against a tenth of the input.

The data are generated.
"""

import math
import random
import time
import tracemalloc
from collections.abc import Callable

import jiwer
import numpy as np
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.significance import PairedTest, Result
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp
from sklearn import metrics as sk
from streamlit.testing.v1 import AppTest

import metrics
from metrics.classification.thresholds.chart_data import curve_rows
from metrics.render.html import evidence_html
from tests.server import ROOT

Job = Callable[[], float]
REPEATS = 7
_WORDS = [f"w{n}" for n in range(5_000)]
_ZIPF = np.cumsum(1 / np.arange(1, 5_001)).tolist()


def _pair(rng: random.Random, size: int) -> tuple[str, str]:
    """Return a candidate and its random reference, which differ in about a third of their words."""
    words, others = (rng.choices(_WORDS, cum_weights=_ZIPF, k=size) for _ in range(2))
    changed = [b if rng.random() < 1 / 3 else a for a, b in zip(words, others, strict=True)]
    return " ".join(changed) + ".", " ".join(words) + "."


def generated_test_set(size: int) -> tuple[list[str], list[str]]:
    rng = random.Random(0)
    pairs = [_pair(rng, rng.randint(8, 35)) for _ in range(size)]
    return [candidate for candidate, _ in pairs], [reference for _, reference in pairs]


def forget_tokenized() -> None:
    """Empty sacrebleu's caches, in which a repeat would find every line tokenized already."""
    Tokenizer13a.__call__.cache_clear()
    TokenizerRegexp.__call__.cache_clear()


def _corpus_wer(size: int) -> tuple[Job, Job]:
    """Return our corpus WER job and jiwer's. Only ours also computes the character error rate."""
    candidates, references = generated_test_set(size)
    return (
        lambda: float(metrics.corpus_wer(candidates, references)["wer"]),
        lambda: jiwer.wer(references, candidates),
    )


def _corpus_bleu(size: int) -> tuple[Job, Job]:
    candidates, references = generated_test_set(size)

    def peer() -> float:
        forget_tokenized()
        return float(sacrebleu.corpus_bleu(candidates, [references]).score) / 100

    return lambda: float(
        metrics.corpus_bleu(candidates, references, preset="sacrebleu-corpus")["bleu"]
    ), peer


def _corpus_chrf(size: int) -> tuple[Job, Job]:
    candidates, references = generated_test_set(size)
    return (
        lambda: float(metrics.corpus_chrf(candidates, references)["chrf"]),
        lambda: float(sacrebleu.corpus_chrf(candidates, [references]).score) / 100,
    )


def _bootstrap(size: int) -> tuple[Job, Job]:
    """Return our paired bootstrap job and sacreBLEU's: texts to p-value, with 1,000 resamples."""
    a, references = generated_test_set(size)
    rng = random.Random(1)
    # B loses a word here and gains one there, so that neither system is clearly better.
    b = [
        " ".join(
            rng.choices([ours, theirs, "odd"], [90, 7.5, 2.5])[0]
            for ours, theirs in zip(candidate.split(), reference.split(), strict=True)
        )
        for candidate, reference in zip(a, references, strict=True)
    ]

    def peer() -> float:
        forget_tokenized()
        bleu = {"BLEU": sacrebleu.BLEU(references=[references])}
        test = PairedTest([("a", a), ("b", b)], bleu, references=None, test_type="bs")
        result = test()[1]["BLEU"][1]
        assert isinstance(result, Result)
        return float(result.p_value or 0)

    def ours() -> float:
        return float(metrics.corpus_difference(a, b, references, test="sacrebleu")["p_value"])

    return ours, peer


def _rouge_l(size: int) -> tuple[Job, Job]:
    candidate, reference = _pair(random.Random(0), size)

    def ours() -> float:
        e = metrics.rouge(candidate, reference, variant="L", preset="rouge-score")
        evidence_html(e.stages[1].evidence[0])
        return float(e["f1"])

    return ours, lambda: float(
        RougeScorer(["rougeL"]).score(reference, candidate)["rougeL"].fmeasure
    )


def _curves(size: int) -> tuple[Job, Job]:
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 2, size)
    scores = rng.normal(size=size) + actual

    def ours() -> float:
        e = metrics.thresholds(actual, scores)
        curve_rows(e.detail.ranking.curve)
        return float(e["average_precision"]) + float(e["roc_auc"])

    def peer() -> float:
        # The areas come from the curves, so that the peer sorts twice, not four times.
        precision, recall, _ = sk.precision_recall_curve(actual, scores)
        return float(-np.diff(recall) @ precision[:-1] + sk.auc(*sk.roc_curve(actual, scores)[:2]))

    return ours, peer


def _fastest(*jobs: Callable[[], object]) -> list[float]:
    """Return each job's best time in milliseconds.

    The jobs take turns, so that they share the same background load.
    """

    def once(job: Callable[[], object]) -> float:
        start = time.perf_counter()
        job()
        return 1000 * (time.perf_counter() - start)

    rounds = [[once(job) for job in jobs] for _ in range(REPEATS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _why() -> None:
    app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=60).run()
    app.switch_page("../pages/bleu.py").run()
    e = metrics.bleu(
        *(app.text_area(f"bleu-{name}").value or "" for name in ("candidate", "reference"))
    )
    rerun, search = _fastest(app.run, lambda: metrics.why("0.123456", e))
    print(f"why, on a pair: {search:.0f} ms, {search / rerun:.1f}× a rerun of /bleu")


def run() -> None:
    print(f"Fastest of {REPEATS}. Growth is against the same work at a tenth of the size.")
    print(
        f"{'':<34}{'ours ms':>8}{'peer ms':>9}{'ratio':>8}{'MB':>7}"
        f"{'time growth':>13}{'memory growth':>15}"
    )
    for name, make, size in [
        ("corpus BLEU, 10,000 segments", _corpus_bleu, 10_000),
        ("corpus chrF, 10,000 segments", _corpus_chrf, 10_000),
        ("corpus WER, 10,000 segments", _corpus_wer, 10_000),
        ("paired bootstrap, 2,000 segments", _bootstrap, 2_000),
        ("ROUGE-L, highlighted, 2,000 words", _rouge_l, 2_000),
        ("PR and ROC, 1,000,000 scores", _curves, 1_000_000),
    ]:
        (ours, peer), (tenth, _) = make(size), make(size // 10)
        if not math.isclose(ours(), peer()):
            raise AssertionError(f"{name}: the two disagree, so their times do not compare")
        (own, theirs, small), memory = _fastest(ours, peer, tenth), _peak_megabytes(ours)
        growth = f"{own / small:>12.1f}×{memory / _peak_megabytes(tenth):>14.1f}×"
        print(f"{name:<34}{own:>8.0f}{theirs:>9.0f}{own / theirs:>7.3f}×{memory:>7.1f}{growth}")
    _why()
