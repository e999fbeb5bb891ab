"""The pictures of the four counts: cases as dots, the precision–recall plane, and prevalence."""

from typing import NamedTuple

from ...core.evidence import Chart, Picture, Table
from ...core.outline import cases_per_mark
from ...core.values import decimal, percent
from ..confusion import Confusion, meaning
from .what_if import across_prevalence, trade_mistakes

MOST_DOTS = 200


class Corner(NamedTuple):
    """One cell of the confusion matrix, in the picture that draws cases as dots.

    `look` is "solid" if the cell is in the score's numerator, "ring" if it is only in the
    denominator, and otherwise "unused".
    """

    cell: str
    cases: int
    meaning: str
    look: str


class Dots(NamedTuple):
    corners: list[Corner]
    cases_per_dot: int
    caption: str


# For each score, the cells in its numerator, the other cells in its denominator, and its caption.
_HIGHLIGHTS = {
    "accuracy": (
        "tp tn",
        "fp fn",
        "Accuracy divides the correct predictions (solid dots) by all cases.",
    ),
    "precision": (
        "tp",
        "fp",
        "Precision divides the true positives (solid dots) by all predicted positives (solid and "
        "hollow).",
    ),
    "recall": (
        "tp",
        "fn",
        "Recall divides the true positives (solid dots) by all actual positives (solid and "
        "hollow).",
    ),
    "f1": (
        "tp",
        "fp fn",
        "F1 rises with true positives (solid dots) and falls with both kinds of mistake (hollow).",
    ),
}


def dots(c: Confusion, score: str) -> Picture:
    """Return the confusion matrix as dots, with the cells that this score uses highlighted."""
    solid, rings, says = _HIGHLIGHTS[score]
    size = cases_per_mark(sum(c.counts.values()), MOST_DOTS)
    looks = dict.fromkeys(rings.split(), "ring") | dict.fromkeys(solid.split(), "solid")
    corners = [Corner(x, n, meaning(x, n), looks.get(x, "unused")) for x, n in c.counts.items()]
    scale = "Each dot is one case." if size == 1 else f"Each dot is up to {size:,} cases."
    return Picture("classification.dots", Dots(corners, size, f"{scale} {says}"), c.table())


def trade_off_chart(c: Confusion, with_trades: bool = False) -> Chart:
    """Return the model's point on the precision–recall plane. It has none if either is undefined.

    `with_trades` adds the line along which false negatives are exchanged for false positives.
    """
    scores = {"precision": c.precision, "recall": c.recall, "f1": c.f1}
    has_point = c.precision.defined and c.recall.defined
    point = [{key: float(score) for key, score in scores.items()}] if has_point else []
    title = "Precision against recall"
    if not has_point:
        title = (
            f"{'Recall' if c.precision.defined else 'Precision'} is undefined, so no point is drawn"
        )
    return Chart(
        "precision_recall.plane",
        {"point": point, "what_if": trade_mistakes(c) if with_trades else []},
        "This model’s precision and recall, among curves of equal F1",
        Table(("precision", "recall", "F1"), [[decimal(x.value) for x in scores.values()]]),
        (title, 225 if with_trades else 175),
    )


def prevalence_chart(c: Confusion) -> Chart:
    curve, point = across_prevalence(c)
    rows = [
        (
            percent(x["prevalence"]),
            decimal(x["precision"]) if "precision" in x else "undefined",
            decimal(x["accuracy"]),
        )
        for x in curve[::8]
    ]
    return Chart(
        "classification.prevalence",
        {"curve": curve, "point": point},
        "Precision and accuracy against prevalence",
        Table(("prevalence", "precision", "accuracy"), rows),
    )
