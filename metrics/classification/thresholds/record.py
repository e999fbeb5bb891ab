"""The record of thresholds and curves, with its exercises and its code snippets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.evidence import Cell, Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Arguments, Explanation, Stage, Story
from ...core.exploration import Exploration, Verdicts
from ...core.metric import AMOUNT, SCORE, Diagnostics, Metric, Practice
from ...core.routes import Intake, Link
from ...core.settings import Typed, values
from ...core.snippet import Files, Snippet
from ...core.source import Read, Source
from ...reading.columns import table_inputs
from ...reading.predictions import CASE_INPUTS, SCORE_ROLES, cases_sheet, read_scores
from ...reading.recognition import SCORED, holds_scores
from ...reading.table_code import columns_as_code
from ...reading.writing import as_csv
from ..counts.mistakes import clues
from ..counts.record import CLASS_NAMES
from ..counts.record import COUNTS as FOUR_COUNTS
from .explain import AtThreshold
from .mistakes import MISTAKES, wrong_answers
from .score import thresholds


def counts_from_scores(rng: StableRandom) -> Exercise:
    """Return an exercise in which the confusion matrix must be counted from scores.

    One true positive has a score exactly at the threshold.
    """
    thing, other = rng.choice(CLASS_NAMES)
    at = rng.choice([35, 40, 60, 65])
    fp, fn = rng.choice([(1, 2), (2, 1), (1, 3), (3, 1)])
    high = ["tp"] * rng.choice([1, 2, 3]) + ["fp"] * fp
    low = ["fn"] * fn + ["tn"] * rng.choice([1, 2])
    above = zip(high, rng.shuffled(range(at + 5, 100, 5)), strict=False)
    below = zip(low, rng.shuffled(range(5, at, 5)), strict=False)
    cases = rng.shuffled([("tp", at), *above, *below])
    actual = [thing if cell in ("tp", "fn") else other for cell, _ in cases]
    scores = [score / 100 for _, score in cases]
    e = thresholds(actual, scores, at=at / 100, positive=thing)
    key = rng.choice(["precision", "recall", "f1"])

    rows = [(label, f"{score:.2f}") for label, score in zip(actual, scores, strict=True)]
    judged = [(*row, Cell(cell.upper(), cell)) for row, (cell, _) in zip(rows, cases, strict=True)]
    rule = f"A score of {at / 100:.2f} or more is predicted “{thing}”"
    # The metric's own story goes on to curves, which the question does not ask about.
    stages = [
        Stage(
            "Apply the threshold", f"{rule}.", [], [Table(("actual", "score", "counts as"), judged)]
        ),
        Stage(
            "Count and divide",
            "Count the cases in each cell of the confusion matrix.",
            [e[key]],
            [e.detail.confusion.table()],
        ),
    ]
    e = replace(e, headline=(key,), make_story=lambda _: Story(f"{rule}.", stages))
    question = f"{e[key].title}, with “{thing}” as the positive class. {rule}"
    return Exercise(question, Table(("actual", "score"), rows), e, key)


_IMPORTS = "from sklearn import metrics\n"
_PRINTS = ["precision", "recall", "f1", "average_precision", "roc_auc", "accuracy"]


def _cases(e: Explanation[AtThreshold], files: Files | None) -> str:
    ranking = e.detail.ranking
    if files:
        as_numbers = f"actual = [int(label == {ranking.positive!r}) for label in actual]"
        return columns_as_code(e.metric, files, _IMPORTS) + as_numbers
    actual = ranking.is_positive.astype(int)
    return f"{_IMPORTS}\nactual = {actual.tolist()}\nscores = {ranking.scores.tolist()}"


def snippets(e: Explanation[AtThreshold], files: Files | None) -> Iterator[Snippet]:
    code = f"""\
{_cases(e, files)}
predicted = [int(score >= {e.settings["at"]}) for score in scores]

for score in metrics.precision_score, metrics.recall_score, metrics.f1_score:
    print(score.__name__, score(actual, predicted))
for area in metrics.average_precision_score, metrics.roc_auc_score:
    print(area.__name__, area(actual, scores))
print("accuracy_score", metrics.accuracy_score(actual, predicted))
"""
    yield Snippet("scikit-learn", code, _PRINTS, ["at", "positive"])


def _read(
    file: bytes, predictions: bytes | None = None, header: bool | None = None, **answers: Any
) -> Read:
    cases, positive = read_scores(cases_sheet(file, header, predictions, SCORE_ROLES), **answers)
    return {"actual": cases.actual, "scores": cases.scores, "positive": positive}, cases.notes


def verdicts(e: Explanation[AtThreshold]) -> Verdicts:
    cases, threshold, _ = e.detail
    is_positive = np.array([name == cases.positive for name in cases.actual.names])
    is_correct = is_positive[cases.actual.codes] == (cases.scores >= threshold)
    return Verdicts(cases.actual.names, cases.actual.codes, is_correct)


def _link_keys(e: Explanation[AtThreshold]) -> Arguments:
    cases = zip(e.inputs["actual"], e.inputs["scores"].tolist(), strict=True)
    answers = {name: e.inputs[name] for name in ("merge", "missing") if name in e.inputs}
    return {"source": "own", "table": as_csv([("actual", "score"), *cases]), **answers}


THRESHOLDS = Metric(
    score=thresholds,
    title="thresholds",
    summary="the confusion matrix at a threshold, average precision and ROC AUC",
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
    diagnostics=Diagnostics(
        also_called={"roc_auc": ["auc", "auroc"], "average_precision": ["ap"]},
        clues=clues,
        size=lambda e: len(e.inputs["scores"]) // 20,
    ),
    mistakes=MISTAKES,
    practice=Practice(wrong_answers=wrong_answers),
    snippets=snippets,
    exploration=Exploration(
        compared=["f1", "precision", "recall", "average_precision", "roc_auc"], verdicts=verdicts
    ),
    link=Link("thresholds", _link_keys, {"file": "table"}),
    intakes=[Intake(SCORED, holds_scores, ["table", "predictions"], {"source": "own"})],
)

# Thresholds are built on counts, so the record of counts gets its last exercise here.
_COUNTS_LEVELS = [*FOUR_COUNTS.practice.levels, counts_from_scores]
COUNTS = replace(FOUR_COUNTS, practice=replace(FOUR_COUNTS.practice, levels=_COUNTS_LEVELS))
