from ...overlap.sources import CANDIDATE, OURS, REFERENCES, THEIRS, read_flags
from ...working.explanation import Explanation
from ...working.metric import AMOUNT, SCORE, Metric
from ...working.source import Source
from .score import compare
from .story import Comparison


def _origin(e: Explanation[Comparison], result: str) -> tuple[Explanation[object], str]:
    key, _, candidate = result.partition("_")
    if key not in e.detail.columns:
        return e, result
    return e.detail.explanations[key][int(candidate) - 1], e.detail.columns[key].result


_CANDIDATES = CANDIDATE._replace(name="candidates", help="repeat it for each one", repeated=True)
COMPARE = Metric(
    score=compare,
    title="a comparison",
    summary="several candidates under BLEU, the ROUGE variants and chrF",
    source=Source(
        [_CANDIDATES, REFERENCES],
        example={"candidates": [OURS, "a dog lay on a mat"], "references": [THEIRS]},
        perfect={"candidates": [THEIRS, THEIRS], "references": [THEIRS]},
        read=read_flags,
    ),
    results={r"leads_\d": AMOUNT._replace(checkable=False), ".*": SCORE},
    usual=["(?!leads).*"],
    origin=_origin,
)
