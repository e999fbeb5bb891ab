from metrics import Explanation
from ui.features.code import Slots
from ui.page import open_page
from ui.views.ranking import FIELDS, holds_judgments, many_queries, one_list, open_clicked_query

with open_page("ranking", FIELDS, split=0.35) as page:
    with page.inputs:
        is_run = page.segments("source", "What you have", label_visibility="collapsed") == "run"
        run = many_queries(page) if is_run else None
        e: Explanation[object] = run or one_list(page)
    page.result(e)
    if run:
        with page.answer:
            open_clicked_query(page, run)
    page.steps()
    page.explore(e)
    files = ["run"] if run and holds_judgments(page) else ["run", "qrels"]
    page.go_further(e, slots=Slots({name: name for name in files}) if run else None)
