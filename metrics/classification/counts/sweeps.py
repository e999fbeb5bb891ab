"""The sweeps of a confusion matrix: its prevalence, each of its counts, and the β of F-beta."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from ... import limits
from ...core.explanation import Arguments, Explanation
from ...core.exploration import Sweep, decades, setting_of, whole_numbers
from ...core.values import Number
from ..confusion import CELLS, Confusion

_USUAL = "accuracy", "precision", "recall", "f1", "mcc", "kappa"
_PREVALENCES = [*decades(-3, 0)[:-1], Fraction(7, 10), Fraction(9, 10)]


def at_prevalence(c: Confusion, prevalence: Number) -> Arguments:
    """Return counts with this prevalence, and with the same recall and specificity.

    Each row of the matrix is multiplied by a whole number, so no rate is rounded unless a count
    would pass its limit.
    """
    tp, fn, fp, tn = c.counts.values()
    ratio = Fraction(prevalence) / (1 - Fraction(prevalence)) * (fp + tn) / (tp + fn)
    positives, negatives = ratio.numerator, ratio.denominator
    counts = {
        "tp": tp * positives,
        "fn": fn * positives,
        "fp": fp * negatives,
        "tn": tn * negatives,
    }
    divisor = max(math.gcd(*counts.values()), math.ceil(max(counts.values()) / limits.COUNT))
    return {cell: round(Fraction(count, divisor)) for cell, count in counts.items()}


def _with_false_positives(c: Confusion, false_positives: Number) -> Arguments:
    """Return the counts with this many false positives, and as many mistakes in all as before."""
    tp, fn, fp, tn = c.counts.values()
    shift = false_positives - fp
    return {"tp": tp + shift, "fn": fn - shift, "fp": fp + shift, "tn": tn - shift}


def sweeps(e: Explanation[Confusion]) -> Iterator[Sweep]:
    c = e.detail
    tp, fn, fp, tn = c.counts.values()
    if c.recall.defined and c.specificity.defined:
        yield Sweep(
            key="prevalence",
            label="Prevalence",
            axis="Prevalence (the share of cases that are actually positive)",
            says=f"The same model meets other populations. Towards the left, “{c.positive}” gets "
            "rarer, while the model keeps its recall and its specificity (the share of actual "
            "negatives that it clears). MCC (the Matthews correlation coefficient) and Cohen’s "
            "kappa use all four counts: 1 is perfect, and 0 is no better than guessing. To keep "
            "the counts whole, the number of cases changes too.",
            present=Fraction(tp + fn, tp + fn + fp + tn),
            values=_PREVALENCES,
            arguments=partial(at_prevalence, c),
            results=_USUAL,
            scale="share",
        )
    for cell, name in CELLS.items():
        # Doubling a small count would show little, so the axis also reaches the other counts.
        highest = min(limits.COUNT, max(2 * c.counts[cell], tp + fn, 10))
        yield Sweep(
            key=cell,
            label=name.capitalize(),
            axis=f"{name.capitalize()} ({cell.upper()})",
            says=f"The number of {name} changes, and the other three counts stay as they are.",
            present=c.counts[cell],
            values=whole_numbers(0, highest),
            arguments=setting_of(cell),
            results=_USUAL,
        )
    if min(fp, tp) or min(fn, tn):
        yield Sweep(
            key="trade",
            label="Trade FN for FP",
            axis="False positives (FP)",
            says="The total number of mistakes stays the same. Towards the right, false negatives "
            "are exchanged for false positives, one for one.",
            present=fp,
            values=whole_numbers(fp - min(fp, tp), fp + min(fn, tn)),
            arguments=partial(_with_false_positives, c),
            results=["accuracy", "precision", "recall", "f1"],
        )
    yield Sweep(
        key="beta",
        label="β of F-beta",
        axis="β",
        says="F-beta is a mean of precision and recall in which recall counts β times as much. "
        "It nears precision as β falls, equals F1 at β = 1, and nears recall as β rises.",
        present=e.settings["beta"],
        values=decades(-1, 1),
        arguments=setting_of("beta"),
        results=["fbeta", "precision", "recall"],
        names={"fbeta": "F-beta"},
        scale="log",
    )
