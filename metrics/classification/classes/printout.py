"""What a classification report says about the averages over several classes."""

from collections import Counter

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout
from ...working.values import joined
from ..report import read_report
from .counts import ClassCounts


def clues(e: Explanation[ClassCounts], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)):
        return None
    results = dict(report.accuracy)
    for average, row in report.averages.items():
        results |= row.scores(f"{average}_")
    # A report may rename its classes, or leave some out, so they are known by their sizes.
    supports = Counter(row.support for row in report.classes.values() if row.support)

    def has_the_sizes(other: Explanation[ClassCounts]) -> list[bool]:
        return [supports <= Counter(other.detail.sizes)]

    def hint() -> str:
        if all(has_the_sizes(e)):
            return ""
        theirs = joined([f"{row.support:,.0f}" for row in report.classes.values()])
        ours = joined([f"{size:,}" for size in e.detail.sizes])
        return f"The classes in your report have {theirs} cases (support), and those here {ours}."

    return Clues(results, checks=has_the_sizes, hint=hint, is_a_report=True)
