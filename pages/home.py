import streamlit as st

from ui import show
from ui.catalog import catalog
from ui.state import arrive

arrive("home")
show.markup(
    '<div class="hero"><h1>See how a score is made</h1><p class="lede">Type your own counts, '
    "labels or text, and watch an evaluation metric worked out step by step. Every step on the "
    "screen is the computation that made the number.</p></div>"
)
with st.container(key="questions"):
    for page in catalog().values():
        st.page_link(
            page.script,
            label=f"**{page.question}** {page.menu}",
            query_params={"lesson": page.lesson} if page.lesson else None,
            width="stretch",
        )
