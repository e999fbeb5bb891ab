"""scikit-learn's classification report, which is often pasted together with its matrix."""

import re
from dataclasses import replace

from ...checks import InputError
from .matrix import Matrix

_HEADING = re.compile(r"(?m)^.*precision +recall +f1-score +support *$")
_ROW = re.compile(
    r"\s*?\n *(?P<name>\S.*?)(?: +(?:[01]\.\d+|nan)){1,3} +(?P<size>\d+)(?:\.0)? *(?=\n|\Z)"
)
_AVERAGE = re.compile(r"accuracy|(macro|micro|weighted|samples) avg|avg / total")


def has_report(text: str) -> bool:
    return "f1-score" in text and bool(_HEADING.search(text))


def without_report(text: str) -> tuple[str, dict[str, int]]:
    """Return the rest of the text, and the size (support) of each class that the report lists."""
    if not has_report(text) or not (heading := _HEADING.search(text)):
        return text, {}
    sizes, end = {}, heading.end()
    while row := _ROW.match(text, end):
        if not _AVERAGE.fullmatch(row["name"]):
            sizes[row["name"]] = int(row["size"])
        end = row.end()
    rest = re.sub(r"(?im)^.*classification.report.*$", "", text[: heading.start()] + text[end:])
    if has_report(rest):
        raise InputError("This holds several classification reports. Paste one, with its matrix.")
    if not re.search(r"\d\W+\d+\W+\d", rest):
        raise InputError(
            "This is a classification_report. Its rounded scores fit many different matrices, so "
            "the counts cannot be recovered. Paste confusion_matrix(y_true, y_pred) with it."
        )
    return rest, sizes


def as_reported(matrix: Matrix, sizes: dict[str, int]) -> Matrix:
    """Return the matrix with the report's class names, oriented so that rows are actual.

    The actual classes are on the axis whose sums equal the class sizes (support) in the report.
    """
    is_bare = matrix.labels == [str(n) for n in range(len(sizes))]
    expected = list(sizes.values()) if is_bare else [sizes.get(name) for name in matrix.labels]
    for side, turned in ("rows", matrix), ("columns", matrix.transposed()):
        if list(map(sum, turned.rows)) == expected:
            how = f"Its {side} are the actual classes: they add up to the report’s support."
            return replace(turned, labels=list(sizes) if is_bare else matrix.labels, how=how)
    raise InputError(
        "The matrix does not add up to the support in the classification report, so the two are "
        "about different cases. Paste the matrix alone."
    )
