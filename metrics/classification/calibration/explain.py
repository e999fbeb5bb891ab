"""The explanation of log loss, the Brier score and the expected calibration error."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...checks import quoted
from ...core.evidence import Table
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import as_typed, decimal, figure, joined, percent, plural
from ...reading.cases import Scored
from .chart_data import MOST_DRAGGED, binned_charts, bins_table, ece_tile, penalty_chart
from .formula import MOST_TRACED, Bin, Forecasts

# A bin with fewer cases than this on average gives an unreliable share.
_FEW_IN_A_BIN = 10
# Scores that differ by less than this count as equal.
_ROUNDING = 1e-9


class Prepared(NamedTuple):
    """The cases and their forecasts. `classes` name the columns, if each case has a row."""

    cases: Scored
    forecasts: Forecasts
    temperature: float
    positive: str | None
    classes: list[str] | None = None


class Binned(NamedTuple):
    """The prepared cases, the number of bins, and those bins that hold a case."""

    prepared: Prepared
    bin_count: int
    bins: list[Bin]

    @property
    def forecasts(self) -> Forecasts:
        return self.prepared.forecasts

    @property
    def share(self) -> str:
        return "share correct" if self.prepared.positive is None else "share of positives"


def _case_tables(prepared: Prepared) -> tuple[Table, Table]:
    """Return the cases' penalties and their squared errors. Of many cases, the worst are listed."""
    f, actual = prepared.forecasts, prepared.cases.actual
    shown, caption = np.arange(len(f)), ""
    if len(f) > MOST_TRACED:
        shown = np.argpartition(f.of_actual, MOST_TRACED)[:MOST_TRACED]
        shown = shown[np.lexsort((shown, f.of_actual[shown]))]
        caption = f"The {MOST_TRACED} of the {len(f):,} cases that have the largest penalties."
    penalties, errors = [], []
    numbers = zip(shown.tolist(), f.penalties[shown], f.squared_errors[shown], strict=True)
    for i, penalty, error in numbers:
        case, stated = (f"{i + 1:,}", actual[i]), figure(f.stated[i])
        if f.rows is not None:
            stated = ", ".join(map(figure, f.rows[i, :5])) + (", …" if f.classes > 5 else "")
        penalties.append((*case, stated, figure(f.of_actual[i]), figure(penalty)))
        y = [str(int(f.came_true[i]))] if f.rows is None else []
        errors.append((*case, stated, *y, figure(error)))
    squared = ("y", "(p − y)²") if f.rows is None else ("squared error",)
    return (
        Table(("case", "actual", "p", "q", "penalty, −ln q"), penalties, caption),
        Table(("case", "actual", "p", *squared), errors, caption),
    )


def _log_loss_stage(e: Explanation[Binned], table: Table) -> Stage:
    _, forecasts, temperature, positive, classes = e.detail.prepared
    if positive is None:
        names = joined([quoted(name) for name in classes or ()])
        says = (
            f"The model gives each case a probability p for each class: {names}. Let q be the "
            "probability of the case’s actual class."
        )
    else:
        says = (
            f"The model gives each case a probability p of the positive class, {quoted(positive)}. "
            "Let q be the probability of the case’s actual class: p for a positive, and 1 − p for "
            "a negative."
        )
    if temperature != 1:
        says += (
            " The temperature, a setting that changes the model’s confidence, has rescaled every "
            f"p: each class’s probability was raised to the power 1/{as_typed(temperature)}, and "
            "divided by the sum of those powers."
        )
    says += (
        " The penalty −ln q, where ln is the natural logarithm, is 0 at q = 1 and grows without "
        "limit as q nears 0. Log loss, also called cross-entropy, is the sum (Σ) of the penalties "
        f"divided by the number of cases, N = {len(forecasts):,}."
    )
    return Stage("Average the penalties: log loss", says, [e["log_loss"]], [table], "log_loss")


def _perplexity_stage(e: Explanation[Binned]) -> Stage:
    classes = e.detail.forecasts.classes
    says = (
        "Perplexity is the exponential of the log loss. A perplexity of k means that the model "
        "does as well as a blind guess among k classes, which gives each a probability of 1/k. A "
        f"perfect model has 1. A blind guess among these {classes:,} classes has {classes:,}, and "
        f"a log loss of ln {classes:,} ≈ {math.log(classes):.4f}."
    )
    log_loss = float(e["log_loss"])
    if math.isfinite(log_loss):
        says += (
            " One divided by the perplexity is the geometric mean of q (the Nth root of the "
            f"product of the N values), here {percent(math.exp(-log_loss))}."
        )
    if log_loss > math.log(classes) + _ROUNDING:
        says += " This model does worse than the blind guess."
    return Stage("Read it as a perplexity", says, [e["perplexity"]], key="perplexity")


def _disagreement(e: Explanation[Binned]) -> str:
    """Return a remark if only one of the two scores prefers this model to a blind guess."""
    classes = e.detail.forecasts.classes
    blind_brier = 1 - 1 / classes if e.detail.prepared.positive is None else 0.25
    by_loss, by_brier = math.log(classes) - float(e["log_loss"]), blind_brier - float(e["brier"])
    if min(by_loss, by_brier) > -_ROUNDING or max(by_loss, by_brier) < _ROUNDING:
        return ""
    better, worse = ("Brier score", "log loss") if by_brier > 0 else ("log loss", "Brier score")
    return (
        f" Here the two metrics disagree: this model’s {better} is better than the blind guess’s, "
        f"and its {worse} is worse."
    )


def _brier_stage(e: Explanation[Binned], table: Table) -> Stage:
    says = (
        "Let y be 1 for a positive case and 0 for a negative one. The Brier score is the mean of "
        "the squared errors (p − y)². No case can cost more than 1, so a confident mistake weighs "
        "less here than in log loss. Always saying 0.5 gives 0.25."
    )
    if e.detail.prepared.positive is None:
        says = (
            "Let y be 1 for a case’s actual class and 0 for the others. A case’s squared error is "
            "the sum of (p − y)² over the classes, and the Brier score is the mean over the cases. "
            "No case can cost more than 2, so a confident mistake weighs less here than in log "
            "loss."
        )
    title = "Average the squared errors: the Brier score"
    return Stage(title, says + _disagreement(e), [e["brier"]], [table], "brier")


def _bin_stages(e: Explanation[Binned]) -> list[Stage]:
    prepared, count, bins = e.detail
    meaning = "about 80% of the cases to which it gives 0.8 are positive"
    sorted_by = "p"
    if prepared.positive is None:
        meaning = "about 80% of the predictions to which it gives 0.8 are correct"
        sorted_by = "the probability of their likeliest class"
    binning = (
        f"A model is calibrated if {meaning}, and likewise for every other probability. To check "
        f"that, sort the cases by {sorted_by} into {plural(count, 'bin')} of equal width. A value "
        "on an edge goes in the lower bin. The reliability diagram plots each bin’s "
        f"{e.detail.share} against its mean probability. The difference between the two, without "
        "its sign, is the bin’s gap, so a calibrated model lies on the diagonal."
    )
    weighing = (
        "The expected calibration error (ECE) is the mean of the gaps, in which each bin counts "
        "as often as it has cases, n. It changes with the number of bins, so report that with it."
    )
    if len(prepared.forecasts) < _FEW_IN_A_BIN * len(bins):
        weighing += " These bins hold few cases, so even a calibrated model would show gaps."
    return [
        Stage("Sort the cases into bins", binning, [], [bins_table(bins, e.detail.share)], "bins"),
        Stage("Average the gaps: expected calibration error", weighing, [e["ece"]], key="ece"),
    ]


def _summary(e: Explanation[Binned]) -> str:
    if certain := int(np.count_nonzero(e.detail.forecasts.of_actual == 0)):
        return (
            f"The log loss is infinite, because in {plural(certain, 'case')} the model gave the "
            "actual class a probability of 0. Libraries use a tiny probability instead, and so "
            "report a large but finite loss."
        )
    typical = percent(math.exp(-float(e["log_loss"])))
    return (
        f"The log loss is {decimal(e['log_loss'].value)}, as if the model had given the actual "
        f"class a probability of {typical} in every case."
    )


def _mean_gap(e: Explanation[Binned]) -> str:
    says = (
        f"Over {plural(e.detail.bin_count, 'bin')}, the model’s probabilities differ from the "
        f"{e.detail.share} by {decimal(e['ece'].value)} on average."
    )
    if 2 * sum(x.size == 1 for x in e.detail.bins) > len(e.detail.bins):
        says += " Most bins hold one case, whose share can only be 0 or 1, so try fewer bins."
    return says


def make_story(e: Explanation[Binned]) -> Story:
    prepared = e.detail.prepared
    penalties, errors = _case_tables(prepared)
    notes = []
    if prepared.classes:
        names = joined([quoted(name) for name in prepared.classes])
        notes.append(f"The probabilities in each row belong to {names}, in that order.")
    stages = [
        _log_loss_stage(e, penalties),
        _perplexity_stage(e),
        _brier_stage(e, errors),
        *_bin_stages(e),
    ]
    return Story(_summary(e), stages, notes)


def outline(e: Explanation[Binned], show: str = "loss") -> Outline:
    """Return the outline, whose picture shows the cases' penalties or, for "bins", the bins."""
    forecasts, count = e.detail.forecasts, e.detail.bin_count
    loss, brier, ece = Tile(e["log_loss"]), Tile(e["brier"]), ece_tile(e["ece"], count)
    [table] = e.stage("log_loss").evidence
    assert isinstance(table, Table)
    penalties = penalty_chart(forecasts, e["log_loss"], table)
    counts = range(1, MOST_DRAGGED + 1) if show == "bins" else ()
    (reliability, sizes, by_bins), dial = binned_charts(forecasts, count, counts, e.detail.share)
    drawn = {"log_loss": [penalties], "bins": [reliability], "ece": [sizes]}
    stages = [replace(x, evidence=[*drawn.get(x.key, ()), *x.evidence]) for x in e.stages]
    if show == "bins":
        return Outline(
            [ece, loss, brier], stages, [reliability, by_bins], dial=dial, summary=_mean_gap(e)
        )
    return Outline([loss, brier, ece], stages, [penalties])
