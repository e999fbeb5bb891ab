from dataclasses import replace

import streamlit as st

import metrics
from metrics.core.evidence import Table
from ui.page import open_page
from ui.state import Data, Fields, Tabs
from ui.views.choices import drop_stray_question, gold_pills, option_rows, picks_box

FIELDS: Fields = {
    "source": Tabs(
        {"logprobs": "Log-probabilities", "circular": "Circular accuracy"},
        fills={"logprobs": ["logprobs"], "circular": ["picks"]},
    ),
    "question": Data("Why does ice float on water?"),
    "choices": Data(
        "It is cold\nIt is less dense than liquid water\nIt is hollow\nSalt holds it up"
    ),
    "logprobs": Data("-6\n-8.5\n-9\n-12.8"),
    "gold": Data("1", "number"),
    "picks": Data("B B B B"),
}

with open_page("choices", FIELDS, split=0.42) as page:
    drop_stray_question(page)
    with page.inputs:
        source = page.segments("source", "How it is marked", label_visibility="collapsed")
        is_circular = source == "circular"
        question = page.area(
            "question", "Question", placeholder="The question is optional, and is not scored."
        )
        options, logprobs = option_rows(page, with_logprobs=not is_circular)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            gold = gold_pills(page, len(options))
            picks = picks_box(page) if is_circular else ""

    e: metrics.Explanation[object]
    if is_circular:
        e = metrics.circular_choice(options, picks, gold=gold)
    else:
        e = metrics.multiple_choice(options, logprobs, gold=gold)
    asked = [Table(["Question"], [[question]], kind="words")] if question.strip() else []
    page.result(e, outline=replace(e.outline, given=asked))
    page.steps()
    page.explore(e)
    page.go_further(e)
