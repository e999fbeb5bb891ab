"""Multi-label scores: a grid of cases by labels is pooled, or averaged by column or by row."""

from collections.abc import Iterable

from ... import checks
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Explanation
from ...reading.indicators import label_grid
from ..averages import SCORES
from .explain import make_story, outline
from .formula import LEFT_OUT, Fill, GridCounts, accuracies, averages

_FILLS: dict[str, Fill] = {"none": None, "0": 0, "1": 1, "warn": 0, LEFT_OUT: LEFT_OUT}


@checks.names_our_keywords("Write actual= for y_true and predicted= for y_pred.")
def multilabel(
    actual: Iterable[object],
    predicted: Iterable[object],
    *,
    zero_division: Numeric | None = None,
    labels: Iterable[object] | None = None,
    separator: str | None = None,
) -> Explanation[GridCounts]:
    """Score cases that each have a row of 0s and 1s, a set of labels, or a text such as "a|b".

    `labels` names the columns of the 0s and 1s or, for sets, lists every label, including those
    that no case has. `separator` answers the question of what separates the labels in a text.

    >>> multilabel([{"a", "b"}, {"b"}], [{"a"}, {"b"}])["micro_f1"].value
    Fraction(4, 5)
    """
    if (spelled := str(zero_division).lower().removesuffix(".0")) not in _FILLS:
        raise InputError(f"zero_division must be 0, 1 or nan, not {quoted(zero_division)}.")
    notes: list[str] = []
    grid = label_grid(actual, predicted, labels, separator, notes)
    counts, fill = GridCounts(grid), _FILLS[spelled]
    results = accuracies(counts)
    for key in SCORES:
        results |= averages(counts, key, fill)
    return Explanation(
        metric="multilabel",
        title="Precision, recall and F1 with several labels for each case",
        inputs=grid.arguments,
        settings={"zero_division": fill},
        results=results,
        headline=("micro_f1", "macro_f1", "samples_f1", "subset_accuracy", "hamming_loss"),
        detail=counts,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
