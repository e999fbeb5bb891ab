from metrics.classification.thresholds.explain import every_score_chart
from metrics.classification.thresholds.score import at_threshold
from ui import show
from ui.features.code import Slots
from ui.page import open_page
from ui.state.origin import OpenedItem
from ui.views.paired import offer_paired_test
from ui.views.thresholds import FIELDS, chosen_scores, jump, offer_calibration
from ui.widgets.links import link_to
from ui.widgets.tables import case_files

with open_page("thresholds", FIELDS, split=0.25) as page:
    with page.inputs:
        ranking, usual, notes = chosen_scores(page)
        curve = ranking.curve
        typed = page.text("at", "Threshold: type it, or drag on any chart")
        e = at_threshold(ranking, typed or usual, notes)
        _, at, c = e.detail
        jump(page, curve)
        counts = {cell: str(count) for cell, count in c.counts.items()}
        names = {"positive": c.positive, "negative": c.negative}
        if not page.presenting:
            whose = page.state.origin.whose
            item = OpenedItem(
                f"These are the counts of {whose} scores, at the threshold that you chose."
            )
            link_to(page.state, "counts", "Open this confusion matrix →", counts | names, item)
        offer_calibration(page, ranking.scores)
    page.result(e)
    offer_paired_test(page, e)
    page.steps()
    page.explore(e)
    if section := page.expander("F1 and accuracy at every threshold", "scores"):
        with section:
            show.chart(every_score_chart(e))
    page.go_further(e, slots=Slots(case_files(page)) if page["source"] == "own" else None)
