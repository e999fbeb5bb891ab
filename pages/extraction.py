import streamlit as st

import metrics
from metrics.benchmarks.extraction.procedures import PRESETS, PROCEDURES
from metrics.benchmarks.extraction.record import EXTRACT_ANSWER, PRESET
from ui import show
from ui.page import open_page
from ui.state import Data, Fields
from ui.views.benchmark_trail import ITEM, TRAIL_FIELDS, show_trail
from ui.widgets.settings import setting_fields

FIELDS: Fields = {
    "output": Data(
        "Each ticket costs $4.50, and Mia buys 4 tickets.\n4 × 4.50 = 18, so she pays $18.00."
    ),
    "target": Data("18"),
    "choices": Data(),
    "judge": Data(),
    **setting_fields(EXTRACT_ANSWER),
    **TRAIL_FIELDS,
}

with open_page("extraction", FIELDS, split=0.4) as page:
    show_trail(page, ITEM)
    procedure, choices, judge = PROCEDURES.get(page[PRESET.name]), "", ""
    with page.inputs:
        output = page.area("output", "Output: what the model wrote")
        if procedure and procedure.takes_choices:
            left, right = st.columns(2)
            with left:
                choices = page.area("choices", "Options A, B, …, one on each line")
        else:
            right = st.container()
        with right:
            target = page.area("target", "Target: the right answer")
            if procedure and procedure.has_judge:
                judge = page.text("judge", "A judge model’s answer, if asked")
        preset = page.select(PRESET.name, PRESET.label, PRESET.options)
        if origin := PRESETS[preset].origin:
            show.aside(origin)

    options = choices.rstrip().split("\n") if choices.strip() else None
    e = metrics.extract_answer(output, target, preset=preset, choices=options, judge=judge)
    page.result(e)
    page.steps()
    page.explore(e)
    page.go_further(e)
