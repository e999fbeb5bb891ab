import metrics
from metrics.overlap.layouts import AS_TEXTS
from metrics.overlap.wer.record import WER
from ui.page import open_page
from ui.state import Fields, switch
from ui.views.wer import paired_lines
from ui.widgets.settings import setting_fields, settings_fold
from ui.widgets.texts import carry_over

FIELDS: Fields = {
    "reference": "please turn the porch light off tonight",
    "candidate": "please burn the light off tonight okay",
    "test_set": switch(),
    **setting_fields(WER),
}

with open_page("wer", FIELDS, split=0.36) as page:
    with page.inputs:
        carry_over(page)
        candidate = page.area("candidate", "Candidate: what the model wrote down")
        reference = page.area("reference", "Reference: what was really said")
        is_test_set = page.toggle("test_set", "A test set: each line is a segment")
        settings = settings_fold(page, WER)

    e: metrics.Explanation[object]
    if is_test_set:
        heard, said = paired_lines(candidate, reference)
        e = metrics.corpus_wer(heard, said, **AS_TEXTS, **settings)
    else:
        e = metrics.wer(candidate, reference, **settings)
    page.result(e)
    page.steps()
    page.go_further(e)
