import streamlit as st

import metrics
from metrics.overlap.corpus import VARIANTS
from metrics.overlap.rouge.settings import PRESETS as ROUGE_PRESETS
from metrics.overlap.snippets import corpus_snippet
from ui import show, texts
from ui.charts.distribution import distribution_chart
from ui.corpus_inputs import CORPUS_FIELDS, chosen_segments
from ui.memory import remember
from ui.page import open_page
from ui.segment_table import ticked_segment
from ui.state import Fields, Options
from ui.steps import show_steps
from ui.text_settings import BLEU_FIELDS, bleu_settings

FIELDS: Fields = {
    **CORPUS_FIELDS,
    **BLEU_FIELDS,
    "rouge_preset": Options({name: name for name in ROUGE_PRESETS}),
    "show": Options({"bleu": "BLEU", **{f"rouge{v}": f"ROUGE-{v}" for v in VARIANTS}}),
}

with open_page("corpus", FIELDS) as page:
    with page.inputs:
        boxes = st.container()
        settings = bleu_settings(page, lambda: page.select("rouge_preset", "Preset for ROUGE"))
        with boxes:
            (candidates, references, notes), identity = chosen_segments(page)

    with page.answer, show.progress("Scoring the segments") as progress:
        chosen = {**settings, "rouge_preset": page["rouge_preset"]}
        e = remember(
            "corpus",
            (identity, chosen),
            lambda: metrics.corpus(candidates, references, progress=progress, **chosen).read_as(
                notes
            ),
        )
    page.result(e, details={"mean_bleu": "of sentence scores"})
    with page.answer, show.gives_result():
        key = page.segments("show", "Distribution of", label_visibility="collapsed")
        lines = [e["bleu"], e["mean_bleu"]] if key == "bleu" else [e[f"mean_{key}"]]
        distribution_chart(e.detail.scores[key.upper().replace("ROUGE", "ROUGE-")], lines)

    show.heading("Every segment", "Click a heading to sort. Tick a row to open it step by step.")
    row = ticked_segment(e.detail, candidates, references)
    with st.container(horizontal=True):
        pair, rouge = (candidates[row], references[row]), {"preset": page["rouge_preset"]}
        # Leaving the page would drop an upload.
        texts.open_pair(f"Segment {row + 1:,}", *pair, settings, rouge, bool(page.unlinkable))

    show_steps(e.steps)
    page.go_further(e, corpus_snippet)
