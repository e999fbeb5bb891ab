import metrics
from metrics.overlap.snippets import rouge_snippet
from ui import show, texts
from ui.charts.landscape import landscape
from ui.libraries import LIBRARY_FIELDS, other_libraries
from ui.page import open_page
from ui.rouge_variants import all_variants, variant_controls
from ui.state import Fields
from ui.steps import show_steps
from ui.text_settings import ROUGE_FIELDS, rouge_settings

FIELDS: Fields = {
    **texts.text_fields("the cat was found under the bed", "the cat was under the bed"),
    "variant": "1",
    "weight": "1.2",
    **ROUGE_FIELDS,
    **LIBRARY_FIELDS,
}

with open_page("rouge", FIELDS) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        settings = variant_controls(page) | rouge_settings(page)

    e = metrics.rouge(candidate, references, **settings)
    page.result(e)
    with page.answer, show.gives_result():
        show.evidence(*(stage.evidence[0] for stage in e.steps if stage.key == "overlap"))
        if section := show.fold("All variants on this input", "variants"):
            with section:
                all_variants(e)

    show_steps(e.steps, {"f1": lambda: landscape(e["precision"], e["recall"])})
    page.go_further(e, rouge_snippet, lambda: other_libraries(page, e, rouge_snippet))
