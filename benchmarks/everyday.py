"""Everyday jobs beside the usual way to do each: loops of sentences, long lists and commands.

The data are generated. Each time is processor time, the fastest of three, taken in turns.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from sklearn import metrics as sk

import metrics
from benchmarks.scoring import forget_tokenized, generated_test_set
from benchmarks.timing import timed
from tests.server import ROOT

REPEATS, SENTENCES = 3, 500
# A job returns a score. A command returns None, because its output is not compared.
Job = Callable[[], float | None]
# Commands are timed with their bytecode cached, as it is after an install.
_CACHING = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
_NUMPY_SCRIPT = """
import sys, numpy as np
texts = [np.array(text.split(), float) for text in open(sys.argv[1]).read().split("\\n\\n")]
print(np.exp(-np.concatenate(texts).mean()), np.mean([np.exp(-text.mean()) for text in texts]))
"""


class Row(NamedTuple):
    work: str
    peer: str
    aim: float
    ours: Job
    theirs: Job


def installed_in(folder: Path) -> Path:
    """Return the folder, in which the checkout now has the name that pip gives it."""
    (folder / "metric_explainer").symlink_to(ROOT)
    return folder


def command(folder: Path, *arguments: str | Path) -> Job:
    def run() -> None:
        subprocess.run(
            [sys.executable, *arguments], cwd=folder, check=True, capture_output=True, env=_CACHING
        )

    return run


def _commands(folder: Path) -> Iterator[Row]:
    rng, numbers = random.Random(0), folder / "logprobs.txt"
    texts = ("\n".join(f"{-rng.expovariate(0.4):.5f}" for _ in range(5_000)) for _ in range(20))
    numbers.write_text("\n\n".join(texts))
    ours = command(folder, "-m", "metric_explainer", "perplexity", numbers)
    theirs = command(folder, "-c", _NUMPY_SCRIPT, numbers)
    yield Row("perplexity command, 100,000 values", "a numpy script", 3, ours, theirs)
    said, heard = (ROOT / f"assets/samples/{name}.txt" for name in ("references", "candidates"))
    ours = command(folder, "-m", "metric_explainer", "corpus", heard, "-r", said, "--metric", "wer")
    theirs = command(folder, "-m", "jiwer.cli", "-r", said, "-h", heard)
    yield Row("corpus --metric wer, six lines", "jiwer's command", 3, ours, theirs)


def _loops() -> Iterator[Row]:
    pairs = list(zip(*generated_test_set(SENTENCES), strict=True))
    scorer, bleu, chrf = (
        RougeScorer(["rouge1"]),
        sacrebleu.BLEU(effective_order=True),
        sacrebleu.CHRF(),
    )

    def loop(name: str, peer: str, aim: float, *scores: Callable[[str, str], float]) -> Row:
        def mean(score: Callable[[str, str], float]) -> Job:
            return lambda: math.fsum(score(*pair) for pair in pairs) / len(pairs)

        return Row(f"{name}, {SENTENCES} sentences in a loop", peer, aim, *map(mean, scores))

    yield loop(
        "wer",
        "jiwer",
        1.5,
        lambda c, r: float(metrics.wer(c, r)["wer"]),
        lambda c, r: jiwer.wer(r, c),
    )
    yield loop(
        "bleu",
        "sacrebleu",
        1,
        lambda c, r: float(metrics.bleu(c, r, preset="sacrebleu-sentence")["bleu"]),
        lambda c, r: bleu.sentence_score(c, [r]).score / 100,
    )
    yield loop(
        "rouge",
        "rouge_score",
        1,
        lambda c, r: float(metrics.rouge(c, r, preset="rouge-score")["f1"]),
        lambda c, r: scorer.score(r, c)["rouge1"].fmeasure,
    )
    yield loop(
        "chrf",
        "sacrebleu",
        1,
        lambda c, r: float(metrics.chrf(c, r)["chrf"]),
        lambda c, r: chrf.sentence_score(c, [r]).score / 100,
    )


def _ranking(size: int) -> Row:
    grades = np.random.default_rng(0).choice(4, size, p=[0.7, 0.15, 0.1, 0.05])
    return Row(
        f"ranking, {size:,} grades",
        "ndcg_score",
        2,
        lambda: float(metrics.ranking(grades)["ndcg"]),
        lambda: sk.ndcg_score([grades], [-np.arange(size)]),
    )


def _classes() -> Row:
    rng = np.random.default_rng(0)
    actual = rng.integers(1_000, size=50_000)
    predicted = np.where(rng.random(50_000) < 0.7, actual, rng.integers(1_000, size=50_000))
    return Row(
        "classes, 1,000 classes",
        "classification_report",
        1,
        lambda: float(metrics.classes(actual, predicted)["macro_f1"]),
        lambda: sk.classification_report(actual, predicted, output_dict=True)["macro avg"][
            "f1-score"
        ],
    )


def _corpus() -> Row:
    candidates, references = generated_test_set(3_000)
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])

    def ours() -> float:
        e = metrics.corpus(
            candidates, references, preset="sacrebleu-corpus", rouge_preset="rouge-score"
        )
        return float(e["bleu"] + e["mean_rougeL"])

    def theirs() -> float:
        each = [x["rougeL"].fmeasure for x in map(scorer.score, references, candidates)]
        return float(sacrebleu.corpus_bleu(candidates, [references]).score / 100 + np.mean(each))

    return Row("corpus, 3,000 segments", "sacrebleu and rouge_score", 0.4, ours, theirs)


def rows(folder: Path) -> Iterator[Row]:
    yield from _commands(folder)
    yield from _loops()
    yield from map(_ranking, (100_000, 1_000_000))
    yield _classes()
    yield _corpus()


def _timed(job: Job) -> tuple[float, float | None]:
    forget_tokenized()
    return timed(job)


def run() -> None:
    print(f"{'work':<38}{'ours ms':>9}{'peer ms':>9}{'ratio':>8}{'aim':>6}  peer")
    with tempfile.TemporaryDirectory() as folder:
        for work, peer, aim, *jobs in rows(installed_in(Path(folder))):
            rounds = [list(map(_timed, jobs)) for _ in range(REPEATS)]
            (ours, score), (theirs, expected) = (min(side) for side in zip(*rounds, strict=True))
            if score is not None and not math.isclose(score, expected or 0):
                raise AssertionError(f"{work}: the scores differ, {score} against {expected}")
            times = f"{1000 * ours:>9.0f}{1000 * theirs:>9.0f}{ours / theirs:>7.2f}×"
            print(f"{work:<38}{times}{aim:>5}×  {peer}", flush=True)
