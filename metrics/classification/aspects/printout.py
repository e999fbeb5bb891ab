"""What a classification report of several labels for each text says about the aspects."""

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout
from ..report import read_report


def clues(e: Explanation[object], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or "micro" not in report.averages:
        return None
    return Clues(report.averages["micro"].scores("aspect_"), is_a_report=True)
