from metrics.core.evidence import Table
from metrics.render.templating import html
from ui import show
from ui.catalog import catalog
from ui.plans import plan_faults
from ui.state import Options, State
from ui.state.arrival import arrive
from ui.views.home import cards, lessons, welcome

state = State("home", {"plan": "", "show": Options({"welcome": "Welcome", "lessons": "Lessons"})})
show.markup(arrive(state))
show.notes(plan_faults(state["plan"]))
listed = lessons(frozenset(state.history.lessons_done))
if state["show"] == "lessons":
    show.markup(html("home.finish"), listed, cards())
else:
    show.markup(welcome(state["plan"]), cards(), listed)
if section := show.expander("Which metric for which task", "guide"):
    with section:
        rows = [page.guide for page in catalog().values() if page.guide]
        show.evidence(Table(("your task", "start with", "watch for"), rows, kind="words"))
state.widgets.finish()
