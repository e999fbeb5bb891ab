import streamlit as st

import metrics
from metrics.classification.aspects.explain import Aspects, outline
from metrics.classification.aspects.formula import with_more_nones
from metrics.classification.aspects.pictures import alternatives_chart
from metrics.classification.aspects.record import ASPECTS
from metrics.classification.aspects.tables import recount_table, verdict_table
from metrics.core.progress import Progress
from metrics.render.csv import to_csv
from ui import show
from ui.features.code import Slots
from ui.features.export import download
from ui.heavy import heavy
from ui.page import open_page
from ui.state import Fields, Options
from ui.views.aspects import (
    REVIEW_FIELDS,
    ask_for_references,
    chosen_review,
    chosen_reviews,
    reference_scores,
    rule_switch,
)
from ui.widgets.settings import settings_expander

FIELDS: Fields = {
    **REVIEW_FIELDS,
    "review": "",
    "level": Options({"aspect": "Aspects", "pair": "Aspects with sentiment"}),
    "show": Options({"all": "All", "tp": "TP", "fp": "FP", "fn": "FN", "tn": "TN"}),
    "more_nones": Options({str(n): str(n) for n in (0, 8, 100, 1000)}, "8"),
}
MOST_VERDICTS = 1_500

with open_page("aspects", FIELDS, split=0.54) as page:
    with page.inputs:
        boxes = st.container()
        settings = settings_expander(page, ASPECTS)
        with boxes:
            (reviews, notes), identity = chosen_reviews(page)
    settings = {**settings, **reference_scores(page)}

    def score(progress: Progress) -> Aspects:
        return metrics.aspects(**reviews, **settings, progress=progress).read_as(notes)

    with page.answer:
        e = heavy(page, "aspects", (identity, settings), "Scoring the reviews", score)
    judged, weighting, _ = e.detail
    rule, has_sentiments = page["wrong_label"], judged.answers.has_sentiments
    with page.answer, show.gives_result():
        review = chosen_review(page, judged)
    page.result(e, outline=outline(e, review))
    with page.answer, show.gives_result("-rule"):
        rule_switch(page, judged)
    page.steps(None if page.presenting else {"references": lambda: ask_for_references(page)})
    page.explore(e)

    def verdicts() -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            level = page.segments("level", "What is scored") if has_sentiments else "aspect"
            lit = page.segments("show", "Count to highlight").replace("all", "")
        show.evidence(verdict_table(judged, level, rule, lit, MOST_VERDICTS))

    def verdicts_download() -> None:
        download(
            "Verdicts as CSV", lambda: to_csv(recount_table(judged)), "verdicts.csv", "text/csv"
        )

    if section := page.expander("More None reviews, and other weights", "nones"):
        with section:
            left, right = st.columns(2, gap="medium")
        with left:
            show.heading(
                "What if more reviews had no aspect?",
                "Each review with None on both sides is one more true negative. That raises "
                "accuracy, but F1 does not change, because its formula has no true negatives.",
                level=3,
            )
            extra = int(page.segments("more_nones", "Reviews to add, with None on both sides"))
            show.formulas(with_more_nones(judged.confusions["aspect", rule], extra))
        with right:
            show.heading(
                "What if the weight or the method were different?",
                "Each line is the overall score under one method of standardizing.",
                level=3,
            )
            accuracy = e["sentiment_accuracy"] if has_sentiments else None
            show.chart(alternatives_chart(weighting, e["aspect_f1"], accuracy))
    page.go_further(
        e,
        panels={"verdicts": verdicts},
        slots=Slots({"file": "table"}),
        more_downloads=verdicts_download,
    )
