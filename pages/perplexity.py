from metrics import limits
from metrics.language.ngram.model import NgramSurprises
from metrics.language.shading import shaded, token_table
from ui import show
from ui.charts.perplexity import reciprocal_chart, smoothing_chart
from ui.page import open_page
from ui.state import Fields, Options
from ui.steps import show_steps
from ui.views.perplexity import SOURCE_FIELDS, counted, one_guess, sequence
from ui.views.perplexity_model import MODEL_FIELDS, real_model, side_by_side

SOURCES = {
    "word": ("One word", one_guess),
    "sequence": ("A sequence", sequence),
    "ngram": ("n-gram model", counted),
    "model": ("Real model", real_model),
}
FIELDS: Fields = {
    "source": Options({key: label for key, (label, _) in SOURCES.items()}),
    **SOURCE_FIELDS,
    **MODEL_FIELDS,
}

with open_page("perplexity", FIELDS) as page:
    with page.inputs:
        source = page.segments("source", "Probabilities from", label_visibility="collapsed")
        e = SOURCES[source][1](page)

    page.result(e)
    with page.answer, show.gives_result():
        if source == "model":
            side_by_side(page, e)
        else:
            show.evidence(shaded(e.detail))
        if source == "word":
            reciprocal_chart(e.detail.scored[0].chance)
        if isinstance(e.detail, NgramSurprises):
            smoothing_chart(e.detail.across_k(), float(e.settings["k"]), float(e["perplexity"]))

    every_token = {"tokens": lambda: show.evidence(token_table(e.detail, limits.MODEL_TOKENS))}
    show_steps(e.stages, explorers=every_token if source == "model" else None)
    page.go_further(e)
