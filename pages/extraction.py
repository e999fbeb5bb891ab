import metrics
from metrics.benchmarks.extraction.record import EXTRACT_ANSWER, PRESET
from metrics.benchmarks.extraction.rules import RULES
from ui import show
from ui.page import open_page
from ui.state import Data, Fields
from ui.widgets.settings import setting_fields

FIELDS: Fields = {
    "output": Data(
        "Each ticket costs $4.50, and Mia buys 4 tickets.\n4 × 4.50 = 18, so she pays $18.00."
    ),
    "target": Data("18"),
    **setting_fields(EXTRACT_ANSWER),
}

with open_page("extraction", FIELDS, split=0.4) as page:
    with page.inputs:
        output = page.area("output", "Output: what the model wrote")
        target = page.area("target", "Target: the right answer")
        preset = page.select(PRESET.name, PRESET.label, PRESET.options)
        if origin := RULES[preset].origin:
            show.aside(origin)

    e = metrics.extract_answer(output, target, preset=preset)
    page.result(e)
    page.steps()
    page.explore(e)
    page.go_further(e)
