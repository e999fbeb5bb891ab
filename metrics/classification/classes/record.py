from typing import Any

from ...reading.columns import table_inputs
from ...reading.matrices import is_matrix, read_matrix
from ...reading.predictions import CASE_INPUTS, LABEL_ROLES, cases_sheet, read_labels
from ...working.metric import PART, SCORE, Metric, Result
from ...working.settings import Choice
from ...working.slips import COMMON
from ...working.source import Input, Read, Source
from .exercise import exercise, harder
from .mistakes import mistakes
from .printout import clues
from .score import classes
from .slips import SLIPS
from .snippet import snippets


def _read(
    file: bytes,
    predictions: bytes | None = None,
    matrix: bool | None = None,
    transpose: bool = False,
    totals: bool | None = None,
    header: bool | None = None,
    **answers: Any,
) -> Read:
    is_a_table = predictions is not None or answers.keys() & {"actual", "predicted"}
    if matrix or (matrix is None and not is_a_table and is_matrix(file)):
        read = read_matrix(file, totals)
        read = read.transposed() if transpose else read
        how = f"Read as a confusion matrix. {read.how}"
        return {"matrix": read.rows, "labels": read.labels}, [how]
    sheet = cases_sheet(file, header, predictions, LABEL_ROLES)
    actual, predicted, notes, _ = read_labels(sheet, **answers)
    return {"actual": actual, "predicted": predicted}, notes


CLASSES = Metric(
    score=classes,
    title="classes",
    summary="macro, weighted and micro averages",
    source=Source(
        [
            *table_inputs(LABEL_ROLES),
            *CASE_INPUTS,
            Input("as_classes", "score cells that look like lists, tags or numbers", "switch"),
            Input("frequencies", "a column such as n counts each row's cases", "switch"),
            Input("matrix", "FILE is a confusion matrix; default: work it out", "switch"),
            Input("transpose", "swap the matrix's sides", "switch"),
            Input("totals", "the matrix's last row and column are totals", "switch"),
        ],
        example={"actual": list("aaabbcc"), "predicted": list("aabbbca")},
        perfect={"actual": list("abc"), "predicted": list("abc")},
        read=_read,
        rows=["actual", "predicted"],
    ),
    settings=[
        Choice(
            "zero_division",
            "A class’s undefined score (zero_division)",
            {
                "none": "a score of 0/0 stays undefined",
                "0": "a score of 0/0 counts as zero",
                "1": "a score of 0/0 counts as one",
            },
            default="none",
            tries=lambda e: {0: "0/0 counted as 0, as in scikit-learn", 1: "0/0 counted as 1"},
            rarity=COMMON,
        )
    ],
    results={"kappa": Result(low=-1), "chance_agreement": PART, ".*": SCORE},
    slips=SLIPS,
    clues=clues,
    size=lambda e: len(e.inputs["labels"]) ** 2 // 4,
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
)
