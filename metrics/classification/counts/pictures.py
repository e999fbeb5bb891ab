"""The pictures of the four counts: cases as dots, and the precision–recall plane."""

from typing import NamedTuple

from ...core.evidence import Chart, Picture, Table
from ...core.outline import cases_per_mark
from ...core.values import decimal
from ..confusion import Confusion, meaning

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


def trade_off_chart(c: Confusion) -> Chart:
    """Return the model's point on the precision–recall plane, if both are defined."""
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
        {"point": point},
        "This model’s precision and recall, among curves of equal F1",
        Table(("precision", "recall", "F1"), [[decimal(x.value) for x in scores.values()]]),
        (title,),
    )
