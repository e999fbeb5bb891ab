"""The `agreement` metric: how closely a judge's or a metric's grades follow people's."""

from collections.abc import Iterable

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric
from ...core.explanation import Arguments, Explanation
from ...reading.cells import Labels
from ...reading.grades import graded_items
from .explain import make_story, outline
from .formula import Compared, of_labels, of_numbers, results_of


def _headline(compared: Compared) -> list[str]:
    """Return the results that apply to this kind of data, with the most telling first."""
    if not compared.items:
        return ["kappa", "agreement"]
    correlations = ["pearson", "spearman", "kendall"]
    kappas = ["quadratic_kappa", "agreement", "kappa"] if compared.counts else []
    return [*kappas, *correlations, *(f"system_{x}" for x in correlations if compared.systems)]


@checks.names_our_keywords("Write human= for y_true, and judge= for y_pred.")
def agreement(
    human: Iterable[object],
    judge: Iterable[object],
    *,
    systems: Iterable[object] | None = None,
    shift: Numeric = 0,
    merge: bool | None = None,
    missing: str | None = None,
) -> Explanation[Compared]:
    """Compare the grades or labels that people gave with those of a judge or a metric.

    Labels have no correlation, and continuous scores have no kappa, so those are undefined.
    `systems` names who wrote each graded output, and adds the correlations of the systems' means.
    `shift` is added to each of the judge's grades first. `merge` and `missing` answer the
    questions that ambiguous labels can raise.

    >>> agreement([1, 2, 3, 4], [1, 3, 2, 4])["kendall"].value
    Fraction(2, 3)
    """
    ours, theirs, writers, notes = graded_items(human, judge, systems, None, merge, missing)
    added = checks.number(shift, "The shift", -limits.COUNT, limits.COUNT)
    inputs: Arguments = {
        "human": ours,
        "judge": theirs,
        **({"systems": writers} if writers else {}),
    }
    if isinstance(ours, Labels) or isinstance(theirs, Labels):
        assert isinstance(ours, Labels) and isinstance(theirs, Labels)
        if added:
            raise InputError("These are labels, to which no shift can be added. Set it to 0.")
        compared, inputs = of_labels(ours, theirs), {**inputs, **(ours.answers or {})}
    else:
        shifted = np.round(theirs + float(added), 12) if added else theirs
        compared = of_numbers(ours, shifted, writers)
    return Explanation(
        metric="agreement",
        title="A judge’s agreement with people",
        inputs=inputs,
        settings={"shift": added},
        results=results_of(compared),
        headline=_headline(compared),
        detail=compared,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
