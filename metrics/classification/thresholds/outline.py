"""A threshold for a newcomer: a line dragged across the cases, then one curve at a time."""

from dataclasses import replace
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline, Stage
from ...working.outline import Dial, Stop
from ...working.values import decimal, percent, plural
from .spread import Spread, stop, tiles
from .story import AtThreshold

Thresholded = Explanation[AtThreshold]


class Cases(NamedTuple):
    spread: Spread
    now: Stop
    positive: str
    negative: str


class Plot(NamedTuple):
    """`guessing` is a path, like the curve's own. The dot is at `point`, or follows the dial."""

    path: str
    across: str
    upward: str
    point: tuple[float, float] | None = None
    guessing: str = ""
    is_shaded: bool = False
    follows_dial: bool = False


def _plotted(plot: Plot) -> list[Picture]:
    table = Table(
        (plot.across, plot.upward), [list(map(decimal, plot.point))] if plot.point else []
    )
    return [Picture("pictures.plot", plot, table)] if plot.path else []


def _point(x: float | None, y: float | None) -> tuple[float, float] | None:
    return None if x is None or y is None else (x, y)


def _precision_recall(e: Thresholded) -> list[Stage]:
    ranking, _, c = e.detail
    share = len(ranking.curve.positives) / len(ranking.scores)
    point = _point(c.recall.float_or_none, c.precision.float_or_none)
    plot = Plot(ranking.paths.precision_recall, "Recall", "Precision", point)
    curve = (
        "Every place for the line gives one recall and one precision. Together they draw the "
        "precision–recall (PR) curve. Lower the line and the dot moves right: more is found, "
        "usually with more false alarms."
    )
    area = (
        "To judge the model without choosing a line, take the shaded area: average precision (AP). "
        "Add up (Σ) the precision at each real case gained, and divide by their number. "
        "Guessing gets about "
        f"{decimal(share, 2)}, the share of real cases; a perfect model gets 1."
    )
    shaded = plot._replace(is_shaded=True, guessing=f"M0,{100 - 100 * share:.1f}H100")
    return [
        Stage("Try every threshold", curve, evidence=_plotted(plot), key="pr_curve"),
        Stage("Measure the area under it", area, [e["average_precision"]], _plotted(shaded), "ap"),
    ]


def _roc(e: Thresholded) -> list[Stage]:
    ranking, _, c = e.detail
    _, _, fp, tn = c.counts.values()
    point = _point(fp / (fp + tn) if fp + tn else None, c.recall.float_or_none)
    plot = Plot(ranking.paths.roc, "False alarm rate", "Recall", point)
    curve = (
        f"Of the {plural(fp + tn, 'case')} actually {c.negative}, {fp:,} "
        f"{'sets' if fp == 1 else 'set'} off an alarm: that share is the false alarm rate. "
        "Recall drawn against it is the ROC curve. Each class is measured on its own, so the "
        "curve does not show how rare the real cases are."
    )
    area = f"Pick one {c.positive} case and one {c.negative} case at random. "
    if e["roc_auc"].defined:
        area += f"The {c.positive} one scores higher in {percent(e['roc_auc'].value)} of such pairs"
        area += " (they are in order), a tie counting half. "
    area += "That share is the area under the ROC curve (AUC). Guessing gets 0.5."
    shaded = plot._replace(is_shaded=True, guessing="M0,100L100,0")
    return [
        Stage("Count the false alarms another way", curve, evidence=_plotted(plot), key="roc"),
        Stage("Measure that area too", area, [e["roc_auc"]], _plotted(shaded), "auc"),
    ]


def outline(e: Thresholded) -> Outline:
    ranking, at, c = e.detail
    spread = ranking.spread
    now = stop(ranking.curve, spread.axis, at)
    cases = Picture("pictures.cases", Cases(spread, now, c.positive, c.negative), c.table())
    curve = _plotted(Plot(ranking.paths.precision_recall, "Recall", "Precision", follows_dial=True))
    cut = e.stage("cut")
    says = (
        f"{cut.says} Precision asks how many of those alarms are right, and recall how many of the "
        "real cases are among them."
    )
    stages = [
        replace(cut, says=says, steps=[c.precision, c.recall]),
        *_precision_recall(e),
        *_roc(e),
    ]
    return Outline(tiles(c), stages, [cases, *curve], dial=Dial("at", now, spread.stops))
