from ...working.metric import SCORE, Metric
from ...working.source import Input, Source
from .score import exact_match
from .slips import SLIPS

EXACT_MATCH = Metric(
    score=exact_match,
    title="exact match",
    summary="exact match and token F1 of a short answer",
    source=Source(
        [
            Input("prediction", "the model's answer", required=True, flags=["-p", "--prediction"]),
            Input(
                "answers",
                "a gold answer; repeat it for several",
                required=True,
                repeated=True,
                flags=["-a", "--answer", "--answers"],
            ),
        ],
        example={"prediction": "in old Bruges town", "answers": ["Bruges", "old town hall"]},
        perfect={"prediction": "The town!", "answers": ["town"]},
    ),
    results={"exact_match|f1": SCORE},
    also_called={"exact_match": ["em", "exact"]},
    slips=SLIPS,
)
