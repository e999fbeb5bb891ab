from functools import partial

import streamlit as st

import metrics
from metrics.models import hub
from metrics.overlap.bertscore.record import BERTSCORE
from metrics.overlap.bertscore.similarity import examples_for, needs_download
from metrics.overlap.inputs import AS_TEXTS
from ui import show
from ui.heavy import heavy
from ui.page import Page, open_page
from ui.state import Fields
from ui.widgets import texts
from ui.widgets.download import require_model
from ui.widgets.settings import control, setting_fields

FIELDS: Fields = {
    **texts.text_fields(
        "A physician handed the sick man a couple of tablets.",
        "The doctor gave the patient two pills.",
    ),
    **setting_fields(BERTSCORE),
}


def example_buttons(page: Page, reference: str) -> None:
    """Draw a button for each candidate that can be scored against this reference with no model."""
    if examples := examples_for(reference):
        replaces = page["candidate"] not in [example.candidate for example in examples]
        show.aside("Try another candidate:")
        with st.container(horizontal=True, gap="xsmall"):
            for example in examples:
                page.button(example.name, {"candidate": example.candidate}, replaces, size="small")


with open_page("bertscore", FIELDS, split=0.36) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            layer = control(page, BERTSCORE, "layer", width=170)
            control(page, BERTSCORE, "rescale", help="Unrelated texts then score about 0.")
        example_buttons(page, references[0])

    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    rescale = page.is_on("rescale")
    score = partial(metrics.bertscore, candidate, references, layer=layer, rescale=rescale)
    with page.answer:
        if needs_download(candidate, references):
            require_model(hub.ENCODER, "bertscore")
        asked = candidate, references, layer, rescale
        task = "The model is reading"
        e = heavy(page, "bertscore", asked, task, lambda report: score(progress=report, **AS_TEXTS))
    page.result(e)
    page.steps()
    page.explore(e)
    if section := page.expander("BLEU on the same texts", "bleu"):
        with section, show.problems_in_place():
            bleu = metrics.bleu(candidate, references, **AS_TEXTS)
            show.paragraph(f"BLEU is a score that matches only identical words. {bleu.summary}")
            show.tiles([e["f1"], bleu["bleu"]])
    page.go_further(e)
