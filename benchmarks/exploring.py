"""A benchmark of exploring: the server's time for each view, and the same work in libraries."""

from collections.abc import Callable
from statistics import median

import sacrebleu
from sklearn import metrics as sk

import metrics
from benchmarks.links import visit
from benchmarks.timing import timed
from benchmarks.worst_links import Query
from metrics.exploring.comparison import as_text
from metrics.exploring.sweeps import height, run_sweep
from metrics.exploring.texts import word_effects
from metrics.registry import record_of
from tests.server import Server, serve

VISITS = 20
AIM_SECONDS = 0.15
REFERENCE = (
    "After a long debate, the committee agreed on Monday to repair the old bridge before winter "
    "and to keep one lane open for buses."
)
CANDIDATE = (
    "On Monday the committee agreed, after much debate, to mend the old bridge before the winter "
    "and keep a lane open for the buses."
)
_PAIR = {"candidate": CANDIDATE, "reference": REFERENCE}
_COUNTS = metrics.counts(tp=412, fp=57, fn=93, tn=4_438)
VIEWS: list[tuple[str, str, Query]] = [
    *(("counts", view, {"explore": view}) for view in ("prevalence", "fp", "beta")),
    ("counts", "pinned", {"pinned": as_text(_COUNTS)}),
    ("classes", "size", {"explore": "size"}),
    ("thresholds", "pinned", {"lesson": "curves-cross"}),
    *(
        (page, view, {**_PAIR, "explore": view})
        for page in ("bleu", "rouge", "chrf", "wer")
        for view in ("words", "edits", "length")
    ),
    ("bleu", "order", {**_PAIR, "explore": "order"}),
    ("bleu", "pinned", {**_PAIR, "pinned": as_text(metrics.bleu(REFERENCE, CANDIDATE))}),
    ("compare", "edits", {**_PAIR, "candidate2": REFERENCE, "explore": "edits"}),
    ("ranking", "k", {"explore": "k"}),
    ("perplexity", "probability", {"source": "sequence", "explore": "probability"}),
    ("perplexity", "k", {"source": "ngram", "explore": "k"}),
    ("leaderboards", "k", {"tool": "pass_at_k", "explore": "k"}),
    ("difference", "n", {"source": "one", "explore": "n"}),
]


def _seconds(server: Server, page: str, query: Query) -> tuple[float, float]:
    """Return the server's CPU time for the first visit, and its mean for later ones."""
    first, *later = (visit(server, page, query) for _ in range(1 + VISITS))
    if first.showed != "result":
        raise RuntimeError(f"/{page} showed a {first.showed}")
    return first.seconds, sum(x.seconds for x in later) / VISITS


def _ratio(name: str, ours: Callable[[], list[float]], peer: Callable[[], list[float]]) -> None:
    if any(abs(a - b) > 1e-9 for a, b in zip(ours(), peer(), strict=True)):
        raise RuntimeError(f"{name}: the two disagree")
    own, other = map(
        median, zip(*((timed(ours)[0], timed(peer)[0]) for _ in range(7)), strict=True)
    )
    print(f"{name}: {1000 * own:.1f} ms, {own / other:.2f}× the peer")


def _against_peers() -> None:
    sweep = next(iter(record_of(_COUNTS).exploration.sweeps(_COUNTS)))
    cases, prevalences = ([1, 1, 0, 0], [1, 0, 1, 0]), sorted({*sweep.values, sweep.present})
    weights = [list(sweep.arguments(x).values()) for x in prevalences]
    _ratio(
        "MCC against prevalence (scikit-learn)",
        lambda: [height(point.results["mcc"]) or 0 for point in run_sweep(_COUNTS, sweep).points],
        lambda: [sk.matthews_corrcoef(*cases, sample_weight=each) for each in weights],
    )
    e, words = metrics.chrf(CANDIDATE, REFERENCE), CANDIDATE.split()
    shorter = [" ".join(words[:i] + words[i + 1 :]) for i in range(len(words))]
    _ratio(
        "chrF without each word (sacrebleu)",
        lambda: [float(e["chrf"]) + (effect.gain or 0) for effect in word_effects(e)],
        lambda: [sacrebleu.sentence_chrf(text, [REFERENCE]).score / 100 for text in shorter],
    )


def run() -> None:
    print(f"{'ms of CPU for the whole page':<32}{'first':>8}{'later':>8}{'to the aim':>12}")
    with serve() as server:
        for page in dict.fromkeys(page for page, *_ in VIEWS):
            visit(server, page, {"present": "true"})  # This loads the page, and explores nothing.
        for page, view, query in VIEWS:
            first, later = _seconds(server, page, query)
            cells = f"{1000 * first:>8.0f}{1000 * later:>8.0f}{later / AIM_SECONDS:>11.2f}×"
            print(f"{f'/{page}, {view}':<32}{cells}", flush=True)
    _against_peers()
