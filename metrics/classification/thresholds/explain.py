"""The explanation of a threshold and of the precision–recall and ROC curves.

`make_story` gives every step in words, and `outline` the shorter form with the plots for a page.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Picture, Table, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Dial, Stop
from ...core.values import as_typed, decimal, percent, plural
from ..confusion import Confusion
from ..counts.explain import precision_recall_f1, summary
from .curve import Curve
from .formula import ScoredCases
from .pictures import CaseLayout, dial_stop, tiles


class AtThreshold(NamedTuple):
    ranking: ScoredCases
    at: float
    confusion: Confusion


def _each_of(count: int, noun: str) -> str:
    return f"the one {noun}" if count == 1 else f"each of the {plural(count, noun)}"


def _precision_steps_table(curve: Curve) -> Table:
    rises = np.flatnonzero(curve.gained)
    columns = (
        a[rises[:MOST_ROWS]].tolist() for a in (curve.thresholds, curve.gained, curve.tp, curve.fp)
    )
    rows = [
        (f"{at:.6g}", f"{gained:,}", f"{tp:,}/{tp + fp:,}")
        for at, gained, tp, fp in zip(*columns, strict=True)
    ]
    return Table(
        ("threshold", "positives gained", "precision"), rows, first_rows(len(rises), "steps")
    )


def _area_stages(e: Explanation[AtThreshold]) -> list[Stage]:
    curve = e.detail.ranking.curve
    positives, negatives = len(curve.positives), len(curve.negatives)
    right, tied = curve.pairs
    precision = (
        "Lower the threshold one score at a time. Each positive gained adds a step as high as the "
        "precision there. "
        f"Guessing would get about {decimal(positives / (positives + negatives), 2)}, "
        "the share of positives. Joining the points with straight lines instead gives the "
        "trapezoid, another number that also gets called PR AUC."
    )
    roc = (
        f"Pair {_each_of(positives, 'positive')} with {_each_of(negatives, 'negative')}. In "
        f"{right:,} of the {plural(positives * negatives, 'pair')} the positive scores higher, and "
        f"{tied:,} {'ties' if tied == 1 else 'tie'} for half a point. That share is the area under "
        "the ROC curve; guessing gets 0.5."
    )
    steps = [e["average_precision"], e["pr_trapezoid"]]
    return [
        Stage(
            "Average precision",
            precision,
            steps,
            [_precision_steps_table(curve)],
            "average_precision",
        ),
        Stage("ROC AUC", roc, [e["roc_auc"]], key="roc_auc"),
    ]


def make_story(e: Explanation[AtThreshold]) -> Story:
    ranking, at, c = e.detail
    cases, flagged = len(ranking.scores), c.counts["tp"] + c.counts["fp"]
    cut = Stage(
        "Cut at the threshold",
        f"A score of {as_typed(at)} or more is predicted {c.positive}. That is {flagged:,} of "
        f"{plural(cases, 'case')} ({percent(flagged / cases)}).",
        evidence=[c.table()],
        key="cut",
    )
    notes = []
    low, high = (as_typed(float(ranking.curve.thresholds[i])) for i in (-1, 0))
    if not float(low) <= at <= float(high):
        notes.append(f"The threshold lies outside the scores, which run from {low} to {high}.")
    if e["roc_auc"].defined and e["roc_auc"].number < 0.4:
        notes.append(
            f"Cases of the positive class, {quoted(ranking.positive)}, mostly score lower than the "
            "others, so these scores rank worse than a random baseline."
        )
    return Story(summary(c), [cut, *precision_recall_f1(c), *_area_stages(e)], notes)


class Cases(NamedTuple):
    """The data for the picture of the cases along the score axis, with the current threshold."""

    spread: CaseLayout
    now: Stop
    positive: str
    negative: str


class Plot(NamedTuple):
    """The data for a plot of the precision–recall or the ROC curve.

    `path` is the curve and `guessing` the random baseline, both as SVG paths. `across` and `upward`
    label the x and y axes. The dot for the threshold is at `point`, or follows the dial.
    """

    path: str
    across: str
    upward: str
    point: tuple[float, float] | None = None
    guessing: str = ""
    is_shaded: bool = False
    follows_dial: bool = False


def _plot_pictures(plot: Plot) -> list[Picture]:
    table = Table(
        (plot.across, plot.upward), [list(map(decimal, plot.point))] if plot.point else []
    )
    return [Picture("pictures.plot", plot, table)] if plot.path else []


def _point(x: float | None, y: float | None) -> tuple[float, float] | None:
    return None if x is None or y is None else (x, y)


def _pr_curve_stages(e: Explanation[AtThreshold]) -> list[Stage]:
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
        Stage("Try every threshold", curve, evidence=_plot_pictures(plot), key="pr_curve"),
        Stage(
            "Measure the area under it",
            area,
            [e["average_precision"]],
            _plot_pictures(shaded),
            "ap",
        ),
    ]


def _roc_curve_stages(e: Explanation[AtThreshold]) -> list[Stage]:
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
        Stage(
            "Count the false alarms another way", curve, evidence=_plot_pictures(plot), key="roc"
        ),
        Stage("Measure that area too", area, [e["roc_auc"]], _plot_pictures(shaded), "auc"),
    ]


def outline(e: Explanation[AtThreshold]) -> Outline:
    ranking, at, c = e.detail
    spread = ranking.spread
    now = dial_stop(ranking.curve, spread.axis, at)
    cases = Picture("pictures.cases", Cases(spread, now, c.positive, c.negative), c.table())
    curve = _plot_pictures(
        Plot(ranking.paths.precision_recall, "Recall", "Precision", follows_dial=True)
    )
    cut = e.stage("cut")
    says = (
        f"{cut.says} Precision asks how many of those alarms are right, and recall how many of the "
        "real cases are among them."
    )
    stages = [
        replace(cut, says=says, steps=[c.precision, c.recall]),
        *_pr_curve_stages(e),
        *_roc_curve_stages(e),
    ]
    return Outline(tiles(c), stages, [cases, *curve], dial=Dial("at", now, spread.stops))
