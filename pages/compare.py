from functools import partial

import streamlit as st

import metrics
from metrics import Explanation, limits
from metrics.models import hub
from metrics.overlap.bertscore.similarity import needs_download
from metrics.overlap.compare import GROUPS, Comparison, letter, outline
from metrics.overlap.inputs import AS_TEXTS
from ui import show
from ui.heavy import heavy
from ui.page import Page, open_page
from ui.state import Data, Fields, Options
from ui.state.origin import OpenedItem
from ui.views.candidates import edits_explorer
from ui.widgets import texts
from ui.widgets.carry import carry_over
from ui.widgets.links import link_to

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


def compared(
    page: Page, candidates: list[str], references: list[str], with_bertscore: bool = False
) -> Explanation[Comparison]:
    score = partial(
        metrics.compare, candidates, references, with_bertscore=with_bertscore, **AS_TEXTS
    )
    if not with_bertscore and sum(map(len, [*candidates, *references])) <= SHORT:
        return score()
    asked = candidates, references, with_bertscore
    with page.answer:
        return heavy(page, "compare", asked, "Comparing", lambda report: score(progress=report))


def refuse_without_model(page: Page, candidates: list[str], references: list[str]) -> None:
    """Point to the page that offers BERTScore's model, if these texts need it and it is missing."""
    for number, candidate in enumerate(candidates, 1):
        if needs_download(candidate, references):
            with page.answer:
                name = f"Candidate {letter(number)}"
                texts.open_pair(page.state, name, candidate, references, {"bertscore": {}})
            raise show.IncompleteError(
                "BERTScore needs its model for these texts. Its page offers the download "
                f"({hub.PUBLISHED[hub.ENCODER].megabytes} MB). The other metrics work without it."
            )


def explore_edits(page: Page, e: Explanation[Comparison], group: str) -> None:
    """Draw what each named edit does to candidate A. The page has an A and a B, so no pin."""
    columns, scored = e.detail.columns, e.detail.explanations
    # Each edit would need a run of BERTScore's model.
    keys = [key for key in GROUPS[group][1] if key != "bertscore"]
    first = {columns[key].label: scored[key][0] for key in keys}
    page.explore(e, own=[edits_explorer(page, first, "candidate A")], can_pin=False)


with open_page("compare", FIELDS) as page:
    with page.inputs:
        carry_over(page.state)
        candidates = texts.text_boxes(page, CANDIDATES, "Candidate", "", fewest=2, naming=letter)
        references = texts.reference_boxes(page)

    texts.refuse_leftovers(page, CANDIDATES, "Candidate", naming=letter)
    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    if candidates[0].strip() and not candidates[1].strip():
        # The edits need only one candidate, so they are shown while the second is awaited.
        twice = [candidates[0]] * 2
        explore_edits(page, compared(page, twice, references), "main")
        raise show.IncompleteError(
            "Now type or paste a second candidate, to compare with the first."
        )
    with page.answer:
        group = page.segments("show", "Metrics to show", label_visibility="collapsed")
    if with_bertscore := "bertscore" in GROUPS[group][1]:
        refuse_without_model(page, candidates, references)
    e = compared(page, candidates, references, with_bertscore)
    page.result(e, outline=outline(e, group))
    if page["lesson"] == "opposite-wins" and not page.presenting:
        with page.inputs:
            label = "Can a metric match by meaning? Try BERTScore →"
            link_to(page.state, "bertscore", label, {"lesson": "paraphrase-found"}, None)
    page.steps()
    explore_edits(page, e, group)
    if section := page.expander("Open a candidate on the page of one metric", "open"):
        with section, st.container(horizontal=True):
            for number, candidate in enumerate(candidates, 1):
                pages: dict[str, dict[str, str]] = {
                    x: {} for x in ("bleu", "rouge", "chrf", "bertscore")
                }
                name = f"Candidate {letter(number)}"
                item = OpenedItem.named(
                    f"candidate {letter(number)} of {page.state.origin.whose} comparison"
                )
                texts.open_pair(page.state, name, candidate, references, pages, item)
    page.go_further(e)
