import math

from ...reading.columns import table_inputs
from ...reading.reviews import REVIEW_ROLES, read_reviews
from ...reading.tables import read_table
from ...working.metric import PART, SCORE, Metric, Result
from ...working.settings import Choice, Switch, Typed, values
from ...working.source import Input, Read, Source
from .overall import METHODS, USUAL_WEIGHT
from .printout import clues
from .score import aspects
from .slips import SLIPS, size
from .snippet import snippets
from .verdicts import RULES


def _read(
    file: bytes, header: bool | None = None, group: bool | None = None, **columns: str
) -> Read:
    return read_reviews(read_table(file, header), group, **columns)


_REFERENCES = {"aspect_references": [0.6, 0.8], "sentiment_references": [0.7, 0.9]}
ASPECTS = Metric(
    score=aspects,
    title="aspects",
    summary="None labels, aspects and the overall score",
    source=Source(
        [
            *table_inputs(REVIEW_ROLES),
            Input("group", "join rows that have the same text; default: work it out", "switch"),
        ],
        example={
            "actual": ["a+; b-", "a-", "", "c+"],
            "predicted": ["a+; c-", "a+", "", ""],
            **_REFERENCES,
        },
        perfect={"actual": ["a+; b-", ""], "predicted": ["a+; b-", ""]},
        read=_read,
        rows=["actual", "predicted"],
    ),
    settings=[
        Choice("wrong_label", "Rule for a wrong label", RULES, default="fp"),
        Choice("method", "Standardize by", METHODS, default="mean"),
        Typed("weight", "Weight of sentiment, w", default=USUAL_WEIGHT),
        Typed(
            "aspect_references",
            "Reference models: aspect F1",
            "one for each model, such as 0.65 0.75",
        ),
        Typed("sentiment_references", "Their sentiment accuracy", "in the same order"),
        Switch("sentiments", "Read + and : in labels as sentiments", default=True, tries=values()),
    ],
    results={"overall": Result(-math.inf, math.inf, None), "wilson_.*": PART, ".*": SCORE},
    usual=["aspect_f1", "aspect_(?!f1).*", "pair_.*", "sentiment_accuracy", "overall"],
    slips=SLIPS,
    clues=clues,
    size=size,
    snippets=snippets,
)
