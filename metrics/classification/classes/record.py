from ...reading.columns import table_inputs
from ...reading.matrices import is_matrix, read_matrix
from ...reading.predictions import AS_CLASSES, LABEL_ROLES, MERGE, read_labels
from ...reading.tables import read_table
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
    matrix: bool | None = None,
    transpose: bool = False,
    header: bool | None = None,
    merge: bool = True,
    as_classes: bool = False,
    **columns: str,
) -> Read:
    if matrix or (matrix is None and not columns and is_matrix(file)):
        read = read_matrix(file).transposed() if transpose else read_matrix(file)
        how = f"Read as a confusion matrix. {read.how}"
        return {"matrix": read.rows, "labels": read.labels}, [how]
    sheet = read_table(file, header)
    actual, predicted, notes, _ = read_labels(sheet, merge, as_classes, **columns)
    return {"actual": actual, "predicted": predicted}, notes


CLASSES = Metric(
    score=classes,
    title="classes",
    summary="macro, weighted and micro averages",
    source=Source(
        [
            *table_inputs(LABEL_ROLES),
            MERGE,
            AS_CLASSES,
            Input("matrix", "FILE is a confusion matrix; default: work it out", "switch"),
            Input("transpose", "swap the matrix's sides", "switch"),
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
