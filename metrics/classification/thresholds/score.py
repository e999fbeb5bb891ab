"""A model that gives scores: its counts at one threshold, and its curves over all of them."""

from collections.abc import Iterable

from ... import checks
from ...checks import Numeric
from ...working.explanation import Explanation
from ...working.terms import step
from ..confusion import confusion
from .outline import outline
from .ranking import Ranking, rank
from .story import AtThreshold, tell


def thresholds(
    actual: Iterable[object],
    scores: Iterable[object],
    *,
    at: Numeric = 0.5,
    positive: object = None,
) -> Explanation[AtThreshold]:
    """A score ≥ `at` is predicted positive. Takes lists, numpy arrays and pandas series.

    >>> thresholds([1, 0, 1], [0.9, 0.8, 0.3])["average_precision"].value
    Fraction(5, 6)
    """
    return at_threshold(rank(actual, scores, positive), at)


def at_threshold(ranking: Ranking, at: Numeric) -> Explanation[AtThreshold]:
    """Moving the threshold needs no new sort."""
    threshold = float(checks.number(at, "The threshold"))
    counts = ranking.curve.counts_at(threshold)
    # "Predicted 1" reads badly in a sentence.
    bare = checks.parse_number(ranking.positive) is not None
    names = ("positive", "negative") if bare else (ranking.positive, ranking.negative)
    c = confusion(counts["tp"], counts["fp"], counts["fn"], counts["tn"], *names)
    results = {cell: step(cell.upper(), getattr(c, cell)) for cell in counts}
    results |= {"precision": c.precision, "recall": c.recall, "f1": c.f1, **ranking.areas}
    return Explanation(
        metric="thresholds",
        title="Thresholds and curves",
        inputs={"actual": ranking.actual, "scores": ranking.scores},
        settings={"at": threshold, "positive": ranking.positive},
        results=results,
        headline=("precision", "recall", "f1", "average_precision", "roc_auc"),
        detail=AtThreshold(ranking, threshold, c),
        tell=tell,
        sketch=outline,
    )
