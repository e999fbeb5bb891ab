from ...reading.columns import table_inputs
from ...reading.predictions import MERGE, SCORE_ROLES, read_scores
from ...reading.tables import read_table
from ...working.metric import AMOUNT, SCORE, Metric
from ...working.settings import Typed, values
from ...working.source import Read, Source
from ..counts.printout import clues
from .mistakes import mistakes
from .score import thresholds
from .slips import SLIPS
from .snippet import snippets


def _read(file: bytes, header: bool | None = None, merge: bool = True, **columns: str) -> Read:
    actual, scores, notes, usual = read_scores(read_table(file, header), merge, **columns)
    return {"actual": actual, "scores": scores, "at": usual}, notes


THRESHOLDS = Metric(
    score=thresholds,
    title="thresholds",
    summary="counts at a threshold, AP and ROC AUC",
    source=Source(
        [*table_inputs(SCORE_ROLES), MERGE],
        example={"actual": list("babbaa"), "scores": [0.9, 0.8, 0.5, 0.4, 0.4, 0.1]},
        perfect={"actual": [1, 0], "scores": [0.9, 0.1]},
        read=_read,
        rows=["actual", "scores"],
    ),
    settings=[
        Typed("at", "Threshold", "0.5, or 0 for scores on both sides of 0", tries=values(0.5, 0.0)),
        Typed("positive", "Positive class", "1, true or yes, unless you name one"),
    ],
    results={"tp|fp|fn|tn": AMOUNT, ".*": SCORE},
    also_called={"roc_auc": ["auc", "auroc"], "average_precision": ["ap"]},
    slips=SLIPS,
    clues=clues,
    size=lambda e: len(e.inputs["scores"]) // 20,
    mistakes=mistakes,
    snippets=snippets,
)
