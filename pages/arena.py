from ui.features.code import Slots
from ui.page import open_page
from ui.views.arena import FIELDS, rated, to_fields

with open_page("arena", FIELDS, split=0.45) as page:
    e = rated(page)
    page.result(e)
    page.steps()
    page.explore(e, to_fields)
    page.go_further(e, slots=Slots({"file": "table"}) if page["source"] == "votes" else None)
