"""The record of scores over several classes, with its exercises and its code snippets."""

from collections.abc import Iterator
from typing import Any

from ...checks import InputError
from ...core.evidence import Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Arguments, Explanation
from ...core.exploration import Exploration, Verdicts
from ...core.metric import PART, SCORE, Diagnostics, Metric, Practice, Result
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Choice
from ...core.snippet import Files, Snippet
from ...core.source import Read, Source
from ...reading.matrices import Matrix
from ...reading.recognition import holds_labels, holds_matrix
from ...reading.table_code import columns_as_code
from ..averages import SCORES
from ..sources import LABEL_INPUTS, LABELS, MATRIX, labels_or_matrix
from .formula import AVERAGES, ClassCounts
from .mistakes import MISTAKES, clues, wrong_answers
from .score import classes
from .sweeps import sweeps

_ASKED = ["macro_precision", "macro_recall", "macro_f1", "micro_f1", "weighted_precision"]


def _draw(rng: StableRandom) -> tuple[list[str], list[list[int]]]:
    labels = rng.choice([["cat", "dog", "bird"], ["red", "amber", "green"]])
    matrix = [[rng.choice(range(3, 10) if i == j else range(4)) for j in labels] for i in labels]
    return labels, matrix


def _table(labels: list[str], matrix: list[list[int]]) -> Table:
    rows = [(f"actually {name}", *map(str, row)) for name, row in zip(labels, matrix, strict=True)]
    return Table(("", *(f"predicted {name}" for name in labels)), rows, kind="matrix")


def exercise(rng: StableRandom) -> Exercise:
    labels, matrix = _draw(rng)
    e, key = classes(matrix=matrix, labels=labels), rng.choice(_ASKED)
    return Exercise(e[key].title, _table(labels, matrix), e, key)


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise in which one class is never predicted or, for recall, never occurs."""
    labels, matrix = _draw(rng)
    key = rng.choice(["macro_precision", "macro_recall", "weighted_precision"])
    empty, fill = rng.choice(range(3)), rng.choice([0, 1])
    matrix[empty] = [rng.choice([1, 2, 3]) for _ in labels]
    for row in matrix:
        row[empty] = 0
    if key == "macro_recall":
        matrix = [list(column) for column in zip(*matrix, strict=True)]
    e = classes(matrix=matrix, labels=labels, zero_division=fill)
    question = f"{e[key].title}. If a class’s score is 0/0, count it as {fill}"
    return Exercise(question, _table(labels, matrix), e, key)


_IMPORTS = "from sklearn.metrics import accuracy_score, precision_recall_fscore_support\n"


def _cases(e: Explanation[ClassCounts], files: Files | None, imports: str = _IMPORTS) -> str:
    if files:
        return columns_as_code(e.metric, files, imports)
    rows = "".join(f"    {row},\n" for row in e.detail.matrix)
    return f"""\
import numpy as np
{imports}
matrix = np.array([  # rows are actual classes
{rows}])
actual, predicted = np.indices(matrix.shape).reshape(2, -1)
"""


def snippets(e: Explanation[ClassCounts], files: Files | None) -> Iterator[Snippet]:
    cases = "actual, predicted" if files else "actual, predicted, sample_weight=matrix.ravel()"
    fill = e.settings["zero_division"] or 0
    chosen = ""
    if e.detail.chosen:
        chosen = f", labels={[i for i, x in enumerate(e.detail.labels) if x in e.detail.chosen]}"
    code = f"""\
{_cases(e, files)}
print("accuracy", accuracy_score({cases}))
for average in {", ".join(map(repr, AVERAGES))}:
    scores = precision_recall_fscore_support(
        {cases}, average=average, zero_division={fill}{chosen}
    )
    print(average, *scores[:3])  # precision, recall and F1
"""
    prints = ["accuracy", *(f"{average}_{score}" for average in AVERAGES for score in SCORES)]
    yield Snippet("scikit-learn", code, prints, ["zero_division"])
    start = _cases(e, files, "from sklearn.metrics import cohen_kappa_score\n")
    code = f"{start}\nprint(cohen_kappa_score({cases}))\n"
    yield Snippet("scikit-learn", code, ["kappa"], ["zero_division"])


def verdicts(e: Explanation[ClassCounts]) -> Verdicts | None:
    if not e.detail.rows:
        return None
    actual, predicted = e.detail.rows
    return Verdicts(e.detail.labels, actual, actual == predicted)


def _read(file: bytes, predictions: bytes | None = None, **answers: Any) -> Read:
    read = labels_or_matrix(file, predictions, **answers)
    if isinstance(read, Matrix):
        how = f"We read this as a confusion matrix. {read.how}"
        return {"matrix": read.rows, "labels": read.labels}, [how]
    return {"actual": read.actual, "predicted": read.predicted}, read.notes


def _link_keys(e: Explanation[ClassCounts]) -> Arguments:
    """Return the matrix as a paste, which the page's grid shows if it has room."""
    if "average_over" in e.inputs:
        raise InputError(
            "The page averages over every class, so a link cannot choose some of them."
        )
    # The box of names is split at commas, and drops blanks.
    names = [" ".join(name.replace(",", ";").split()) for name in e.detail.labels]
    if len(set(filter(None, names))) < len(names):
        raise InputError("A link cannot hold these classes, whose names differ only in spacing.")
    matrix = "[" + "\n ".join(f"[{' '.join(map(str, row))}]" for row in e.detail.matrix) + "]"
    tabs = {"source": "grid", "origin": "matrix"}
    return {**tabs, "matrix": matrix, "totals": False, "names": ", ".join(names)}


CLASSES = Metric(
    score=classes,
    title="classes",
    summary="macro, weighted and micro averages of precision, recall and F1",
    source=Source(
        LABEL_INPUTS,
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
                "none": "a score of 0/0 is shown as undefined",
                "0": "a score of 0/0 counts as zero",
                "1": "a score of 0/0 counts as one",
            },
            default="none",
            tries=lambda e: {
                0: "0/0 is counted as 0, as in scikit-learn",
                1: "0/0 is counted as 1",
            },
            rarity=COMMON,
        )
    ],
    results={"kappa": Result(low=-1), "chance_agreement": PART, ".*": SCORE},
    mistakes=MISTAKES,
    diagnostics=Diagnostics(clues=clues, size=lambda e: len(e.inputs["labels"]) ** 2 // 4),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    exploration=Exploration(
        sweeps=sweeps,
        compared=["macro_f1", "weighted_f1", "accuracy", "kappa"],
        size=lambda e: len(e.detail.labels) * (20 + len(e.detail.labels)),
        verdicts=verdicts,
    ),
    link=Link("classes", _link_keys),
    intakes=[
        Intake(LABELS, holds_labels, ["table", "predictions"], {"source": "labels"}),
        Intake(MATRIX, holds_matrix, ["matrix"], {"source": "matrix"}, is_typed=True),
    ],
)
