from ...working.metric import PART, SCORE, Metric, Result
from ...working.settings import Typed
from ...working.source import Input, Source
from ..confusion import CELLS
from .exercise import exercise
from .mistakes import mistakes
from .printout import clues
from .score import counts
from .slips import SLIPS
from .snippet import snippets

COUNTS = Metric(
    score=counts,
    title="precision and recall",
    summary="accuracy, precision, recall and F1 from four counts",
    source=Source(
        [
            *(Input(cell, meaning, required=True) for cell, meaning in CELLS.items()),
            *(Input(side, f"what to call the {side} class") for side in ("positive", "negative")),
        ],
        example={"tp": 40, "fp": 5, "fn": 10, "tn": 45, "positive": "ill"},
        perfect={"tp": 3, "fp": 0, "fn": 0, "tn": 2},
    ),
    settings=[Typed("beta", "β of F-beta: above 1 favours recall", default=1)],
    results={
        "mcc|kappa": Result(low=-1),
        "fpr": Result(better="lower"),
        "chance_agreement": PART,
        ".*": SCORE,
    },
    slips=SLIPS,
    clues=clues,
    exercise=exercise,
    mistakes=mistakes,
    snippets=snippets,
)
