"""Where the scores on the thresholds page come from, and the ways to choose a threshold."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache, partial
from typing import NamedTuple

import streamlit as st

from metrics import Question, checks
from metrics.assets import asset
from metrics.classification.labels import in_order
from metrics.classification.thresholds.curve import (
    Curve,
    Floats,
    best_f1,
    lowest_cost,
    usual_threshold,
    with_precision,
    with_recall,
)
from metrics.classification.thresholds.formula import ScoredCases, rank
from metrics.classification.thresholds.record import THRESHOLDS
from metrics.classification.thresholds.simulation import CASES, simulate
from metrics.core.values import as_typed
from metrics.reading.cases import Scored
from metrics.reading.predictions import SCORE_ROLES, read_scores
from metrics.reading.tables import read_table

from .. import show
from ..catalog import catalog
from ..features.handover import hand_over
from ..page import Page
from ..state import Data, Fields, Options, State, Tabs
from ..state.history import PageInput
from ..state.memory import remember
from ..state.origin import OpenedItem
from ..widgets.settings import setting_fields
from ..widgets.slots import remember_reading, sample_file
from ..widgets.tables import PREDICTIONS, SUBSET, read_columns, table_fields, table_slot

_SAMPLE = sample_file("scores.csv")
_SOURCES = {"cancer": "Real data", "simulation": "Simulation", "own": "Your scores"}
_GOALS = {
    "f1": "the best F1",
    "recall": "a required recall",
    "precision": "a required precision",
    "cost": "the lowest cost",
}


def score_fields(sample: Data) -> Fields:
    """Return the fields that hold scored cases, which this page shares with /calibration."""
    return {
        "separation": "2",
        "prevalence": "0.5",
        **table_fields(SCORE_ROLES, sample, "merge", "missing"),
        PREDICTIONS: Data("", "rows"),
        SUBSET: "",
    }


FIELDS: Fields = {
    "source": Tabs(_SOURCES, fills={"own": ["table", PREDICTIONS]}, apart={"at": [*_SOURCES]}),
    **setting_fields(THRESHOLDS),
    **score_fields(_SAMPLE),
    "goal": Options(_GOALS),
    "required": "0.9",
    "miss_cost": "5",
    "false_alarm_cost": "1",
}


@cache
def _cancer() -> ScoredCases:
    return rank(read_scores(read_table(asset("data/breast_cancer.csv"))).cases, "malignant")


class Chosen(NamedTuple):
    ranking: ScoredCases
    # The threshold that holds while the box is blank, or the question to ask then.
    usual: float | Question = 0.5
    notes: Sequence[str] = ()


def _forget_stale_threshold(page: Page, scores: Floats, usual: float | Question) -> None:
    """Clear the threshold if the visitor's new scores are on a different scale.

    A threshold that came in a link together with its scores is left alone.
    """
    memo = page.state.input.memo
    edited = page.state.edited_at("table", PREDICTIONS, "score", "header", SUBSET)
    scale = None if isinstance(usual, Question) else usual
    before, memo["scale"] = memo.get("scale", 0.5), scale
    if memo.get("fitted for", 0) == edited:
        return
    memo["fitted for"] = edited
    typed = checks.parse_number(page.state.values["at"])
    is_within = typed is None or scale is not None or scores.min() <= typed <= scores.max()
    if page.state.values["at"] and not (scale == before and is_within):
        page.set(at="")
        st.rerun()  # The address was written with the old threshold.


def positive_class(page: Page, cases: Scored) -> str | None:
    """Draw the choice of the positive class, and return it if the visitor has made one."""
    labels = in_order(cases.actual.names)[:100]
    options = {"": "automatic", **{label: label for label in labels}}
    if page["positive"] == f"not {labels[0]}":
        options[page["positive"]] = page["positive"]
    return page.select("positive", "Positive class", options) or None


def _own(page: Page) -> Chosen:
    label = "An actual label and a score on each row"
    table_slot(page, SCORE_ROLES, label, "scores.csv", resets=["positive"])
    (cases, named), identity = read_columns(page, SCORE_ROLES, read_scores)
    usual = remember("usual", identity, lambda: usual_threshold(cases.scores))
    page.inherit({"at": None if isinstance(usual, Question) else usual})
    _forget_stale_threshold(page, cases.scores, usual)
    positive = positive_class(page, cases) or named

    def ranked() -> ScoredCases:
        ranking = rank(cases, positive)
        _ = ranking.curve  # Compute the curve now, so that the memory budget counts it.
        return ranking

    ranking = remember_reading("ranking", (identity, positive), ranked)
    how, *notes = cases.notes
    return Chosen(ranking, copy(usual), [f"{how} “{ranking.positive}” is positive.", *notes])


def _has_own_scores(given: PageInput | None) -> bool:
    return bool(given and (given.files or given.values["table"] != _SAMPLE.sample))


def _switch(state: State, source: str) -> None:
    """Switch tabs. Returning to "Your scores" restores them if an example has replaced them."""
    were_replaced = _has_own_scores(state.input.replaced) and not _has_own_scores(state.input)
    if source == "own" and were_replaced:
        state.undo()
    state.edit({"source": source})


def chosen_scores(page: Page) -> Chosen:
    page.inherit({"at": 0.5})
    switch = partial(_switch, page.state)
    source = page.segments("source", "Scores", on_edit=switch, label_visibility="collapsed")
    return _own(page) if source == "own" else Chosen(built_in_scores(page, source))


def built_in_scores(page: Page, source: str) -> ScoredCases:
    """Draw the simulation's sliders or the real data's credit, and return those cases."""
    if source == "simulation":
        separation = page.slider("separation", "Separation of the two classes", 0.0, 5.0, 0.1)
        prevalence = page.slider(
            "prevalence", "Prevalence: the share of actual positives", 0.01, 0.9, 0.01
        )
        show.aside(
            f"{CASES:,} simulated cases. The larger the separation, the less the scores of the "
            "two classes overlap."
        )
        return simulate(separation, prevalence)
    show.aside(
        "A weak model gave each of 569 tumours a probability of being cancer (malignant). "
        "Diagnoses: Breast Cancer Wisconsin (Diagnostic), "
        "by Wolberg, Mangasarian and Street, CC BY 4.0."
    )
    return _cancer()


def open_with_scores(page: Page, other: str, instead: Mapping[str, str] | None = None) -> None:
    """Open another page on this page's scored cases, uploads included, or on those `instead`."""
    state, source = page.state, page["source"]
    names = {
        "own": [*score_fields(_SAMPLE), "positive"],
        "simulation": ["separation", "prevalence"],
    }
    held = {name: state.input.held_in(name) for name in names.get(source, ())}
    fields = {name: x for name, x in held.items() if name == "table" or x != state.defaults[name]}
    item = OpenedItem(
        f"These are {state.origin.whose} cases from the page “{catalog()[state.page].menu}”."
    )
    hand_over(state, other, {"source": source, **(instead or fields)}, item)


def offer_calibration(page: Page, scores: Floats) -> None:
    """Draw the button that opens the calibration of these scores, if they are probabilities."""
    is_offered = not page.presenting and scores.min() >= 0 and scores.max() <= 1
    if is_offered and page.is_pressed("Check their calibration →", type="tertiary"):
        open_with_scores(page, "calibration")


def _goal(page: Page, curve: Curve) -> tuple[float, str]:
    goal = page.select("goal", "Find the threshold with")
    if goal == "f1":
        return best_f1(curve), "F1 is highest"
    if goal == "cost":
        miss = page.text("miss_cost", "Cost of a false negative")
        alarm = page.text("false_alarm_cost", "Cost of a false positive")
        threshold, cost = lowest_cost(curve, miss, alarm)
        return threshold, f"The total cost is lowest, {cost:,.10g},"
    required = page.text("required", "At least")
    if goal == "recall":
        return with_recall(curve, required), "Recall first reaches that value"
    return with_precision(
        curve, required
    ), "Among the thresholds with that precision, recall is highest"


def jump(page: Page, curve: Curve) -> None:
    if section := show.expander("Find the best threshold", "jump"):
        with section, show.problems_in_place():
            threshold, why = _goal(page, curve)
            show.paragraph(f"{why} at {as_typed(threshold)}.")
            page.button("Use this threshold", {"at": threshold}, type="primary")
