"""Parsing of scikit-learn's and seqeval's classification_report, as a table or as a dictionary."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..core.printout import Printout

_HEADER = "precision recall f1-score support"
_SHARE = re.compile(r"[01]\.\d{1,20}|nan")
_SUPPORT = re.compile(r"\d{1,15}(\.\d+)?")
# Older versions print only the weighted average, and call it "avg / total".
_AVERAGES = {f"{x} avg": x for x in ("micro", "macro", "weighted", "samples")}
_AVERAGES["avg / total"] = "weighted"


class ReportRow(NamedTuple):
    """One row of a report: its scores as they were printed, and its number of actual cases."""

    precision: str
    recall: str
    f1: str
    support: float

    def scores(self, prefix: str = "") -> dict[str, str]:
        return {f"{prefix}{key}": getattr(self, key) for key in ("f1", "precision", "recall")}


class Report(NamedTuple):
    """A parsed classification report.

    The keys of `classes` are in lower case. `accuracy` is empty unless the report prints it.
    """

    classes: Mapping[str, ReportRow]
    averages: Mapping[str, ReportRow]
    accuracy: Mapping[str, str]


def _table(text: str) -> tuple[dict[str, ReportRow], dict[str, str]]:
    """Return the rows and the accuracy of a report that was printed as a table.

    The rows are found from the words alone, because a one-line text box loses the line breaks.
    """
    words = " ".join(text.replace("\\n", " ").split()).partition(_HEADER)[2].lower().split()
    rows, accuracy, start = {}, {}, 0
    for end, word in enumerate(words):
        if end - start < 2 or not _SUPPORT.fullmatch(support := word.strip("'\"")):
            continue
        if words[start] == "accuracy" and end - start == 2 and not _SHARE.fullmatch(support):
            accuracy, start = {"accuracy": words[end - 1]}, end + 1
        elif end - start > 3 and all(map(_SHARE.fullmatch, words[end - 3 : end])):
            precision, recall, f1 = words[end - 3 : end]
            rows[" ".join(words[start : end - 3])] = ReportRow(
                precision, recall, f1, float(support)
            )
            start = end + 1
    return rows, {key: x for key, x in accuracy.items() if _SHARE.fullmatch(x)}


def _dictionary(printout: Printout) -> tuple[dict[str, ReportRow], dict[str, str]]:
    rows, numbers = {}, printout.numbers
    for name in (x.removesuffix("_support") for x in numbers if x.endswith("_support")):
        keys = [f"{name}_{key}" for key in ("precision", "recall", "f1_score", "support")]
        if all(key in numbers for key in keys):
            precision, recall, f1, support = (numbers[key][0].rstrip("%") for key in keys)
            rows[name.replace("_", " ")] = ReportRow(precision, recall, f1, float(support))
    return rows, printout.named(["accuracy"])


def read_report(printout: Printout) -> Report | None:
    """Return the classification report in a printout, or None if it holds none."""
    rows, accuracy = _table(printout.whole)
    if not rows:
        rows, accuracy = _dictionary(printout)
    classes = {name: row for name, row in rows.items() if name not in _AVERAGES}
    averages = {_AVERAGES[name]: row for name, row in rows.items() if name in _AVERAGES}
    return Report(classes, averages, accuracy) if rows else None
