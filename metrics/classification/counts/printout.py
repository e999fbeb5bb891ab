"""What a classification report says about one positive class."""

from typing import Any

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout
from ..confusion import Confusion
from ..report import Report, read_report

_USUAL_POSITIVES = "1", "1.0", "true", "yes", "positive", "pos"


def _counts(e: Explanation[Any]) -> Confusion:
    """Return the confusion matrix of four counts, or the one at a threshold."""
    counts: Confusion = e.detail if isinstance(e.detail, Confusion) else e.detail.confusion
    return counts


def _positives(e: Explanation[Any]) -> int:
    counts = _counts(e).counts
    return counts["tp"] + counts["fn"]


def _positive_row(report: Report, e: Explanation[Any]) -> str:
    """Return the positive class: by its name, else by its size, else the one that sorts last."""
    named = [x for x in (_counts(e).positive.lower(), *_USUAL_POSITIVES) if x in report.classes]
    sized = [name for name, row in report.classes.items() if row.support == _positives(e)]
    return named[0] if named else (sized or list(report.classes))[-1]


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or not report.classes:
        return None
    positive = _positive_row(report, e)
    row, others = report.classes[positive], [x for x in report.classes if x != positive]
    results = row.scores()
    if len(others) == 1:
        negative = report.classes[others[0]]
        results |= {**report.accuracy, "specificity": negative.recall, "npv": negative.precision}
    hint = ""
    if row.support != _positives(e):
        hint = (
            f"Your report has {row.support:,.0f} actual positives (the support of that class), "
            f"and the input here has {_positives(e):,}."
        )
    return Clues(
        results,
        checks=lambda other: [_positives(other) == row.support],
        hint=lambda: hint,
        is_a_report=True,
    )
