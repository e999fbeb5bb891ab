from metrics.classification.calibration.explain import outline
from metrics.classification.calibration.score import with_bins
from ui.features.code import Slots
from ui.page import open_page
from ui.views.calibration import FIELDS, chosen_probabilities, offer_thresholds
from ui.widgets.tables import case_files

with open_page("calibration", FIELDS, split=0.25) as page:
    with page.inputs:
        prepared, notes = chosen_probabilities(page)
        e = with_bins(prepared, page["bins"], notes)
        offer_thresholds(page, prepared)
    with page.answer:
        shown = page.segments("show", "Picture", label_visibility="collapsed")
    page.result(e, outline=outline(e, shown))
    page.steps()
    page.explore(e)
    page.go_further(e, slots=Slots(case_files(page)) if page["source"] == "own" else None)
