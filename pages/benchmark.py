import streamlit as st

from metrics.benchmarks.extraction.rules import RULES
from metrics.benchmarks.run.explain import MOST_CELLS, outline
from ui import show
from ui.features.code import Slots
from ui.page import open_page
from ui.views.benchmark import (
    RUN_FIELDS,
    compare_with_another,
    harness_log,
    run_slot,
    scored_run,
    shows_subjects,
    table_run,
)
from ui.views.benchmark_item import clicked_item
from ui.widgets.parts import first_shown

with open_page("benchmark", RUN_FIELDS, split=0.42) as page:
    with page.inputs:
        run_slot(page)
        choices = st.container()
        run = harness_log(page, "table") or table_run(page, "table")
    with choices:
        e = scored_run(page, run)
        if (rule := RULES.get(e.detail.column.marks.rule)) and rule.origin:
            show.aside(rule.origin)
        items = len(e.detail.column.items)
        start = first_shown(page, "show", "Items in the picture", items, MOST_CELLS)
    shown = outline(e, start, can_be_opened=True, with_subjects=shows_subjects(page))
    page.result(e, outline=shown)
    with page.answer:
        clicked_item(page.state, e)
        if not page.presenting:
            compare_with_another(page)
    page.steps()
    page.explore(e)
    page.go_further(e, slots=Slots({"file": "table"}))
