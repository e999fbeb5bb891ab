from contextlib import suppress
from functools import partial

import metrics
from metrics.classification.counts.explain import outline
from metrics.classification.counts.record import COUNTS
from ui import show
from ui.page import open_page
from ui.state import Data, Fields, Options
from ui.views.agreement import AGREEMENT_FIELDS, agreement_first, agreement_section, agreement_slide
from ui.views.counts import (
    matrix_inputs,
    name_inputs,
    other_scores,
    paste_counts,
    paste_expander,
    pictures_side_by_side,
    swept_fields,
)
from ui.widgets.matrix import MATRIX_FIELDS
from ui.widgets.settings import control, setting_fields

FIELDS: Fields = {
    "tp": Data("40", "number"),
    "fp": Data("5", "number"),
    "fn": Data("10", "number"),
    "tn": Data("45", "number"),
    "positive": "ill",
    "negative": "healthy",
    **setting_fields(COUNTS),
    **MATRIX_FIELDS,
    **AGREEMENT_FIELDS,
    "positive_class": "",
    "show": Options(
        {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"},
        "precision",
    ),
}

with open_page("counts", FIELDS, split=0.35) as page:
    with page.inputs:
        # Counts filled from a pasted matrix reveal how it is read, which may be a lesson's
        # question, so Present mode hides them at first.
        place = show.gives_result("cells") if page.presenting and page["matrix"] else page.inputs
        matrix, section = place.container(key="matrix"), paste_expander(page)
        try:
            notes = paste_counts(page, section)
        finally:
            with matrix:
                cells = matrix_inputs(page)
            if section:
                with section:
                    name_inputs(page)

    e = metrics.counts(**cells, positive=page["positive"], negative=page["negative"]).read_as(notes)
    with page.answer:
        agreement_first(page, e)
        rest = pictures_side_by_side(page, e, outline(e, page["show"]))
    page.result(e, outline=rest)
    page.steps()
    agreement_slide(page, e)

    # A bad β must not hide the other scores, so its message waits beside its own box.
    with suppress(metrics.InputError):
        e = metrics.counts(**e.inputs, beta=page["beta"]).read_as(notes)
    page.explore(e, partial(swept_fields, page))

    own_beta = page.state.opened if page["beta"] != "1" else None
    label = "Other scores: F-beta, specificity, MCC and kappa"
    if section := page.expander(label, "more", own_beta):
        with section, show.problems_in_place():
            beta = control(page, COUNTS, "beta", width=300)
            e = metrics.counts(**e.inputs, beta=beta).read_as(notes)
            other_scores(e)
            agreement_section(page, e)
    page.go_further(e)
