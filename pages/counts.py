import metrics
from metrics.classification.counts.explain import outline
from metrics.classification.counts.record import COUNTS
from ui import show
from ui.page import open_page
from ui.state import Data, Fields, Options
from ui.steps import show_steps
from ui.views.agreement import AGREEMENT_FIELDS, agreement_expander, agreement_first
from ui.views.counts import matrix_inputs, name_inputs, paste_counts, paste_expander, what_ifs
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

with open_page("counts", FIELDS) as page:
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
    c = e.detail
    with page.answer:
        agreement_first(page, e)
        lit = page.segments("show", "Light up", label_visibility="collapsed")
    page.result(e, outline=outline(e, lit))
    page.steps()

    own_beta = page.state.opened if page["beta"] != "1" else None
    if section := page.expander(
        "F-beta, specificity, NPV, false positive rate, MCC and more", "more", own_beta
    ):
        with section, show.problems_in_place():
            beta = control(page, COUNTS, "beta", width=260)
            e = metrics.counts(**e.inputs, beta=beta).read_as(notes)
            relatives = [stage for stage in e.stages[4:] if stage.key != "kappa"]
            show.tiles([e[stage.key] for stage in relatives])
            show_steps(relatives, first=5)
    agreement_expander(page, e)
    if section := page.expander("What if the mistakes, or the cases, were different?", "what-if"):
        with section:
            what_ifs(c)
    page.go_further(e)
