"""Where the scores on the thresholds page come from, and the ways to choose a threshold."""

import math
from functools import cache

import streamlit as st

from metrics.assets import asset
from metrics.classification.labels import in_order
from metrics.classification.thresholds import choosing
from metrics.classification.thresholds.curve import Curve
from metrics.classification.thresholds.ranking import Ranking, rank
from metrics.classification.thresholds.record import THRESHOLDS
from metrics.classification.thresholds.simulation import CASES, simulate
from metrics.reading.predictions import SCORE_ROLES, read_scores
from metrics.reading.tables import read_table
from metrics.working.values import as_typed

from .. import show
from ..page import Page
from ..state import Fields, Options
from ..state.memory import remember
from ..widgets.settings import setting_fields
from ..widgets.tables import paste_or_upload, read_columns, table_fields

_GOALS = {
    "f1": "the best F1",
    "recall": "a required recall",
    "precision": "a required precision",
    "cost": "the lowest cost",
}
FIELDS: Fields = {
    "source": Options({"cancer": "Real data", "simulation": "Simulation", "own": "Your scores"}),
    **setting_fields(THRESHOLDS),
    "separation": "2",
    "prevalence": "0.5",
    **table_fields(SCORE_ROLES, asset("samples/scores.csv").strip(), "merge"),
    "goal": Options(_GOALS),
    "required": "0.9",
    "miss_cost": "5",
    "false_alarm_cost": "1",
}


@cache
def _cancer() -> Ranking:
    actual, scores, *_ = read_scores(read_table(asset("data/breast_cancer.csv")))
    return rank(actual, scores, "malignant")


def _own(page: Page) -> tuple[Ranking, list[str]]:
    supplied = paste_or_upload(
        page, "table", "An actual label and a score on each row", "scores.csv"
    )
    scored, _, identity = read_columns(page, supplied, SCORE_ROLES, read_scores)
    page.inherit({"at": scored.usual_threshold})
    labels = remember("labels", identity, lambda: in_order(scored.actual)[:100])
    options = {"": "automatic", **{label: label for label in labels}}
    positive = page.select("positive", "Positive class", options) or None
    asked = identity, positive
    ranking = remember("ranking", asked, lambda: rank(scored.actual, scored.scores, positive))
    return ranking, [f"{scored.notes[0]} “{ranking.positive}” is positive.", *scored.notes[1:]]


def chosen_scores(page: Page) -> tuple[Ranking, list[str]]:
    """The ranking, and notes on how it was read."""
    page.inherit({"at": 0.5})
    source = page.segments("source", "Scores", resets=["at"], label_visibility="collapsed")
    if source == "own":
        return _own(page)
    if source == "simulation":
        separation = page.slider("separation", "Separation: how good the model is", 0.0, 5.0, 0.1)
        prevalence = page.slider(
            "prevalence", "Prevalence: the share of positives", 0.01, 0.9, 0.01
        )
        show.aside(f"{CASES:,} imaginary cases, from two bell curves.")
        return simulate(separation, prevalence), []
    show.aside(
        "A weak model’s scores for 569 tumours. Diagnoses: Breast Cancer Wisconsin (Diagnostic), "
        "by Wolberg, Mangasarian and Street, CC BY 4.0."
    )
    return _cancer(), []


def threshold_control(page: Page, curve: Curve) -> str:
    low, high = float(curve.thresholds[-1]), float(curve.thresholds[0])
    power = math.floor(math.log10(max(high - low, abs(high) / 1e6, 1e-9) / 50))
    step = 10.0**power
    ends = [round(n * step, -power) for n in (math.floor(low / step), math.floor(high / step) + 1)]
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, key="threshold"):
        page.text("at", "Threshold", width=96)
        page.slider(
            "at", "Slide the threshold", ends[0], ends[1], step, label_visibility="collapsed"
        )
    return page["at"]


def _goal(page: Page, curve: Curve) -> tuple[float, str]:
    goal = page.select("goal", "Find the threshold with")
    if goal == "f1":
        return choosing.best_f1(curve), "F1 is highest"
    if goal == "cost":
        with st.container(horizontal=True, wrap=False):
            miss = page.text("miss_cost", "Price of a miss")
            alarm = page.text("false_alarm_cost", "Of a false alarm")
        threshold, cost = choosing.lowest_cost(curve, miss, alarm)
        return threshold, f"The total cost is lowest, {cost:,.10g},"
    required = page.text("required", "At least")
    if goal == "recall":
        return choosing.with_recall(curve, required), "Recall first gets there"
    return choosing.with_precision(curve, required), "That precision comes with the most recall"


def jump(page: Page, curve: Curve) -> None:
    if section := show.fold("Jump to the best threshold", "jump"):
        with section, show.problems_in_place():
            threshold, why = _goal(page, curve)
            show.paragraph(f"{why} at {as_typed(threshold)}.")
            page.button("Jump there", {"at": threshold}, type="primary")
