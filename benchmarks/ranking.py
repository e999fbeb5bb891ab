"""A benchmark of scoring a search run of 1,000,000 lines, against pytrec_eval.

Both timings include parsing the run and the judgments.
"""

import math
import random
import tempfile
from pathlib import Path

import pytrec_eval

import metrics
from benchmarks.timing import timed
from metrics.retrieval.record import read_files

LINES, REPEATS = 1_000_000, 3
_MEASURES = ["P_10", "recall_10", "recip_rank", "map", "ndcg", "ndcg_cut_10"]


def _write(run: Path, qrels: Path, depth: int) -> None:
    """Write a random run and its judgments.

    One result in ten is judged, as is an equal number of documents that were never retrieved.
    """
    rng, judged = random.Random(0), depth // 10
    with run.open("w", encoding="utf-8") as results, qrels.open("w", encoding="utf-8") as grades:
        for query in range(LINES // depth):
            documents = rng.sample(range(10**7), depth + judged)
            scores = sorted((rng.uniform(0, 30) for _ in range(depth)), reverse=True)
            for rank, (document, score) in enumerate(zip(documents, scores, strict=False), 1):
                print(query, "Q0", f"D{document}", rank, f"{score:.4f}", "made-up", file=results)
            for document in rng.sample(documents[:depth], judged) + documents[depth:]:
                print(query, 0, f"D{document}", rng.choice([0, 0, 1, 2, 3]), file=grades)


def _ours(run: Path, qrels: Path) -> list[float]:
    inputs, _ = read_files(run.read_bytes(), qrels.read_bytes())
    e = metrics.mean_ranking(**inputs)
    assert e.summary
    return [float(result) for result in e.results.values()]


def _theirs(run: Path, qrels: Path) -> list[float]:
    with run.open(encoding="utf-8") as results, qrels.open(encoding="utf-8") as grades:
        evaluator = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(grades), _MEASURES)
        queries = evaluator.evaluate(pytrec_eval.parse_run(results)).values()
    return [sum(scores[measure] for scores in queries) / len(queries) for measure in _MEASURES]


def run() -> None:
    print(f"{LINES:,} lines; processor time, the fastest of {REPEATS}, taken in turns.")
    print(f"{'queries × results':<20}{'ours s':>9}{'pytrec_eval s':>15}{'ratio':>8}")
    for depth in 1000, 100, 10:
        with tempfile.TemporaryDirectory() as folder:
            files = Path(folder) / "run", Path(folder) / "qrels"
            _write(*files, depth)
            rounds = [(timed(_ours, *files), timed(_theirs, *files)) for _ in range(REPEATS)]
        (ours, means), (theirs, expected) = (min(side) for side in zip(*rounds, strict=True))
        if not all(map(math.isclose, means, expected)):
            raise AssertionError(f"the means differ: {means} against {expected}")
        shape = f"{LINES // depth:,} × {depth:,}"
        print(f"{shape:<20}{ours:>9.2f}{theirs:>15.2f}{ours / theirs:>7.2f}×")
