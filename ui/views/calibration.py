"""Where the probabilities on the calibration page come from, and its link to their thresholds."""

from collections.abc import Sequence

import streamlit as st

from metrics.classification.calibration.explain import Prepared
from metrics.classification.calibration.record import CALIBRATION, TEMPERATURE
from metrics.classification.calibration.score import prepare
from metrics.reading.cases import Scored
from metrics.reading.columns import ACTUAL, Role
from metrics.reading.probabilities import PROBABILITY_ROLES, class_columns, read_probabilities
from metrics.reading.sheet import Chosen, Sheet
from metrics.reading.writing import as_csv

from .. import show
from ..page import Page
from ..state import Fields, Options, Tabs
from ..widgets.settings import setting_fields
from ..widgets.slots import remember_reading, sample_file
from ..widgets.tables import PREDICTIONS, read_columns, table_slot
from .thresholds import built_in_scores, open_with_scores, positive_class, score_fields

_SOURCES = {"cancer": "Real data", "simulation": "Simulation", "own": "Your data"}
FIELDS: Fields = {
    "source": Tabs(_SOURCES, "own", fills={"own": ["table", PREDICTIONS]}),
    **setting_fields(CALIBRATION),
    **score_fields(sample_file("probabilities.csv")),
    "labels": "",
    "show": Options({"loss": "Each case’s penalty", "bins": "Reliability diagram"}),
}


def _needed(head: Sheet, chosen: Chosen) -> Sequence[Role]:
    return [ACTUAL] if class_columns(head, chosen) else PROBABILITY_ROLES


def _own(page: Page) -> tuple[Scored, object, object, object]:
    """Return the visitor's cases, their identity, their positive class and their rows' classes."""
    (cases, named, classes), identity = read_columns(
        page,
        PROBABILITY_ROLES,
        read_probabilities,
        needed=_needed,
        preview=page.state.origin.lesson is None,
    )
    if cases.scores.ndim == 1:
        return cases, identity, positive_class(page, cases) or named, None
    usual = ",".join(classes) if classes else "in sorted order"
    labels = page.text("labels", "Labels: the class of each column", placeholder=usual)
    positive = positive_class(page, cases) if cases.scores.shape[1] == 2 else None
    return cases, identity, positive, labels or classes


def chosen_probabilities(page: Page) -> tuple[Prepared, Sequence[str]]:
    """Draw the inputs, and return the cases that they give, with notes on how they were read."""
    source = page.segments("source", "Probabilities", label_visibility="collapsed")
    page.text("bins", "Number of bins")
    data = st.container()
    if section := show.expander("Settings", "settings"):
        with section:
            page.text("temperature", "Temperature")
            show.aside(TEMPERATURE)
    with data:
        return _prepared(page, source)


def _prepared(page: Page, source: str) -> tuple[Prepared, Sequence[str]]:
    temperature = page["temperature"]
    if source == "own":
        label = "Labels and probabilities"
        table_slot(
            page, PROBABILITY_ROLES, label, "probabilities.csv", 250, resets=["positive", "labels"]
        )
        cases, identity, positive, labels = _own(page)
    else:
        ranking = built_in_scores(page, source)
        cases, positive, labels = Scored(ranking.actual, ranking.scores, []), ranking.positive, None
        identity = source, page["separation"], page["prevalence"]

    def prepared() -> Prepared:
        made = prepare(cases, positive, labels, temperature)
        _ = made.forecasts.in_order  # Sort now, so that the memory budget counts the result.
        return made

    depends_on = identity, positive, labels, temperature
    return remember_reading("forecasts", depends_on, prepared), cases.notes


def offer_thresholds(page: Page, prepared: Prepared) -> None:
    """Draw the button that opens the thresholds of these cases, if they have a positive class."""
    (actual, rows, _), _, _, positive, classes = prepared
    if positive is None or page.presenting:
        return
    if page.is_pressed("See their thresholds and ROC curve →", type="tertiary"):
        if classes:
            cases = zip(actual, rows[:, classes.index(positive)].tolist(), strict=True)
            table = as_csv([("actual", "score"), *cases])
            open_with_scores(page, "thresholds", {"table": table, "positive": positive})
        open_with_scores(page, "thresholds")
