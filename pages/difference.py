from metrics import Explanation
from metrics.significance.runs.formula import TwoRuns
from ui import show
from ui.page import open_page
from ui.views.difference import FIELDS, chosen_source, four_counts, one_score, two_runs, two_texts
from ui.views.disagreements import disagreements_expander

with open_page("difference", FIELDS, split=0.42) as page:
    e: Explanation[object]
    outline, slots = None, None
    with page.inputs:
        source = chosen_source(page)
        if source == "one":
            e, outline = one_score(page)
        elif source == "counts":
            e, outline = four_counts(page)
        else:
            e, slots = two_runs(page) if source == "runs" else two_texts(page)
    page.result(e, outline=outline)
    if isinstance(e.detail, TwoRuns):
        with page.answer, show.gives_result():
            disagreements_expander(e.detail)
    page.steps()
    # Every tab but the first has an A and a B of its own.
    page.explore(e, can_pin=source == "one")
    page.go_further(e, slots=slots)
