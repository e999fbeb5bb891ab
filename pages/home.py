from itertools import groupby

import streamlit as st

from metrics.working.evidence import Table
from ui import show
from ui.catalog import catalog
from ui.lessons import course
from ui.state import arrive

GUIDE = Table(
    ("your task", "start with", "watch for"),
    [
        ("Yes or no, with a rare class", "precision, recall and F1", "accuracy flatters"),
        (
            "Ranking, or choosing a cut-off",
            "average precision; ROC AUC",
            "ROC ignores how rare positives are",
        ),
        ("One of several classes", "macro F1 beside accuracy", "micro averages hide small classes"),
        (
            "Tagging, where None is allowed",
            "aspect F1, with coverage",
            "the rule for a wrong label",
        ),
        ("Translation", "corpus BLEU, with its signature", "paraphrases score low"),
        ("Summaries", "ROUGE-1, ROUGE-2 and ROUGE-L", "no check of the facts"),
        ("Language modelling", "perplexity; bits per byte", "tokenizers differ"),
        (
            "Short answers; code",
            "exact match and token F1; pass@k",
            "normalisation; the value of k",
        ),
    ],
    kind="words",
)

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
show.evidence(GUIDE)
