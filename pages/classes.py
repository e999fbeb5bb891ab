from functools import partial

import streamlit as st

from metrics.classification.classes.explain import outline
from metrics.classification.classes.record import CLASSES
from metrics.classification.classes.sweeps import sweeps
from ui.features.code import Slots
from ui.page import open_page
from ui.views.agreement import AGREEMENT_FIELDS, agreement_first, agreement_section, agreement_slide
from ui.views.class_grid import matrix_boxes, typed_matrix
from ui.views.classes import FIELDS, chosen_classes, drawn_matrix, is_in_boxes, scored, swept_fields
from ui.views.judge import offer_agreement
from ui.views.paired import offer_paired_test
from ui.widgets.settings import settings_expander
from ui.widgets.tables import case_files

with open_page("classes", {**FIELDS, **AGREEMENT_FIELDS}, split=0.4) as page:
    with page.inputs:
        entered = chosen_classes(page)
        place, chosen = st.container(), None
        # The boxes are tinted for the chosen class, but must stay even if a count is bad.
        try:
            e = scored(page, entered)
            counts = e.detail
            page.inherit({"class": counts.labels[counts.weakest]})
            names = {name: name for name in counts.labels}
            label = page.select(
                "class",
                "Class to highlight (its TP, FN and FP cells are coloured)",
                names,
                resets=["predicted_as"],
            )
            chosen = counts.labels.index(label)
        finally:
            if is_in_boxes(page):
                with place:
                    matrix_boxes(page, typed_matrix(page), chosen)
        if not is_in_boxes(page):
            with place:
                drawn_matrix(page, counts, chosen, entered.rows)
        settings_expander(page, CLASSES)

    with page.answer:
        agreement_first(page, e)
    page.result(e, outline=outline(e, chosen))
    with page.answer:
        offer_agreement(page, counts)
    offer_paired_test(page, e)
    page.steps()
    agreement_slide(page, e)
    page.explore(e, partial(swept_fields, page, counts.labels), sweeps=sweeps(e, chosen))
    label = "Agreement between two labellers (Cohen’s kappa)"
    if not page.is_on("agreement") and (section := page.expander(label, "agreement")):
        with section:
            agreement_section(page, e)
    slots = Slots(case_files(page), {"matrix": False})
    page.go_further(e, slots=slots if page.state.tab == "labels" else None)
