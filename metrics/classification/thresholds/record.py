from typing import Any

from ...reading.columns import table_inputs
from ...reading.predictions import CASE_INPUTS, SCORE_ROLES, cases_sheet, read_scores
from ...working.metric import AMOUNT, SCORE, Metric
from ...working.settings import Typed, values
from ...working.source import Read, Source
from ..counts.printout import clues
from .mistakes import mistakes
from .score import thresholds
from .slips import SLIPS
from .snippet import snippets


def _read(
    file: bytes, predictions: bytes | None = None, header: bool | None = None, **answers: Any
) -> Read:
    cases, positive = read_scores(cases_sheet(file, header, predictions, SCORE_ROLES), **answers)
    return {"actual": cases.actual, "scores": cases.scores, "positive": positive}, cases.notes


THRESHOLDS = Metric(
    score=thresholds,
    title="thresholds",
    summary="counts at a threshold, AP and ROC AUC",
    source=Source(
        [*table_inputs(SCORE_ROLES), *CASE_INPUTS],
        example={"actual": [1, 0, 1, 1, 0, 0], "scores": [0.9, 0.8, 0.5, 0.4, 0.4, 0.1]},
        perfect={"actual": [1, 0], "scores": [0.9, 0.1]},
        read=_read,
        rows=["actual", "scores"],
    ),
    settings=[
        Typed("at", "Threshold", "0.5, or 0 for logits", tries=values(0.5, 0.0)),
        Typed("positive", "Positive class", "needed unless one label is 1, true or yes"),
    ],
    results={"tp|fp|fn|tn": AMOUNT, ".*": SCORE},
    also_called={"roc_auc": ["auc", "auroc"], "average_precision": ["ap"]},
    slips=SLIPS,
    clues=clues,
    size=lambda e: len(e.inputs["scores"]) // 20,
    mistakes=mistakes,
    snippets=snippets,
)
