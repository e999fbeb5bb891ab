from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from metrics import Explanation
from metrics.core.progress import Progress, part
from metrics.overlap.corpus import CORPUS, LABELS, ROUGE_SETTINGS, SegmentScores, outline_with_rouge
from metrics.overlap.distribution import distribution
from metrics.overlap.inputs import AS_TEXTS
from metrics.overlap.records import TEST_SETS
from ui.features.code import Slots
from ui.heavy import heavy
from ui.page import Page, open_page
from ui.state import Fields, Options
from ui.state.origin import OpenedItem
from ui.views.corpus import CORPUS_FIELDS, chosen_segments, compare_with_another, show_sacrebleu
from ui.views.segment_list import LIST_FIELDS, ticked_segment
from ui.widgets import texts
from ui.widgets.reference_sets import filled_references
from ui.widgets.settings import setting_fields, settings_expander

# On this page BLEU comes with the mean ROUGE scores, which the field `show` can bring into view.
METRICS = {**TEST_SETS, "bleu": CORPUS}
FIELDS: Fields = {
    **CORPUS_FIELDS,
    **LIST_FIELDS,
    "metric": Options({key: m.heading for key, m in METRICS.items()} | {"bleu": "Corpus BLEU"}),
    **setting_fields(*METRICS.values()),
    "show": Options(LABELS),
}


def slots(page: Page) -> Slots:
    first_only = "references" if page.is_on("first_reference") else ""
    if page.state.tab == "table":
        return Slots({"file": "table"}, first_only=first_only)
    filled = filled_references(page)
    return Slots({"file": "candidates", "reference_files": filled}, first_only=first_only)


with open_page("corpus", FIELDS) as page:
    with page.answer:
        name = page.segments("metric", "Metric", label_visibility="collapsed")
    with page.inputs:
        metric, boxes = METRICS[name], st.container()
        choose_chart = partial(page.select, "show", "Metric in the chart")
        settings = settings_expander(page, metric, more=choose_chart if metric is CORPUS else None)
        with boxes:
            segments, identity = chosen_segments(page)

    candidates, references, notes = segments

    def score(progress: Progress) -> tuple[Explanation[Any], SegmentScores]:
        """Return the explanation of the whole test set, and the scores of each segment."""
        scored = partial(metric.score, candidates, references, **AS_TEXTS, **settings)
        if metric is CORPUS:
            e = scored(progress=progress)
            return e.read_as(notes), e.detail
        e = scored(progress=part(progress, 0, 2))
        each = e.detail.each(name, part(progress, 1, 2))
        return e.read_as(notes), {e[name].title.removeprefix("Mean "): each}

    with page.answer:
        e, scores = heavy(page, "corpus", (identity, name, settings), "Scoring the segments", score)
    if metric is CORPUS:
        drawn = e.outline if page["show"] == "bleu" else outline_with_rouge(e, page["show"])
        bleu = {name: value for name, value in settings.items() if name not in ROUGE_SETTINGS}
        pages = {
            "bleu": bleu,
            "rouge": {its: settings[ours] for ours, its in ROUGE_SETTINGS.items()},
        }
    else:
        label, pages = next(iter(scores)), {name: dict(settings)}
        lines = [e[result] for result in (name, f"mean_{name}") if result in e.results]
        drawn = replace(e.outline, picture=[distribution(label, scores[label], lines, candidates)])
    page.result(e, outline=drawn)
    page.steps()
    page.explore(e)
    if not page.presenting:
        compare_with_another(page, segments, {"metric": name, **pages[name]})

    if section := page.expander("Every segment, with its scores", "segments"):
        with section:
            row = ticked_segment(page, scores, segments)
            title = f"Segment {row + 1:,}"
            item = OpenedItem.named(f"{title.lower()} of {page.state.origin.whose} test set")
            with st.container(horizontal=True):
                texts.open_pair(page.state, title, candidates[row], references[row], pages, item)
    if metric is CORPUS and (section := page.expander("In other libraries", "libraries")):
        with section:
            show_sacrebleu(e)
    page.go_further(e, slots=slots(page))
