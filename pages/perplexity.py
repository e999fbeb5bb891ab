from dataclasses import replace
from functools import partial

from metrics import limits
from metrics.language.ngram.model import NgramSurprises
from metrics.language.outline import outline_of_one_guess
from metrics.language.shading import shaded, token_table
from ui import show
from ui.charts.perplexity import reciprocal_chart, smoothing_chart
from ui.features.code import Slots
from ui.page import open_page
from ui.state import Fields, Options
from ui.views.perplexity import SOURCE_FIELDS, counted, one_guess, sequence
from ui.views.perplexity_model import MODEL_FIELDS, is_comparing, real_model, side_by_side

SOURCES = {
    "word": ("One word", one_guess),
    "sequence": ("A sequence", sequence),
    "ngram": ("Counting words", counted),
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

    if source == "word":
        page.result(e, outline=outline_of_one_guess(e))
    elif source == "model" and is_comparing(page):
        page.result(e, outline=replace(e.outline, picture=(), given=[shaded(e.detail)]))
        with page.answer, show.gives_result():
            side_by_side(page, e)
    else:
        page.result(e)
    page.steps()

    pictures, explorers = {}, {}
    if source == "word":
        pictures["perplexity"] = partial(reciprocal_chart, e.detail.scored[0].chance)
    if source == "model":
        explorers["tokens"] = lambda: show.evidence(token_table(e.detail, limits.MODEL_TOKENS))
    if isinstance(e.detail, NgramSurprises) and (section := page.fold("Which k is best?", "k")):
        with section:
            smoothing_chart(e.detail.across_k(), float(e.settings["k"]), float(e["perplexity"]))
    slots = Slots({"file": "probabilities"}) if source == "sequence" else None
    page.go_further(e, pictures=pictures, explorers=explorers, slots=slots)
