"""Where the scores on the thresholds page come from, and the ways to choose a threshold."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from metrics import checks
from metrics.assets import asset
from metrics.classification.labels import in_order
from metrics.classification.thresholds import choosing
from metrics.classification.thresholds.curve import Curve, Floats
from metrics.classification.thresholds.ranking import Ranking, rank
from metrics.classification.thresholds.record import THRESHOLDS
from metrics.classification.thresholds.simulation import CASES, simulate
from metrics.reading.predictions import SCORE_ROLES, read_scores
from metrics.reading.sheet import Sheet
from metrics.reading.tables import read_table
from metrics.working.values import as_typed

from .. import show
from ..page import Page
from ..state import Fields, Options, State
from ..state.history import Input
from ..state.memory import remember
from ..widgets.settings import setting_fields
from ..widgets.tables import read_columns, table_fields, table_slot

_SAMPLE = asset("samples/scores.csv").strip()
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
    **table_fields(SCORE_ROLES, _SAMPLE, "merge"),
    "goal": Options(_GOALS),
    "required": "0.9",
    "miss_cost": "5",
    "false_alarm_cost": "1",
}


@cache
def _cancer() -> Ranking:
    actual, scores, *_ = read_scores(read_table(asset("data/breast_cancer.csv")))
    return rank(actual, scores, "malignant")


class _Cases(NamedTuple):
    actual: list[str]
    scores: Floats
    labels: list[str]
    notes: list[str]
    usual_threshold: float


def _read_cases(sheet: Sheet, **options: Any) -> _Cases:
    """Equal labels become one string and the scores one array, a tenth of the sheet's size."""
    actual, scores, notes, usual = read_scores(sheet, **options)
    labels = in_order(actual)[:100]
    return _Cases(list(map(sys.intern, actual)), np.array(scores), labels, notes, usual)


def _fit_threshold(page: Page, cases: _Cases) -> None:
    """New scores keep the threshold only if it lies on their scale. A link's is left alone."""
    memo, edited = page.state.input.memo, page.state.edited_at("table", "score", "header")
    if memo.get("fitted for", 0) == edited:
        return
    memo["fitted for"] = edited
    low, high = cases.scores.min(), cases.scores.max()
    if low >= 0 and high <= 1:
        low, high = 0, 1
    before = page.state.values["at"]
    typed = checks.parse_number(before)
    if before != memo.get("fitted") and typed is not None and low <= typed <= high:
        return
    middle = float(np.quantile(cases.scores, 0.5, method="higher"))
    page.set(at="" if low <= cases.usual_threshold <= high else as_typed(middle))
    memo["fitted"] = page.state.values["at"]
    if memo["fitted"] != before:
        st.rerun()  # The address was written with the old threshold.


def _own(page: Page) -> tuple[Ranking, list[str]]:
    table_slot(page, SCORE_ROLES, "An actual label and a score on each row", "scores.csv")
    cases, identity = read_columns(page, SCORE_ROLES, _read_cases)
    page.inherit({"at": cases.usual_threshold})
    _fit_threshold(page, cases)
    options = {"": "automatic", **{label: label for label in cases.labels}}
    positive = page.select("positive", "Positive class", options) or None

    def ranked() -> Ranking:
        ranking = rank(cases.actual, cases.scores, positive)
        _ = ranking.curve  # Traced now, so that it is weighed with the rest.
        return ranking

    ranking = remember("ranking", (identity, positive), ranked)
    notes = [f"{cases.notes[0]} “{ranking.positive}” is positive.", *cases.notes[1:]]
    if page["at"] == page.state.input.memo.get("fitted"):
        notes.append(f"The threshold starts at the middle score, {page['at']}.")
    return ranking, notes


def _has_own_scores(given: Input | None) -> bool:
    return bool(given and (given.files or given.values["table"] != _SAMPLE))


def _switch(state: State, source: str) -> None:
    """Each set of scores keeps its own threshold, and "Your scores" outlast an example."""
    were_replaced = _has_own_scores(state.input.replaced) and not _has_own_scores(state.input)
    if source == "own" and were_replaced:
        state.undo()
    state.input.memo[f"threshold for {state['source']}"] = state.values["at"]
    state.edit({"source": source, "at": state.input.memo.get(f"threshold for {source}", "")})


def threshold_chooser(state: State) -> Callable[..., None]:
    return lambda threshold: state.edit({"at": threshold})


def chosen_scores(page: Page) -> tuple[Ranking, list[str]]:
    """The ranking, and notes on how it was read."""
    page.inherit({"at": 0.5})
    switch = partial(_switch, page.state)
    source = page.segments("source", "Scores", on_edit=switch, label_visibility="collapsed")
    if source == "own":
        return _own(page)
    if source == "simulation":
        separation = page.slider("separation", "How well the model tells them apart", 0.0, 5.0, 0.1)
        prevalence = page.slider(
            "prevalence", "The share of real cases (prevalence)", 0.01, 0.9, 0.01
        )
        show.aside(f"{CASES:,} imaginary cases, from two bell curves.")
        return simulate(separation, prevalence), []
    show.aside(
        "A weak model scored 569 tumours: the higher, the likelier to be cancer (malignant). "
        "Diagnoses: Breast Cancer Wisconsin (Diagnostic), "
        "by Wolberg, Mangasarian and Street, CC BY 4.0."
    )
    return _cancer(), []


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
