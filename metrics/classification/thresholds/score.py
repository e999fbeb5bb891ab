"""The `thresholds` metric: the results at one threshold, and the areas under the curves."""

from collections.abc import Iterable, Sequence

from ... import checks
from ...checks import Numeric
from ...core.explanation import Explanation
from ...core.terms import step
from ...questions import Question
from ...reading.cases import scored_cases
from ..confusion import confusion
from .curve import usual_threshold
from .explain import AtThreshold, make_story, outline
from .formula import ScoredCases, rank


@checks.names_our_keywords(
    "Write actual= for y_true, scores= for y_score and positive= for pos_label."
)
def thresholds(
    actual: Iterable[object],
    scores: Iterable[object],
    *,
    at: Numeric | None = None,
    positive: object = None,
    merge: bool | None = None,
    missing: str | None = None,
) -> Explanation[AtThreshold]:
    """Compute precision, recall, F1 and accuracy at a threshold, average precision and ROC AUC.

    A case is predicted positive if its score is at or above `at`. Without `at`, the threshold is
    0.5 for probabilities and 0 for scores on both sides of 0. The inputs may be lists, NumPy arrays
    or pandas columns. `merge` and `missing` answer the questions that ambiguous labels can raise.

    >>> thresholds([1, 0, 1], [0.9, 0.8, 0.3])["average_precision"].value
    Fraction(5, 6)
    """
    cases = scored_cases(actual, scores, None, merge, missing)
    ranking = rank(cases, positive)
    return at_threshold(ranking, usual_threshold(cases.scores) if at is None else at, cases.notes)


def at_threshold(
    ranking: ScoredCases, at: Numeric | Question, notes: Sequence[str] = ()
) -> Explanation[AtThreshold]:
    """Score the cases at one threshold. Their curve is reused, so nothing is sorted again."""
    if isinstance(at, Question):
        raise at
    threshold = float(checks.number(at, "The threshold"))
    counts = ranking.curve.counts_at(threshold)
    # "Predicted 1" reads badly in a sentence.
    bare = checks.parse_number(ranking.positive) is not None
    names = ("positive", "negative") if bare else (ranking.positive, ranking.negative)
    c = confusion(counts["tp"], counts["fp"], counts["fn"], counts["tn"], *names)
    results = {cell: step(cell.upper(), getattr(c, cell)) for cell in counts}
    results |= {"precision": c.precision, "recall": c.recall, "f1": c.f1, "accuracy": c.accuracy}
    results |= ranking.areas
    return Explanation(
        metric="thresholds",
        title="Thresholds and curves",
        inputs={
            "actual": ranking.actual,
            "scores": ranking.scores,
            **(ranking.actual.answers or {}),
        },
        settings={"at": threshold, "positive": ranking.positive},
        results=results,
        headline=("precision", "recall", "f1", "average_precision", "roc_auc"),
        detail=AtThreshold(ranking, threshold, c),
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
