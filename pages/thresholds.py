import streamlit as st

from metrics.classification.thresholds.pictures import MOST_POINTS, chart_rows, threshold_marker
from metrics.classification.thresholds.score import at_threshold
from ui import show
from ui.charts import curves
from ui.charts.base import draw, tabulate
from ui.features.code import Slots
from ui.page import open_page
from ui.state.memory import remember
from ui.state.origin import OpenedItem
from ui.views.thresholds import FIELDS, chosen_scores, jump, threshold_chooser
from ui.widgets.links import link_to
from ui.widgets.tables import case_files

with open_page("thresholds", FIELDS, split=0.25) as page:
    with page.inputs:
        ranking, usual, notes = chosen_scores(page)
        curve = ranking.curve
        typed = page.text("at", "Threshold: drag the line, or type")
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
            link_to(page.state, "counts", "Open these counts →", counts | names, item)
    page.result(e)
    page.steps()

    if section := page.expander("F1, and every threshold in charts", "charts"):
        with section:
            show.tiles([e["f1"], e["average_precision"], e["pr_trapezoid"], e["roc_auc"]])
            show.aside(
                "Violet marks your threshold. Point at a chart to preview another; click to choose."
            )
            fixed = remember("chart rows", ranking, lambda: tabulate(chart_rows(curve)))
            rows = fixed | tabulate(threshold_marker(curve, at))
            choose = threshold_chooser(page.state)
            with st.container(key="four-charts"):
                draw(curves.against_threshold_spec(), "Scores against the threshold", rows, choose)
                draw(curves.pr_spec(), "The precision–recall curve", rows, choose)
                draw(curves.roc_spec(), "The ROC curve", rows, choose)
                draw(curves.average_precision_spec(), "Average precision as shaded steps", rows)
            if len(curve.thresholds) > (most := MOST_POINTS):
                show.aside(
                    f"The curves are thinned to about {most} points; the areas use every score."
                )
    page.go_further(e, slots=Slots(case_files(page)) if page["source"] == "own" else None)
