"""The mistakes that people make with multi-label scores, and how to read libraries' output."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...core.explanation import Arguments
from ...core.mistakes import (
    COMMON,
    RARE,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.printout import Clues, Printout
from ...core.terms import Term, count_undefined_as, given, mean
from ...formulas.batches import batch_mistakes
from ...formulas.f1 import f1_mistakes, harmonic_mean, wrong_f1_answers
from ..averages import SCORES
from ..confusion import confusion
from ..report import read_report
from .explain import Multilabel
from .formula import AVERAGES, DIVIDES_BY, GridCounts, score_fraction
from .score import multilabel

_BY_LABEL = [f"{average}_{key}" for average in ("micro", "macro") for key in SCORES]


def _without_unused_labels(e: Multilabel) -> Arguments | None:
    grid = e.detail.grid
    used = grid.is_used
    if used.all():
        return None
    labels = [label for label, is_used in zip(grid.labels, used, strict=True) if is_used]
    return {"actual": grid.actual[:, used], "predicted": grid.predicted[:, used], "labels": labels}


def _without_empty_cases(e: Multilabel) -> Arguments | None:
    grid = e.detail.grid
    kept = grid.actual.any(1)
    return None if kept.all() else {"actual": grid.actual[kept], "predicted": grid.predicted[kept]}


def _flattened(e: Multilabel, key: str) -> Term:
    """Return a score of the grid as one long column, in which 0 and 1 are two classes."""
    average, _, score = key.partition("_")
    if average == "micro":
        return e["label_accuracy"].formula
    tp, fn, fp, tn = e.detail.pooled.counts.values()
    classes = confusion(tp, fp, fn, tn, of="1"), confusion(tn, fn, fp, tp, of="0")
    return mean([count_undefined_as(getattr(c, score), 0, "scikit-learn") for c in classes])


def _mean_jaccard(e: Multilabel, _: str) -> Term:
    tp, fp, fn = e.detail.by_row
    overlaps = float((tp / np.maximum(tp + fp + fn, 1)).sum())
    return given("Σ TP/(TP + FP + FN)", overlaps) / given("cases", e.detail.cases)


def _batch_scores(e: Multilabel, key: str, size: int) -> list[float]:
    average, _, score = key.partition("_")
    actual, predicted = e.detail.grid.actual, e.detail.grid.predicted
    cells = actual & predicted, predicted & ~actual, actual & ~predicted
    counts = [np.add.reduceat(x, range(0, len(actual), size), dtype=np.int64) for x in cells]
    if average == "micro":
        counts = [x.sum(1, keepdims=True) for x in counts]
    tops, bottoms = score_fraction(score, *counts)
    return list((tops / np.maximum(bottoms, 1)).mean(1))


def _batches(e: Multilabel) -> Iterator[FormulaMistake[GridCounts]]:
    for mistake in batch_mistakes(e.detail.cases, _BY_LABEL, _batch_scores, 0):
        yield replace(mistake, cost=size(e))


def size(e: Multilabel) -> int:
    """Return the cost of scoring the grid once."""
    return (
        60 * (len(e.detail.columns) + len(e.detail.first_rows)) + e.detail.grid.actual.size // 100
    )


_EVERY_CELL: FormulaMistake[GridCounts] = FormulaMistake(
    "accuracy counts the correct cells, as torchmetrics and Keras’s binary accuracy do",
    ["subset_accuracy"],
    lambda e, key: e["label_accuracy"].formula,
    effect="a case with one wrong label still earns credit for the others",
    rarity=COMMON,
    to_student="You counted the correct cells. Subset accuracy counts whole cases.",
)
_PER_CASE: FormulaMistake[GridCounts] = FormulaMistake(
    "the wrong cells are divided by the cases, and not by the labels too",
    ["hamming_loss"],
    lambda e, key: (e.detail.pooled.fp + e.detail.pooled.fn) / given("cases", e.detail.cases),
    to_student="You divided by the number of cases. Divide by the number of cells.",
)

MISTAKES: Mistakes[GridCounts] = [
    _EVERY_CELL,
    _PER_CASE,
    FormulaMistake(
        "accuracy is the mean overlap of each case’s two sets (the Jaccard index)",
        ["subset_accuracy"],
        _mean_jaccard,
        effect="many papers call this accuracy, and scikit-learn calls it jaccard_score",
    ),
    InputMistake(
        "the actual and the predicted arguments are swapped",
        lambda e: {"actual": e.inputs["predicted"], "predicted": e.inputs["actual"]},
        goes_with=["zero_division"],
    ),
    InputMistake(
        "the labels that no case has are left out, as by MultiLabelBinarizer",
        _without_unused_labels,
        goes_with=["zero_division"],
    ),
    InputMistake(
        "the cases with no actual label are dropped, as pandas’ missing values are",
        _without_empty_cases,
        goes_with=["zero_division"],
    ),
    FormulaMistake(
        "the grid is flattened, so that 0 and 1 are scored as two classes",
        _BY_LABEL,
        _flattened,
        effect="the true negatives then count as correct predictions of the class 0",
        in_code=True,
    ),
    FormulaMistake(
        "F1 is the harmonic mean of the averaged precision and recall",
        ["macro_f1", "weighted_f1", "samples_f1"],
        lambda e, key: harmonic_mean(*(e[key.replace("f1", x)] for x in ("precision", "recall"))),
        effect="scikit-learn works out each F1 first, and averages those",
        rarity=RARE,
    ),
    *f1_mistakes("micro_f1"),
    _batches,
]

_AVERAGES_IN_WORDS = {
    "micro": "You pooled the counts of the whole grid, which is the micro average.",
    "macro": "You averaged the labels’ scores, which is the macro average.",
    "samples": "You averaged the cases’ scores, which is the samples average.",
}


def wrong_answers(e: Multilabel, key: str) -> Iterator[WrongAnswer]:
    if key == "subset_accuracy":
        yield from on_paper(e, key, _EVERY_CELL)
        yield WrongAnswer("You counted the cases that have an error.", 1 - e[key])
        return
    if key == "hamming_loss":
        yield WrongAnswer("You counted the correct cells. Count the wrong ones.", 1 - e[key])
        yield WrongAnswer("You counted wrong cases. Count wrong cells.", 1 - e["subset_accuracy"])
        yield from on_paper(e, key, _PER_CASE)
        return
    average, _, score = key.partition("_")
    if (fill := e.settings["zero_division"]) is not None:
        again = "Read again what the question says about it."
        for other, did in (1 - fill, f"counted it as {1 - fill}"), (np.nan, "left it out"):
            says = f"One score is undefined, and you {did}. {again}"
            yield WrongAnswer(says, multilabel(**e.inputs, zero_division=other)[key])
    for name, says in _AVERAGES_IN_WORDS.items():
        if name != average:
            asked = f"{says} The question asks for the {average} average."
            yield WrongAnswer(asked, e[f"{name}_{score}"])
    if score == "f1":
        yield from wrong_f1_answers(e[f"{average}_precision"], e[f"{average}_recall"])
    else:
        twin = "recall" if score == "precision" else "precision"
        says = f"You divided by the {DIVIDES_BY[twin]} labels, which gives {twin}, not {score}."
        yield WrongAnswer(says, e[f"{average}_{twin}"])


def clues(e: Multilabel, printout: Printout) -> Clues | None:
    if not (report := read_report(printout)):
        return None
    results: dict[str, str] = {}
    for average in filter(report.averages.__contains__, AVERAGES):
        results |= report.averages[average].scores(f"{average}_")
    return Clues(results, is_a_report=True)
