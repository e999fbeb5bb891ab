from dataclasses import replace
from functools import partial

from metrics import limits
from metrics.language_models.explain import shaded, token_table
from metrics.language_models.neural import side_by_side
from ui import show
from ui.features.code import Slots
from ui.page import open_page
from ui.state import Fields, Tabs
from ui.views.perplexity import SOURCE_FIELDS, counted, one_guess, sequence, swept_fields
from ui.views.perplexity_model import MODEL_FIELDS, real_model, second_text, show_both

SOURCES = {
    "word": ("One word", one_guess),
    "sequence": ("A sequence", sequence),
    "ngram": ("N-gram model", counted),
    "model": ("Real model", real_model),
}
FIELDS: Fields = {
    "source": Tabs(
        {key: label for key, (label, _) in SOURCES.items()},
        fills={
            "word": ["context", "options"],
            "sequence": ["probabilities"],
            "ngram": ["train", "text"],
            "model": ["text", "text2"],
        },
    ),
    **SOURCE_FIELDS,
    **MODEL_FIELDS,
}

with open_page("perplexity", FIELDS) as page:
    with page.inputs:
        source = page.segments("source", "Probabilities from", label_visibility="collapsed")
        e = SOURCES[source][1](page)

    second = second_text(page) if source == "model" else None
    if second:
        alone = replace(e.outline, picture=(), given=[shaded(e.detail)])
        page.result(e, outline=alone, beside=second)
        with page.answer, show.gives_result():
            show_both(e, second)
    else:
        page.result(e)
    page.steps()
    page.explore(e, partial(swept_fields, page, e))

    panels = {}
    if source == "model":
        panels["tokens"] = lambda: show.evidence(token_table(e.detail, limits.MODEL_TOKENS))
    slots = Slots({"file": "probabilities"}) if source == "sequence" else None
    both = side_by_side(e, second) if second else None
    page.go_further(e, panels=panels, slots=slots, exported=both)
