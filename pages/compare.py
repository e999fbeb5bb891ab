from functools import partial

import streamlit as st

import metrics
from metrics import limits
from metrics.overlap.compare import GROUPS, letter, outline
from metrics.overlap.inputs import AS_TEXTS
from metrics.text.damage import DAMAGES, damaged
from ui import show
from ui.heavy import heavy
from ui.page import open_page
from ui.state import Data, Fields, Options
from ui.state.origin import OpenedItem
from ui.widgets import texts
from ui.widgets.carry import carry_over

CANDIDATES = texts.numbered("candidate", limits.CANDIDATES)
FIELDS: Fields = {
    **dict.fromkeys(CANDIDATES, Data()),
    **texts.text_fields(
        "the new drug is not safe for young children", "the new drug is safe for young children"
    ),
    "candidate2": Data("kids can take this medicine without risk"),
    "show": Options({key: label for key, (label, _) in GROUPS.items()}),
}
# Texts with at most this many characters in all are scored again at each rerun. That is quicker
# than caching the result, whose size would have to be measured for the memory budget.
SHORT = 600

with open_page("compare", FIELDS) as page:
    with page.inputs:
        carry_over(page.state)
        candidates = texts.text_boxes(page, CANDIDATES, "Candidate", "", fewest=2, naming=letter)
        free = [name for name in CANDIDATES if not page[name].strip()]
        if free and not page.presenting:
            show.aside("Or add an altered copy of candidate A:")
            with st.container(horizontal=True, gap="xsmall"):
                for how in DAMAGES:
                    copy = {free[0]: damaged(candidates[0], how)}
                    page.button(how.capitalize(), copy, size="small")
        references = texts.reference_boxes(page)

    texts.refuse_leftovers(page, CANDIDATES, "Candidate", naming=letter)
    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    if candidates[0].strip() and not candidates[1].strip():
        raise show.IncompleteError(
            "Now type or paste a second candidate, to compare with the first. Or add an altered "
            "copy of the first, with one of the buttons."
        )
    score = partial(metrics.compare, candidates, references, **AS_TEXTS)
    with page.answer:
        group = page.segments("show", "Metrics to show", label_visibility="collapsed")
        if sum(map(len, [*candidates, *references])) <= SHORT:
            e = score()
        else:
            asked = candidates, references
            e = heavy(page, "compare", asked, "Comparing", lambda report: score(progress=report))
    page.result(e, outline=outline(e, group))
    page.steps()
    if section := page.expander(
        "Explore: open a candidate on the BLEU, ROUGE or chrF page", "open"
    ):
        with section, st.container(horizontal=True):
            for number, candidate in enumerate(candidates, 1):
                pages: dict[str, dict[str, str]] = {"bleu": {}, "rouge": {}, "chrf": {}}
                name = f"Candidate {letter(number)}"
                item = OpenedItem.named(
                    f"candidate {letter(number)} of {page.state.origin.whose} comparison"
                )
                texts.open_pair(page.state, name, candidate, references, pages, item)
    page.go_further(e)
