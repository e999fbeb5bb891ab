import streamlit as st

import metrics
from metrics.systems.corpus.record import CORPUS
from metrics.systems.corpus.score import VARIANTS
from ui import show
from ui.charts.distribution import distribution_chart
from ui.page import open_page
from ui.state import Fields, Options
from ui.state.memory import remember
from ui.steps import show_steps
from ui.views.corpus import CORPUS_FIELDS, chosen_segments, ticked_segment
from ui.widgets import texts
from ui.widgets.settings import setting_fields, settings_fold

SHOWN = {"bleu": "BLEU", **{f"rouge{v}": f"ROUGE-{v}" for v in VARIANTS}}
FIELDS: Fields = {**CORPUS_FIELDS, **setting_fields(CORPUS), "show": Options(SHOWN)}

with open_page("corpus", FIELDS) as page:
    with page.inputs:
        boxes = st.container()
        settings = dict(settings_fold(page, CORPUS))
        with boxes:
            segments, identity = chosen_segments(page)

    candidates, references, notes = segments
    with page.answer, show.progress("Scoring the segments") as progress:
        e = remember(
            "corpus",
            (identity, dict(settings)),
            lambda: metrics.corpus(candidates, references, progress=progress, **settings).read_as(
                notes
            ),
        )
    page.result(e, details={"mean_bleu": "of sentence scores"})
    with page.answer, show.gives_result():
        key = page.segments("show", "Distribution of", label_visibility="collapsed")
        lines = [e["bleu"], e["mean_bleu"]] if key == "bleu" else [e[f"mean_{key}"]]
        distribution_chart(e.detail[SHOWN[key]], lines)

    show.heading("Every segment", "Click a heading to sort. Tick a row to open it step by step.")
    row = ticked_segment(e.detail, segments)
    pages = {"bleu": settings, "rouge": {"preset": settings.pop("rouge_preset")}}
    with st.container(horizontal=True):
        # Leaving the page would drop an upload.
        stays = bool(page.state.unlinkable)
        texts.open_pair(
            f"Segment {row + 1:,}", candidates[row], references[row], pages, new_tab=stays
        )

    show_steps(e.stages)
    page.go_further(e)
