"""What a classification report says about entities: seqeval's by type, or scikit-learn's by tag."""

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout
from ..report import read_report


def clues(e: Explanation[object], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or not report.averages:
        return None
    # The first average is the micro one, unless the report is of every tag, O included.
    results = next(iter(report.averages.values())).scores()
    if report.accuracy:
        results["token_accuracy"] = report.accuracy["accuracy"]
    return Clues(results, is_a_report=True)
