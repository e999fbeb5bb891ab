from ...working.metric import PART, SCORE, Metric
from ...working.source import Input, Source
from .score import pass_at_k
from .slips import SLIPS

COUNTS = {"n": "programs sampled", "c": "those that pass", "k": "tries allowed"}
PASS_AT_K = Metric(
    score=pass_at_k,
    title="pass@k",
    summary="the chance that one of k sampled programs passes",
    source=Source(
        [Input(name, meaning, required=True) for name, meaning in COUNTS.items()],
        example={"n": 20, "c": 3, "k": 5},
        perfect={"n": 4, "c": 4, "k": 1},
    ),
    results={"pass_at_k|shortcut": SCORE, "all_fail": PART},
    usual=["pass_at_k"],
    slips=SLIPS,
)
