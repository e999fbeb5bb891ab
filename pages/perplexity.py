from metrics import limits
from metrics.language.ngram import across_k
from metrics.language.painting import painted, token_table
from metrics.language.snippets import perplexity_snippet
from ui import perplexity_inputs, show
from ui.charts.perplexity import reciprocal_chart, smoothing_chart
from ui.model_inputs import MODEL_FIELDS, real_model, side_by_side
from ui.page import open_page
from ui.state import Fields, Options
from ui.steps import show_steps

SOURCES = {
    "word": ("One word", perplexity_inputs.one_guess),
    "sequence": ("A sequence", perplexity_inputs.sequence),
    "ngram": ("n-gram model", perplexity_inputs.counted),
    "model": ("Real model", real_model),
}
FIELDS: Fields = {
    "source": Options({key: label for key, (label, _) in SOURCES.items()}),
    **perplexity_inputs.FIELDS,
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
            show.evidence(painted(e.detail))
        if source == "word":
            reciprocal_chart(e.detail.scored[0].chance)
        if source == "ngram":
            smoothing_chart(
                across_k(e.detail.source), float(e.settings["k"]), float(e["perplexity"])
            )

    every_token = {"tokens": lambda: show.evidence(token_table(e.detail, limits.MODEL_TOKENS))}
    show_steps(e.steps, explorers=every_token if source == "model" else None)
    page.go_further(e, perplexity_snippet)
