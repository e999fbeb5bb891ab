import streamlit as st

import metrics
from metrics.classification.aspects.overall import METHODS
from metrics.classification.aspects.tables import recount_table, verdict_table
from metrics.classification.aspects.verdicts import with_more_nones
from metrics.classification.snippets import aspects_snippet
from metrics.render.csv import to_csv
from ui import show
from ui.charts.overall import alternatives_chart, overall_scale
from ui.memory import remember
from ui.page import open_page
from ui.review_inputs import REVIEW_FIELDS, chosen_reviews, review_settings
from ui.state import Fields, Options
from ui.steps import show_steps

FIELDS: Fields = {
    **REVIEW_FIELDS,
    "level": Options({"aspect": "Aspects", "pair": "Aspects with sentiment"}),
    "show": Options({"all": "All", "tp": "TP", "fp": "FP", "fn": "FN", "tn": "TN"}),
    "more_nones": Options({str(n): str(n) for n in (0, 8, 100, 1000)}, "8"),
}
MOST_VERDICTS = 1_500

with open_page("aspects", FIELDS, split=0.5) as page:
    with page.inputs:
        boxes = st.container()
        settings = review_settings(page)
        with boxes:
            (reviews, notes), identity = chosen_reviews(page)

    e = remember(
        "aspects",
        (identity, settings),
        lambda: metrics.aspects(**reviews, **settings).read_as(notes),
    )
    judged, recipe, _ = e.detail
    rule, has_sentiments = page["wrong_label"], judged.answers.has_sentiments
    page.result(e, details={"overall": METHODS[recipe.method]})
    if e["overall"].defined:
        with page.answer, show.gives_result():
            overall_scale(e["overall"], recipe.reference_models(has_sentiments))
            show.aside(
                "The letters are the reference models. They, the weight and the method are our "
                "assumptions, which you can change; this is no vendor’s score."
            )

    def verdicts() -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            level = page.segments("level", "Judge") if has_sentiments else "aspect"
            lit = page.segments("show", "Light up").replace("all", "")
            st.download_button(
                "Verdicts as CSV",
                lambda: to_csv(recount_table(judged)),
                "verdicts.csv",
                "text/csv",
                on_click="ignore",
            )
        show.evidence(verdict_table(judged, level, rule, lit, MOST_VERDICTS), key="verdicts")

    def alternatives() -> None:
        lines = recipe.alternatives(
            e["aspect_f1"], e["sentiment_accuracy"] if has_sentiments else None
        )
        alternatives_chart(lines, float(recipe.weight), e["overall"])

    show_steps(e.steps, {"overall": alternatives}, explorers={"verdicts": verdicts})

    show.heading(
        "What if more texts had nothing to find?",
        "Each text on which both sides say None is one more true negative. Accuracy climbs; "
        "F1 never sees them.",
    )
    extra = int(page.segments("more_nones", "None/None rows to add"))
    show.formulas(with_more_nones(judged.confusions["aspect", rule], extra))
    page.go_further(e, aspects_snippet)
