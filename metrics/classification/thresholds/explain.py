"""The explanation of a threshold and of the precision–recall and ROC curves.

`make_story` gives every step in words, and `outline` the shorter form with the charts for a page.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Chart, Rows, Table, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Dial
from ...core.values import as_typed, decimal, joined, percent, plural
from ..confusion import Confusion
from ..counts.explain import precision_recall_f1, summary
from ..zero_f1 import why_f1_is_zero
from .chart_data import ChartData, Position, position, tiles
from .curve import Curve
from .formula import ScoredCases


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
        ("threshold", "actual positives with this score", "precision"),
        rows,
        first_rows(len(rises), "steps"),
    )


def _curve_charts(ranking: ScoredCases, design: str, description: str, **more: Rows) -> list[Chart]:
    """Return a chart of the precision–recall or the ROC curve, unless that curve is undefined."""
    positives, negatives = len(ranking.curve.positives), len(ranking.curve.negatives)
    is_roc = design.startswith("roc")
    if not positives or (is_roc and not negatives):
        return []
    # A classifier that scores at random has the prevalence as its precision at every recall.
    height = 0.5 if is_roc else positives / (positives + negatives)
    baseline: Rows = [
        {"recall": x, "fpr": x, "precision": height, "is_labelled": 0 < x < 1}
        for x in (0.0, 0.55 if is_roc else 0.35, 1.0)
    ]
    datasets: dict[str, Rows] = {"curve": ranking.chart_data.curve, "baseline": baseline, **more}
    return [Chart(f"thresholds.{design}", datasets, description, ranking.chart_data.table)]


def _average_precision_stage(e: Explanation[AtThreshold]) -> Stage:
    curve = e.detail.ranking.curve
    prevalence = len(curve.positives) / len(e.detail.ranking.scores)
    says = (
        "Each threshold gives one precision and one recall, and together they trace the "
        "precision–recall curve. Average precision (AP) is the area under it. To compute it, go "
        "down the cases from the highest score, and at each actual positive note the precision so "
        "far. AP is the mean of those values (Σ stands for their sum). The random baseline is a "
        "model that scores at random. Its precision is the share of actual positives, here "
        f"{decimal(prevalence, 2)}."
    )
    title = "The precision–recall curve and average precision"
    return Stage(title, says, [e["average_precision"]], key="average_precision")


def _roc_stage(e: Explanation[AtThreshold]) -> Stage:
    says = (
        "The false positive rate (FPR) is the share of actual negatives that are predicted "
        "positive. The receiver operating characteristic (ROC) curve plots recall, also called "
        "the true positive rate, against the FPR at every threshold. A better model’s curve lies "
        "nearer the top left corner."
    )
    return Stage("The ROC curve", says, [e.detail.confusion.fpr], key="fpr")


def _auc_stage(e: Explanation[AtThreshold]) -> Stage:
    curve = e.detail.ranking.curve
    positives, negatives = len(curve.positives), len(curve.negatives)
    right, tied = curve.pairs
    says = (
        "The area under the curve (AUC) is the probability that a random "
        "actual positive scores higher than a random actual negative. To compute it, pair "
        f"{_each_of(positives, 'positive')} with {_each_of(negatives, 'negative')}. The positive "
        f"scores higher in {right:,} of the {plural(positives * negatives, 'pair')}, and a tie "
        f"counts as half (there {'is' if tied == 1 else 'are'} {tied:,}). A model that scores at "
        "random gets 0.5."
    )
    return Stage("The area under the ROC curve", says, [e["roc_auc"]], key="roc_auc")


def _area_stages(e: Explanation[AtThreshold]) -> list[Stage]:
    precision = _average_precision_stage(e)
    says = (
        f"{precision.says} Joining the points with straight lines gives the trapezoid area "
        "instead, which is also called PR AUC."
    )
    table = _precision_steps_table(e.detail.ranking.curve)
    steps = [e["average_precision"], e["pr_trapezoid"]]
    return [
        replace(precision, says=says, steps=steps, evidence=[table]),
        _roc_stage(e),
        _auc_stage(e),
    ]


def make_story(e: Explanation[AtThreshold]) -> Story:
    ranking, at, c = e.detail
    cases, flagged = len(ranking.scores), c.counts["tp"] + c.counts["fp"]
    cut = Stage(
        "Apply the threshold",
        f"Cases that score at or above the threshold, {as_typed(at)}, are predicted {c.positive}. "
        f"That is {flagged:,} of {plural(cases, 'case')} ({percent(flagged / cases)}). The "
        "confusion matrix compares these predictions with the actual classes.",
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
    says = "Accuracy is the share of all cases that are predicted correctly."
    accuracy = Stage("Accuracy", says, [c.accuracy], key="accuracy")
    return Story(summary(c), [cut, *precision_recall_f1(c), accuracy, *_area_stages(e)], notes)


def _stops(data: ChartData, now: Position) -> Rows:
    others = [x.row for x in data.positions if x.stop.value != now.stop.value]
    return [now.row | {"is_now": True}, *others]


def _against_threshold(data: ChartData, stops: Rows, title: str, *scores: str) -> Chart:
    description = f"A chart of {joined(list(scores))} against the threshold"
    options = (*data.axis.ends, title, *scores)
    return Chart("thresholds.trade_off", {"stops": stops}, description, data.table, options)


def every_score_chart(e: Explanation[AtThreshold]) -> Chart:
    """Return the trade-off with F1 and accuracy added to it."""
    ranking, at, _ = e.detail
    data = ranking.chart_data
    stops = _stops(data, position(ranking.curve, data.axis, at))
    scores = "precision", "recall", "F1", "accuracy"
    return _against_threshold(data, stops, "Four metrics at every threshold", *scores)


def _linked_charts(e: Explanation[AtThreshold], now: Position) -> list[Chart]:
    """Return the cases, the trade-off and the two curves, which all follow one threshold."""
    ranking, _, c = e.detail
    data = ranking.chart_data
    stops = _stops(data, now)
    names = [
        {"name": name[:40], "y": float(bound)}
        for name, bound in zip((c.positive, c.negative), data.bounds, strict=True)
    ]
    cases = Chart(
        "thresholds.cases",
        {"stops": stops, "cases": data.cases, "names": names},
        "The cases of each actual class along the score axis, divided by the threshold",
        c.table(),
        (*data.axis.ends, data.dot_size),
    )
    return [
        cases,
        _against_threshold(data, stops, "The trade-off", "precision", "recall"),
        *_curve_charts(ranking, "pr_curve", "The precision–recall curve", stops=stops),
        *_curve_charts(ranking, "roc_curve", "The ROC curve", stops=stops),
    ]


def outline(e: Explanation[AtThreshold]) -> Outline:
    ranking, at, c = e.detail
    data = ranking.chart_data
    now = position(ranking.curve, data.axis, at)
    trading = (
        "Precision is the share of predicted positives that are actual positives, and recall is "
        "the share of actual positives that are predicted positive. Raising the threshold lowers "
        "recall and usually raises precision."
    )
    combining = (
        "F1 is the harmonic mean of precision and recall, an average that stays close to the lower "
        "of the two. Accuracy is the share of all cases that are predicted correctly."
        f"{why_f1_is_zero(c.precision, c.recall)}"
    )

    def shaded(stage: Stage, design: str, name: str) -> Stage:
        label = f"Shaded area: {name} = {decimal(e[stage.key].value)}"
        charts = _curve_charts(ranking, design, label, area=[{"label": label}])
        return replace(stage, evidence=charts)

    stages = [
        e.stage("cut"),
        Stage("Compute precision and recall", trading, [c.precision, c.recall]),
        Stage("Compute F1 and accuracy", combining, [*e.stage("f1").steps, c.accuracy]),
        shaded(_average_precision_stage(e), "pr_area", "AP"),
        e.stage("fpr"),
        shaded(e.stage("roc_auc"), "roc_area", "AUC"),
    ]
    dial = Dial("at", now.stop, [x.stop for x in data.positions], "Threshold", is_linked=True)
    return Outline(tiles(c), stages, _linked_charts(e, now), dial=dial)
