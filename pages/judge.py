from metrics import Explanation
from ui.page import open_page
from ui.views.judge import FIELDS, chosen_source, grades, verdicts

with open_page("judge", FIELDS, split=0.34) as page:
    e: Explanation[object]
    with page.inputs:
        e, slots = grades(page) if chosen_source(page) == "grades" else verdicts(page)
    page.result(e)
    page.steps()
    page.explore(e)
    page.go_further(e, slots=slots)
