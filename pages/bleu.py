from dataclasses import replace

import streamlit as st

import metrics
from metrics.diagnosis.libraries import in_a_sentence
from metrics.overlap.bleu.explain import outline
from metrics.overlap.bleu.record import BLEU
from metrics.overlap.bleu.score import by_order, fixes
from metrics.overlap.inputs import AS_TEXTS
from ui import show
from ui.page import open_page
from ui.state import Fields, Options
from ui.views.candidates import candidate_explorers
from ui.widgets import texts
from ui.widgets.settings import setting_fields, settings_expander

FIELDS: Fields = {
    **texts.text_fields(
        "The night train leaves the the old station at nine.",
        "The night train leaves the old station at nine every evening.",
    ),
    **setting_fields(BLEU),
    "show": Options({"1": "Unigrams", "2": "Bigrams", "3": "Trigrams", "4": "4-grams"}),
}
# For a candidate with more tokens than this, other libraries’ scores appear only in their expander.
SHORT = 100

with open_page("bleu", FIELDS, split=0.33) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        settings = settings_expander(page, BLEU)

    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    is_blank = texts.has_blank(candidate, references)
    e = metrics.bleu(candidate, references, allow_empty=is_blank, **AS_TEXTS, **settings)
    counts = e.detail
    with page.answer:
        order = int(page.segments("show", "Highlight", label_visibility="collapsed"))
    drawn = outline(e, order)
    if page.presenting and references[1:]:
        # A slide has no room for the chart under so many texts.
        drawn = replace(drawn, picture=drawn.picture[:1])
    page.result(e, outline=drawn)
    if offers := fixes(counts):
        with page.inputs if page.presenting else page.answer, show.gives_result("fixes"):
            with st.container(horizontal=True):
                for label, changes in offers.items():
                    page.button(label, changes, size="small")
            if len(counts.candidate) <= SHORT:
                show.aside(f"Libraries would print {in_a_sentence(e)}.")
    page.steps()
    page.explore(e, own=candidate_explorers(page, e))

    if section := page.expander("BLEU-1 to BLEU-4", "orders"):
        with section:
            show.paragraph(
                "BLEU-n uses the n-grams of up to n words, and weighs their precisions equally. "
                "“BLEU” without a number usually means BLEU-4."
            )
            show.tiles(by_order(counts))
    page.go_further(e)
