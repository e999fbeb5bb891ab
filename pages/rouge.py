import metrics
from metrics.overlap.snippets import rouge_snippet
from ui import show, texts
from ui.charts.landscape import landscape
from ui.page import open_page
from ui.state import Fields
from ui.text_settings import ROUGE_FIELDS, rouge_settings

FIELDS: Fields = {
    **texts.text_fields("the cat was found under the bed", "the cat was under the bed"),
    "variant": "1",
    **ROUGE_FIELDS,
}

with open_page("rouge", FIELDS) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        variant = page.select("variant", "Variant", {str(n): f"ROUGE-{n}" for n in range(1, 10)})
        settings = rouge_settings(page)

    e = metrics.rouge(candidate, references, variant=page["variant"], **settings)
    page.result(e)
    with page.answer:
        show.evidence(*(stage.evidence[0] for stage in e.steps if stage.key == "overlap"))

    page.steps(e.steps, {"f1": lambda: landscape(e["precision"], e["recall"])})
    page.go_further(e, rouge_snippet)
