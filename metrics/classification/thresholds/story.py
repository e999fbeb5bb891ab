"""The words that go with a threshold and its curves."""

from typing import NamedTuple

import numpy as np

from ...checks import quoted
from ...working.evidence import MOST_ROWS, Table, first_rows
from ...working.explanation import Explanation, Stage, Story
from ...working.values import as_typed, decimal, percent, plural
from ..confusion import Confusion
from ..counts.story import precision_recall_f1, summary
from .curve import Curve
from .ranking import Ranking


class AtThreshold(NamedTuple):
    ranking: Ranking
    at: float
    confusion: Confusion


def _each_of(count: int, noun: str) -> str:
    return f"the one {noun}" if count == 1 else f"each of the {plural(count, noun)}"


def _rises(curve: Curve) -> Table:
    rises = np.flatnonzero(curve.gained)
    columns = (
        a[rises[:MOST_ROWS]].tolist() for a in (curve.thresholds, curve.gained, curve.tp, curve.fp)
    )
    rows = [
        (f"{at:.6g}", f"{gained:,}", f"{tp:,}/{tp + fp:,}")
        for at, gained, tp, fp in zip(*columns, strict=True)
    ]
    return Table(
        ("threshold", "positives gained", "precision"), rows, first_rows(len(rises), "steps")
    )


def _areas(e: Explanation[AtThreshold]) -> list[Stage]:
    curve = e.detail.ranking.curve
    positives, negatives = len(curve.positives), len(curve.negatives)
    right, tied = curve.pairs
    precision = (
        "Lower the threshold one score at a time. Each positive gained adds a step as high as the "
        "precision there. "
        f"Guessing would get about {decimal(positives / (positives + negatives), 2)}, "
        "the share of positives. Joining the points with straight lines instead gives the "
        "trapezoid, another number that also gets called PR AUC."
    )
    roc = (
        f"Pair {_each_of(positives, 'positive')} with {_each_of(negatives, 'negative')}. In "
        f"{right:,} of the {plural(positives * negatives, 'pair')} the positive scores higher, and "
        f"{tied:,} {'ties' if tied == 1 else 'tie'} for half a point. That share is the area under "
        "the ROC curve; guessing gets 0.5."
    )
    steps = [e["average_precision"], e["pr_trapezoid"]]
    return [
        Stage("Average precision", precision, steps, [_rises(curve)], "average_precision"),
        Stage("ROC AUC", roc, [e["roc_auc"]], key="roc_auc"),
    ]


def tell(e: Explanation[AtThreshold]) -> Story:
    ranking, at, c = e.detail
    cases, flagged = len(ranking.scores), c.counts["tp"] + c.counts["fp"]
    cut = Stage(
        "Cut at the threshold",
        f"A score of {as_typed(at)} or more is predicted {c.positive}. That is {flagged:,} of "
        f"{plural(cases, 'case')} ({percent(flagged / cases)}).",
        evidence=[c.table()],
        key="cut",
    )
    notes = []
    low, high = (as_typed(float(ranking.curve.thresholds[i])) for i in (-1, 0))
    if not float(low) <= at <= float(high):
        notes.append(f"The threshold lies outside the scores, which run from {low} to {high}.")
    if e["roc_auc"].defined and e["roc_auc"].number < 0.4:
        notes.append(
            f"Cases of the positive class, {quoted(ranking.positive)}, mostly score lower than the "
            "others, so these scores rank worse than a random baseline."
        )
    return Story(summary(c), [cut, *precision_recall_f1(c), *_areas(e)], notes)
