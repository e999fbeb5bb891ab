"""The record of the four counts, with its exercises and its code snippets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...checks import InputError
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration
from ...core.metric import PART, SCORE, Diagnostics, Metric, Practice, Result
from ...core.routes import Intake, Link
from ...core.settings import Typed
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...reading.matrices import Matrix, binary_counts, check_two_classes
from ...reading.recognition import holds_two_by_two, holds_two_classes
from ..confusion import CELLS, Confusion
from ..labels import WHICH_IS_POSITIVE, choose_positive
from ..sources import LABEL_INPUTS, LABELS, MATRIX, labels_or_matrix
from .mistakes import MISTAKES, clues, wrong_answers
from .score import counts
from .sweeps import sweeps

CLASS_NAMES = [("spam", "wanted"), ("ill", "healthy"), ("faulty", "sound")]


def exercise(rng: StableRandom) -> Exercise:
    thing, other = rng.choice(CLASS_NAMES)
    fp = rng.choice(range(1, 10))
    fn = rng.choice([n for n in range(1, 10) if n != fp])
    tp, tn = rng.choice(range(6, 21)), rng.choice(range(21, 50))
    e = counts(tp=tp, fp=fp, fn=fn, tn=tn, positive=thing, negative=other)
    key = rng.choice(["precision", "recall", "f1", "f1", "accuracy"])
    # Finding the right cells is part of the exercise, so their names are left off.
    rows = [(f"actually {thing}", str(tp), str(fn)), (f"actually {other}", str(fp), str(tn))]
    table = replace(e.detail.table(), rows=rows)
    return Exercise(f"{e[key].title}, with “{thing}” as the positive class", table, e, key)


def snippets(e: Explanation[Confusion], files: Files | None) -> Iterator[Snippet]:
    tp, fn, fp, tn = e.detail.counts.values()
    cases = f"""\
actual = [1, 1, 0, 0]
predicted = [1, 0, 1, 0]
cases = [{tp}, {fn}, {fp}, {tn}]  # TP, FN, FP, TN
"""
    code = f"""\
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

{cases}
for score in accuracy_score, precision_score, recall_score, f1_score:
    print(score.__name__, score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["accuracy", "precision", "recall", "f1"], ["beta"])
    code = f"""\
from sklearn.metrics import cohen_kappa_score

{cases}
print(cohen_kappa_score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["kappa"], ["beta"])


def _read(**inputs: Any) -> Read:
    typed = {name: inputs.pop(name, None) for name in [*CELLS, "positive", "negative"]}
    if "file" not in inputs:
        return typed, []
    if any(typed[cell] for cell in CELLS):
        raise InputError("Give either a file or the four counts, not both.")
    read = labels_or_matrix(**inputs)
    if not isinstance(read, Matrix):
        return {**typed, "actual": read.actual, "predicted": read.predicted}, read.notes
    check_two_classes(read)
    positive = choose_positive(read.labels, WHICH_IS_POSITIVE, typed["positive"] or read.positive)
    [negative] = set(read.labels) - {positive}
    names = {} if positive.isdecimal() else {"positive": positive, "negative": negative}
    how = f"We read this as a confusion matrix. {read.how} Class “{positive}” is positive."
    return {**binary_counts(read, positive), **names}, [how]


COUNTS = Metric(
    score=counts,
    title="precision and recall",
    summary="accuracy, precision, recall and F1 from four counts, or from a file of labels",
    source=Source(
        [
            *(Input(cell, meaning) for cell, meaning in CELLS.items()),
            Input("positive", "the positive class; with counts, only what to call it"),
            Input("negative", "what to call the negative class"),
            *(given._replace(is_optional=True) for given in LABEL_INPUTS),
        ],
        example={"tp": 40, "fp": 5, "fn": 10, "tn": 45, "positive": "ill"},
        perfect={"tp": 3, "fp": 0, "fn": 0, "tn": 2},
        read=_read,
    ),
    settings=[Typed("beta", "β of F-beta (a value above 1 favours recall)", default=1)],
    results={
        "mcc|kappa": Result(low=-1),
        "fpr": Result(better="lower"),
        "chance_agreement": PART,
        ".*": SCORE,
    },
    mistakes=MISTAKES,
    diagnostics=Diagnostics(clues=clues),
    practice=Practice([exercise], wrong_answers),
    snippets=snippets,
    exploration=Exploration(
        sweeps=sweeps, compared=["f1", "precision", "recall", "accuracy", "mcc"]
    ),
    link=Link("counts"),
    intakes=[
        Intake(LABELS, holds_two_classes),
        Intake(MATRIX, holds_two_by_two, ["matrix"], is_typed=True),
    ],
)
