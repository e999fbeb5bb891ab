from itertools import groupby

import streamlit as st

from metrics.render.templating import html
from metrics.working.evidence import Table
from ui import show
from ui.catalog import catalog
from ui.course import course
from ui.state import State
from ui.state.arrival import arrive

LEDE = (
    "Type your own counts, labels or text, and watch an evaluation metric worked out step by step. "
    "Every step on the screen is the computation that made the number."
)

state = State("home", {})
arrive(state)
show.markup(html("dashboard.hero", "See how a score is made", LEDE))
with st.container(key="questions"):
    for page in catalog().values():
        st.page_link(
            page.script,
            label=f"**{page.question}** {page.menu}",
            query_params={"lesson": page.lesson} if page.lesson else None,
            width="stretch",
        )

show.heading(
    "The course", "Each lesson is one question on one example. Start anywhere, and go on with Next."
)
with st.container(key="course"):
    for name, lessons in groupby(enumerate(course(), 1), key=lambda numbered: numbered[1].page):
        with st.container(gap=None):
            show.heading(catalog()[name].menu, level=3)
            for number, lesson in lessons:
                label = f"{number}\\. {lesson.title}"
                st.page_link(
                    catalog()[name].script, label=label, query_params={"lesson": lesson.name}
                )

show.heading("Which metric for which task")
rows = [page.guide for page in catalog().values() if page.guide]
show.evidence(Table(("your task", "start with", "watch for"), rows, kind="words"))
state.wires.finish()
