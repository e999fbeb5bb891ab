import streamlit as st

from metrics.render.templating import html
from ui import show
from ui.plans import plan_faults
from ui.state import Options, State
from ui.state.arrival import arrive
from ui.views.home import cards, example, lessons, welcome
from ui.views.own_data import OWN_DATA_FIELDS, own_data
from ui.widgets.form import Form

SHOW = Options({"welcome": "Welcome", "lessons": "Lessons"})

state = State("home", {"plan": "", "show": SHOW, **OWN_DATA_FIELDS})
show.markup(arrive(state))
show.notes(plan_faults(state["plan"]))
listed = lessons(frozenset(state.history.lessons_done), state["show"] == "lessons")
if state["show"] == "lessons":
    show.markup(html("home.finish"), listed, cards())
else:
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        show.markup(welcome(state["plan"]))
        with st.container(border=True, gap="xsmall"):
            cases, results = example()
            show.markup(html("home.invitation"))
            show.chart(cases)
            show.markup(results, html("home.outcomes"))
    own_data(Form(state))
    show.markup(cards(), listed)
state.widgets.finish()
