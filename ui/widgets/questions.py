"""A question about the input, with a button for each answer, where the score would stand."""

import re
from functools import partial

import streamlit as st

from metrics import Question

from .. import show
from .form import Form

MOST_BUTTONS = 24
_LONGEST_LABEL = 200


def literal(label: str) -> str:
    """Wrap a label in a code span, inside which Markdown leaves a visitor's text as it is."""
    text = " ".join(label.split())[:_LONGEST_LABEL]
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def ask(form: Form, question: Question) -> None:
    """Draw a question with a button for each answer.

    A click stores the answer in the page's fields, and so in its link.
    """
    options = [x for x in question.options if x.answer.keys() <= form.state.fields.keys()]
    with st.container(key="question", gap="xsmall"):
        show.paragraph(question.asks, "question", "alert")
        with st.container(horizontal=True, gap="xsmall"):
            for number, (label, answer) in enumerate(options[:MOST_BUTTONS]):
                act = partial(form.state.edit, answer)
                form.action(literal(label), act, key=f"answer-{number}")
