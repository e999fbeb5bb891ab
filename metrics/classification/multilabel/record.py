"""The record of multi-label scores, with its exercises, sweeps and code snippets."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np

from ... import limits
from ...core.evidence import Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Arguments
from ...core.exploration import Exploration, Sweep, whole_numbers
from ...core.metric import SCORE, Diagnostics, Metric, Practice, Result
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Choice
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...core.values import Number
from ...reading.columns import table_inputs
from ...reading.indicators import LabelGrid
from ...reading.label_sets import SEPARATORS, written_sets
from ...reading.label_tables import read_label_sets
from ...reading.predictions import CASE_INPUTS, LABEL_ROLES, cases_sheet
from ...reading.recognition import holds_label_sets
from ..averages import SCORES
from .explain import Multilabel
from .formula import AVERAGES, LEFT_OUT
from .mistakes import MISTAKES, clues, size, wrong_answers
from .score import multilabel

# A click on a sweep writes the cases into the page's boxes, which hold up to this many.
MOST_EDITED = 2_000
_TOPICS = ["folk", "jazz", "rock"], ["health", "money", "sport"], ["beach", "dog", "sunset"]
_ASKED = ["micro_f1", "micro_precision", "macro_recall", "subset_accuracy", "hamming_loss"]

Sets = list[list[str]]


def _draw(rng: StableRandom) -> tuple[Sets, Sets]:
    """Return four cases in which every label is found, and some cases but not all are exact."""
    labels = rng.choice(_TOPICS)

    def with_label(label: str) -> list[str]:
        return [x for x in labels if x == label or rng.choice([True, False])]

    while True:
        found = rng.shuffled([*labels, rng.choice(labels)])
        actual, predicted = ([with_label(label) for label in found] for _ in range(2))
        if 0 < sum(a == p for a, p in zip(actual, predicted, strict=True)) < len(found):
            return actual, predicted


def _table(actual: Sets, predicted: Sets) -> Table:
    cases = enumerate(zip(actual, predicted, strict=True), 1)
    rows = [(str(n), *(", ".join(labels) or "none" for labels in sides)) for n, sides in cases]
    return Table(("case", "actual labels", "predicted labels"), rows, kind="words")


def exercise(rng: StableRandom) -> Exercise:
    sides = _draw(rng)
    e, key = multilabel(*sides), rng.choice(_ASKED)
    return Exercise(e[key].title, _table(*sides), e, key)


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise on the samples average, in which one case's score is 0/0."""
    actual, predicted = _draw(rng)
    score, fill, place = rng.choice(list(SCORES)), rng.choice([0, 1]), rng.choice(range(5))
    labels = rng.choice(actual)
    actual.insert(place, labels if score == "precision" else [])
    predicted.insert(place, labels if score == "recall" else [])
    e, key = multilabel(actual, predicted, zero_division=fill), f"samples_{score}"
    question = f"{e[key].title}, the mean over the cases. If a score is 0/0, count it as {fill}"
    return Exercise(question, _table(actual, predicted), e, key)


def sweeps(e: Multilabel) -> Iterator[Sweep]:
    grid = e.detail.grid
    if e.detail.cases > MOST_EDITED:
        return
    errors = np.flatnonzero(grid.actual != grid.predicted)

    def with_errors(kept: Number) -> Arguments:
        predicted = grid.actual.copy()
        predicted.flat[errors[: int(kept)]] ^= True
        return grid._replace(predicted=predicted).arguments

    def with_unused(added: Number) -> Arguments:
        names = (name for n in count(1) if (name := f"unused {n}") not in grid.labels)
        return grid.with_labels(list(islice(names, int(added)))).arguments

    if room := min(40, limits.CLASSES - len(grid.labels)):
        yield Sweep(
            key="unused",
            label="Labels that no case has",
            axis="Labels added",
            says="Each added label is neither actual nor predicted for any case, so it adds a "
            "column of true negatives. The predictions stay as they are.",
            present=0,
            values=whole_numbers(0, room),
            arguments=with_unused,
            results=["label_accuracy", "micro_f1", "subset_accuracy"],
        )
    if len(errors):
        yield Sweep(
            key="errors",
            label="Wrong cells",
            axis="Wrong cells that remain",
            says="The wrong cells are corrected one at a time, from the last case to the first.",
            present=len(errors),
            values=whole_numbers(0, len(errors)),
            arguments=with_errors,
            results=["micro_f1", "macro_f1", "subset_accuracy"],
        )


def snippets(e: Multilabel, files: Files | None) -> Iterator[Snippet]:
    # scikit-learn reads a single column as two classes.
    if len(e.detail.grid.labels) < 2:
        return
    imports = "from sklearn.metrics import accuracy_score, hamming_loss, "
    imports += "precision_recall_fscore_support\n"
    if files:
        start = files.reading(e.metric, imports)
        start += "actual, predicted = inputs['actual'], inputs['predicted']\n"
    else:
        start = f"{imports}\n# A row for each case, and a column for each label.\n"
        start += "".join(f"{x} = {e.inputs[x].tolist()}\n" for x in ("actual", "predicted"))
    fill = e.settings["zero_division"]
    counted_as = 'float("nan")' if fill == LEFT_OUT else fill or 0
    code = f"""\
{start}
print("subset accuracy", accuracy_score(actual, predicted))
print("Hamming loss", hamming_loss(actual, predicted))
for average in {", ".join(map(repr, AVERAGES))}:
    scores = precision_recall_fscore_support(
        actual, predicted, average=average, zero_division={counted_as}
    )
    print(average, *scores[:3])  # precision, recall and F1
"""
    averaged = [f"{average}_{score}" for average in AVERAGES for score in SCORES]
    prints = ["subset_accuracy", "hamming_loss", *averaged]
    yield Snippet("scikit-learn", code, prints, ["zero_division"])


def _read(
    file: bytes, predictions: bytes | None = None, header: bool | None = None, **answers: Any
) -> Read:
    grid, notes = read_label_sets(cases_sheet(file, header, predictions, LABEL_ROLES), **answers)
    return grid.arguments, notes


def as_boxes(grid: LabelGrid) -> dict[str, str]:
    """Return the text of the page's boxes for a grid, with a line for each case."""
    unused = ~grid.is_used[np.newaxis]
    sides = {"actual_sets": grid.actual, "predicted_sets": grid.predicted, "unused": unused}
    boxes = {name: written_sets(grid.labels, side.tolist()) for name, side in sides.items()}
    return boxes if unused.any() else boxes | {"unused": ""}


MULTILABEL = Metric(
    score=multilabel,
    title="multi-label scores",
    summary="subset accuracy, Hamming loss and averages of F1, with several labels for each case",
    source=Source(
        [
            *table_inputs(LABEL_ROLES),
            CASE_INPUTS[0],
            Input("separator", f"between a cell’s labels: {', '.join(SEPARATORS)}"),
        ],
        example={
            "actual": [["a", "b"], ["c"], ["b", "c"], ["a"], ["a", "c"]],
            "predicted": [["b"], ["a", "c"], ["b", "c"], ["a", "b"], ["c"]],
        },
        perfect={"actual": [["a", "b"], ["c"]], "predicted": [["a", "b"], ["c"]]},
        read=_read,
        rows=["actual", "predicted"],
    ),
    settings=[
        Choice(
            "zero_division",
            "An undefined score of a label or a case (zero_division)",
            {
                "none": "a score of 0/0 is shown as undefined",
                "0": "a score of 0/0 counts as zero",
                "1": "a score of 0/0 counts as one",
                LEFT_OUT: "a score of 0/0 is left out of the average",
            },
            default="none",
            tries=lambda e: {
                0: "0/0 is counted as 0, as in scikit-learn",
                1: "0/0 is counted as 1",
                LEFT_OUT: "0/0 is left out of the average",
            },
            rarity=COMMON,
        )
    ],
    results={"hamming_loss": Result(better="lower"), ".*": SCORE},
    mistakes=MISTAKES,
    diagnostics=Diagnostics(
        clues=clues, size=size, also_called={"subset_accuracy": ["accuracy", "exact_match"]}
    ),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    exploration=Exploration(sweeps=sweeps),
    link=Link("multilabel", lambda e: {"source": "edit", **as_boxes(e.detail.grid)}),
    intakes=[
        Intake(
            "several labels for each case",
            holds_label_sets,
            ["table", "predictions"],
            {"source": "paste"},
        )
    ],
)
