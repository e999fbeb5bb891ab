"""The record of aspect scores, with its code snippets."""

import math
from collections.abc import Iterator

from ...core.explanation import Arguments, Explanation
from ...core.metric import PART, SCORE, Diagnostics, Metric, Result
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Choice, Switch, Typed, values
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...reading.columns import table_inputs
from ...reading.recognition import holds_aspects
from ...reading.reviews import REVIEW_ROLES, read_reviews
from ...reading.tables import read_table
from ...reading.writing import as_csv, as_json
from .explain import AspectWorking
from .formula import METHODS, RULES, USUAL_WEIGHT
from .mistakes import MISTAKES, clues, size
from .score import aspects

_PRINTS = ["aspect_precision", "aspect_recall", "aspect_f1"]
_OF_THE_OVERALL_SCORE = ["method", "weight", "aspect_references", "sentiment_references"]


def snippets(e: Explanation[AspectWorking], files: Files | None) -> Iterator[Snippet]:
    # scikit-learn has only the fp+fn rule, and cannot parse a file's labels as we do.
    if e.settings["wrong_label"] != "fp+fn" or files:
        return
    answers = e.detail.judged.answers
    gold, predicted = (
        [sorted({label.aspect for label in labels}) for labels in side]
        for side in (answers.gold, answers.predicted)
    )
    code = f"""\
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

actual = {gold!r}
predicted = {predicted!r}

columns = MultiLabelBinarizer().fit([*actual, *predicted, ["", " "]])  # it needs two or more
scores = precision_recall_fscore_support(
    columns.transform(actual), columns.transform(predicted), average="micro"
)
print(*scores[:3])  # precision, recall and F1
"""
    settings = ["wrong_label", "sentiments", *_OF_THE_OVERALL_SCORE]
    yield Snippet("scikit-learn", code, _PRINTS, settings)


def _read(
    file: bytes, header: bool | None = None, group: bool | None = None, **columns: str
) -> Read:
    return read_reviews(read_table(file, header), group, **columns)


_REFERENCES = {"aspect_references": [0.6, 0.8], "sentiment_references": [0.7, 0.9]}


def _link_keys(e: Explanation[object]) -> Arguments:
    def cell(labels: object) -> str:
        return "None" if not labels else labels if isinstance(labels, str) else as_json(labels)

    sides = (map(cell, e.inputs[side]) for side in ("actual", "predicted"))
    return {"table": as_csv([("actual", "predicted"), *zip(*sides, strict=True)])}


ASPECTS = Metric(
    score=aspects,
    title="aspects",
    summary="aspect F1 with None labels, sentiment accuracy and an overall score",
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
        Choice(
            "wrong_label",
            "Rule for a wrong aspect",
            RULES,
            default="fp",
            tries=lambda e: {
                "fp": RULES["fp"],
                "fp+fn": f"{RULES['fp+fn']}, as in scikit-learn and on the Multi-label page",
            },
            rarity=COMMON,
        ),
        Choice("method", "How to standardize the scores", METHODS, default="mean"),
        Typed("weight", "Weight of sentiment, w", default=USUAL_WEIGHT),
        Typed(
            "aspect_references",
            "Reference models: aspect F1",
            "one for each model, such as 0.65 0.75",
        ),
        Typed("sentiment_references", "Reference models: sentiment accuracy", "in the same order"),
        Switch("sentiments", "Read + and : in labels as sentiments", default=True, tries=values()),
    ],
    results={"overall": Result(-math.inf, math.inf, None), "wilson_.*": PART, ".*": SCORE},
    usual=["aspect_f1", "aspect_(?!f1).*", "pair_.*", "sentiment_accuracy", "overall"],
    mistakes=MISTAKES,
    diagnostics=Diagnostics(clues=clues, size=size),
    snippets=snippets,
    link=Link("aspects", _link_keys, {"file": "table"}),
    intakes=[
        Intake("reviews with aspects and sentiments", holds_aspects, ["table"], {"source": "paste"})
    ],
)
