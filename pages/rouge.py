from functools import partial

import metrics
from metrics.overlap.inputs import AS_TEXTS
from metrics.overlap.rouge.record import ROUGE
from ui.heavy import heavy
from ui.page import open_page
from ui.state import Fields
from ui.views.candidates import candidate_explorers
from ui.views.rouge import all_variants, variant_controls
from ui.widgets import texts
from ui.widgets.settings import setting_fields, settings_expander

FIELDS: Fields = {
    **texts.text_fields("the cat was found under the bed", "the cat was under the bed"),
    **setting_fields(ROUGE),
}

with open_page("rouge", FIELDS, split=0.34) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        variant = variant_controls(page)
        settings = {**settings_expander(page, ROUGE, elsewhere=variant), **variant}

    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    is_blank = texts.has_blank(candidate, references)
    score = partial(
        metrics.rouge, candidate, references, allow_empty=is_blank, **AS_TEXTS, **settings
    )
    with page.answer:
        asked = candidate, references, settings
        e = heavy(page, "rouge", asked, "Matching the texts", lambda report: score(progress=report))
    page.result(e)
    page.steps()
    page.explore(e, own=candidate_explorers(page, e))
    if section := page.expander("Every ROUGE variant on these texts", "variants"):
        with section:
            all_variants(page, e)
    page.go_further(e)
