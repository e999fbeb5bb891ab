import streamlit as st

from metrics.classification.thresholds import sketches
from metrics.classification.thresholds.score import at_threshold
from ui import show
from ui.catalog import catalog
from ui.charts import curves
from ui.charts.base import draw, tabulate
from ui.page import open_page
from ui.state.memory import remember
from ui.steps import show_steps
from ui.views.thresholds import FIELDS, chosen_scores, jump, threshold_chooser, threshold_control

with open_page("thresholds", FIELDS, split=0.31) as page:
    with page.inputs:
        ranking, notes = chosen_scores(page)
        curve = ranking.curve
        e = at_threshold(ranking, threshold_control(page, curve)).read_as(notes)
        _, at, c = e.detail
        show.aside(
            "Violet marks it on the charts. Point at one to preview another; click to choose."
        )
        show.evidence(c.table())
        jump(page, curve)
        counts = {cell: str(count) for cell, count in c.counts.items()}
        names = {"positive": c.positive, "negative": c.negative}
        script = catalog()["counts"].script
        st.page_link(script, label="Open these counts →", query_params=counts | names)
    page.result(e)

    fixed = remember("sketch", ranking, lambda: tabulate(sketches.sketch(curve)))
    rows = fixed | tabulate(sketches.at_threshold(curve, at))

    choose = threshold_chooser(page.state)
    with page.answer:
        with st.container(key="four-charts"):
            draw(curves.scores_spec(), "The scores of the two classes", rows, choose)
            draw(curves.against_threshold_spec(), "Scores against the threshold", rows, choose)
            draw(curves.pr_spec(), "The precision–recall curve", rows, choose)
            draw(curves.roc_spec(), "The ROC curve", rows, choose)
        if len(curve.thresholds) > (most := sketches.MOST_POINTS):
            show.aside(f"The curves are thinned to about {most} points; the areas use every score.")

    def shaded_steps() -> None:
        draw(curves.average_precision_spec(), "Average precision as shaded steps", rows)

    show_steps(e.stages, {"average_precision": shaded_steps})
    page.go_further(e)
