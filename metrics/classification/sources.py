"""The files that `counts` and `classes` both take: a table of labels, or a confusion matrix."""

from typing import Any

from ..core.source import Input
from ..reading.cases import Labelled
from ..reading.columns import table_inputs
from ..reading.matrices import Matrix, is_matrix, read_matrix
from ..reading.predictions import CASE_INPUTS, LABEL_ROLES, cases_sheet, read_labels

LABELS = "actual labels and predicted labels"
MATRIX = "a confusion matrix"
LABEL_INPUTS = [
    *table_inputs(LABEL_ROLES),
    *CASE_INPUTS,
    Input("as_classes", "score cells that look like lists, tags or numbers", "switch"),
    Input("frequencies", "a column such as n counts each row's cases", "switch"),
    Input("matrix", "FILE is a confusion matrix; default: work it out", "switch"),
    Input("transpose", "swap the matrix's actual and predicted classes", "switch"),
    Input("totals", "the matrix's last row and column are totals", "switch"),
]


def labels_or_matrix(
    file: bytes,
    predictions: bytes | None = None,
    matrix: bool | None = None,
    transpose: bool = False,
    totals: bool | None = None,
    header: bool | None = None,
    **answers: Any,
) -> Labelled | Matrix:
    is_a_table = predictions is not None or answers.keys() & {"actual", "predicted"}
    if matrix or (matrix is None and not is_a_table and is_matrix(file)):
        read = read_matrix(file, totals)
        return read.transposed() if transpose else read
    return read_labels(cases_sheet(file, header, predictions, LABEL_ROLES), **answers)
