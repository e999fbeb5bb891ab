from dataclasses import replace

import metrics
from metrics.overlap.inputs import AS_TEXTS
from metrics.overlap.wer.record import WER
from ui.page import open_page
from ui.state import Data, Fields, switch
from ui.views.candidates import candidate_explorers
from ui.views.wer import ask_about_ids, paired_lines
from ui.widgets.answers import answer_boxes, answer_fields, answers
from ui.widgets.carry import carry_over
from ui.widgets.settings import setting_fields, settings_expander

FIELDS: Fields = {
    "reference": Data("please turn the porch light off tonight"),
    "candidate": Data("please burn the light off tonight okay"),
    "test_set": switch(),
    **answer_fields("ids"),
    **setting_fields(WER),
}

with open_page("wer", FIELDS, split=0.36) as page:
    with page.inputs:
        carry_over(page.state)
        candidate = page.area("candidate", "Candidate: the model’s transcript", resets=["ids"])
        reference = page.area("reference", "Reference: what was actually said")
        is_test_set = page.toggle("test_set", "Score each line as a segment of a test set")
        answer_boxes(page, ["ids"], only_given=True)
        settings = settings_expander(page, WER)

    e: metrics.Explanation[object]
    ids = answers(page, ["ids"]).get("ids")
    if is_test_set:
        notes: list[str] = []
        heard, said = paired_lines(candidate, reference, ids, notes)
        e = replace(metrics.corpus_wer(heard, said, **AS_TEXTS, **settings), input_notes=notes)
    else:
        if ids is not False:
            ask_about_ids(candidate, reference)
        e = metrics.wer(candidate, reference, **settings)
    page.result(e)
    page.steps()
    page.explore(e, own=[] if is_test_set else candidate_explorers(page, e))
    page.go_further(e)
