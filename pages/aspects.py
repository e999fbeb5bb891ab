import streamlit as st

import metrics
from metrics.classification.aspects.explain import Aspects, outline
from metrics.classification.aspects.formula import with_more_nones
from metrics.classification.aspects.record import ASPECTS
from metrics.classification.aspects.tables import recount_table, verdict_table
from metrics.core.progress import Progress
from metrics.render.csv import to_csv
from ui import show
from ui.charts.overall import alternatives_chart, overall_scale
from ui.features.code import Slots
from ui.features.export import download
from ui.heavy import heavy
from ui.page import open_page
from ui.state import Fields, Options
from ui.state.memory import remember
from ui.views.aspects import (
    REVIEW_FIELDS,
    ask_for_references,
    chosen_review,
    chosen_reviews,
    reference_scores,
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

with open_page("aspects", FIELDS, split=0.48) as page:
    with page.inputs:
        boxes = st.container()
        settings = settings_expander(page, ASPECTS)
        with boxes:
            (reviews, notes), identity = chosen_reviews(page)
    settings = {**settings, **reference_scores(page)}

    def score(progress: Progress) -> Aspects:
        return metrics.aspects(**reviews, **settings, progress=progress).read_as(notes)

    with page.answer:
        e = heavy(page, "aspects", (identity, settings), "Judging the reviews", score)
    judged, weighting, _ = e.detail
    rule, has_sentiments = page["wrong_label"], judged.answers.has_sentiments
    with page.answer, show.gives_result():
        review = chosen_review(page, judged)
    page.result(e, outline=remember("outline", (e, review), lambda: outline(e, review)))
    if weighting.lacks_references(has_sentiments) and not page.presenting:
        with page.answer:
            ask_for_references(page)

    def scale() -> None:
        if e["overall"].defined and (models := weighting.reference_models(has_sentiments)):
            overall_scale(e["overall"], models)

    page.steps({"overall": scale})

    def as_csv() -> bytes:
        return to_csv(recount_table(judged))

    def verdicts() -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            level = page.segments("level", "Judge") if has_sentiments else "aspect"
            lit = page.segments("show", "Light up").replace("all", "")
            download("Verdicts as CSV", as_csv, "verdicts.csv", "text/csv")
        show.evidence(verdict_table(judged, level, rule, lit, MOST_VERDICTS))

    def alternatives() -> None:
        accuracy = e["sentiment_accuracy"] if has_sentiments else None
        lines = weighting.alternatives(e["aspect_f1"], accuracy)
        alternatives_chart(lines, float(weighting.weight), e["overall"])

    if section := page.expander("What if more texts had nothing to find?", "nones"):
        with section:
            show.paragraph(
                "Each text on which both sides say None is one more true negative. "
                "Accuracy climbs; F1 never sees them."
            )
            extra = int(page.segments("more_nones", "None/None rows to add"))
            show.formulas(with_more_nones(judged.confusions["aspect", rule], extra))
    slots = Slots({"file": "table"})
    page.go_further(
        e, pictures={"overall": alternatives}, explorers={"verdicts": verdicts}, slots=slots
    )
