import streamlit as st

import metrics
from metrics.classification.counts.record import COUNTS
from metrics.classification.counts.story import commoner_class
from metrics.classification.counts.what_if import trade_mistakes
from metrics.working.values import short
from ui import show
from ui.charts.landscape import landscape
from ui.charts.prevalence import prevalence_chart
from ui.page import open_page
from ui.state import Fields, Options
from ui.steps import show_steps
from ui.views.counts import dots, matrix_inputs, name_inputs, paste_counts
from ui.widgets.matrix import MATRIX_FIELDS
from ui.widgets.settings import control, setting_fields

FIELDS: Fields = {
    "tp": "40",
    "fp": "5",
    "fn": "10",
    "tn": "45",
    "positive": "ill",
    "negative": "healthy",
    **setting_fields(COUNTS),
    **MATRIX_FIELDS,
    "positive_class": "",
    "show": Options(
        {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"},
        "precision",
    ),
}

with open_page("counts", FIELDS) as page:
    with page.inputs:
        boxes = st.container()
        try:
            notes = paste_counts(page)
        finally:
            with boxes:
                typed = matrix_inputs(page) | name_inputs(page)

    e = metrics.counts(**typed).read_as(notes)
    c = e.detail
    baseline = f"always guessing “{commoner_class(c)}” gets {short(e['baseline'].value)}"
    page.result(e, details={"accuracy": baseline})
    with page.answer:
        dots(c, e[page.segments("show", "Light up", label_visibility="collapsed")])

    show_steps(e.stages[:4])
    own_beta = page.state.opened if page["beta"] != "1" else None
    if section := show.fold("F-beta, specificity, balanced accuracy and MCC", "more", own_beta):
        with section, show.problems_in_place():
            beta = control(page, COUNTS, "beta", width=260)
            e = metrics.counts(**e.inputs, beta=beta).read_as(notes)
            show.tiles([e[stage.key] for stage in e.stages[4:]])
            show_steps(e.stages[4:], first=5)

    show.heading(
        "The trade-off",
        "Four counts give one point, not a curve. The large dots are your counts; "
        "the lines through them are what-ifs.",
    )
    left, right = st.columns(2, gap="medium")
    with left:
        show.heading(
            "What if misses became false alarms?",
            "Along the dashed line the number of mistakes stays the same. To the right, misses "
            "turn into false alarms. Each grey line joins points of equal F1.",
            level=3,
        )
        landscape(c.precision, c.recall, trade_mistakes(c))
        if not (c.precision.defined and c.recall.defined):
            show.aside("Your counts have no dot here: precision or recall is undefined.")
    with right:
        show.heading(
            f"What if “{c.positive}” were rarer?",
            "The same model on other populations: it finds the same share of positives (recall) "
            "and clears the same share of negatives (specificity).",
            level=3,
        )
        if c.recall.defined and c.specificity.defined:
            prevalence_chart(c)
        else:
            show.aside("This needs at least one case of each class.")

    page.go_further(e)
