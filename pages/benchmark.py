from dataclasses import replace

import streamlit as st

from metrics import Explanation
from metrics.benchmarks.extraction.procedures import PRESETS
from metrics.benchmarks.run.explain import MOST_CELLS, outline
from ui import show
from ui.features.code import Slots
from ui.page import open_page
from ui.views.benchmark import (
    GROUP_FIELDS,
    RUN_FIELDS,
    compare_with_another,
    grouped_run,
    harness_log,
    run_slot,
    scored_run,
    shows_subjects,
    table_run,
)
from ui.views.benchmark_item import clicked_item
from ui.views.benchmark_trail import RUN, TRAIL_FIELDS, followed, show_trail
from ui.widgets.parts import first_shown

with open_page("benchmark", {**RUN_FIELDS, **GROUP_FIELDS, **TRAIL_FIELDS}, split=0.42) as page:
    show_trail(page, RUN)
    with page.inputs:
        run_slot(page)
        choices = st.container()
        run = harness_log(page, "table") or table_run(page, "table")
    with choices:
        e = scored_run(page, run)
        grouped = grouped_run(page, run, e)
        if not grouped and (rule := PRESETS.get(e.detail.column.marks.rule)) and rule.origin:
            show.aside(rule.origin)
        items = 0 if grouped else len(e.detail.column.items)
        start = first_shown(page, "show", "Items in the picture", items, MOST_CELLS)
    # Only the score goes on to the leaderboard, so a benchmark's trail shows no second average.
    with_subjects = shows_subjects(page) and not followed(page)
    shown = outline(e, start, can_be_opened=True, with_subjects=with_subjects)
    scored: Explanation[object] = grouped or e
    if grouped:
        marking = shown.stages[:1] if e.detail.column.marks.rule else []
        shown = replace(grouped.outline, stages=[*marking, *grouped.outline.stages])
    page.result(scored, outline=shown)
    if not grouped:
        with page.answer:
            clicked_item(page.state, e)
            if not page.presenting:
                compare_with_another(page)
    page.steps()
    page.explore(scored)
    page.go_further(scored, slots=Slots({"file": "table"}))
