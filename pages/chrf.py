import metrics
from metrics import limits
from metrics.overlap.chrf.explain import USUAL_ORDER, outline
from metrics.overlap.chrf.record import CHRF
from metrics.overlap.inputs import AS_TEXTS
from ui import show
from ui.page import open_page
from ui.state import Fields, Options
from ui.views.candidates import candidate_explorers
from ui.widgets import texts
from ui.widgets.settings import setting_fields, settings_expander

ORDERS = {
    **{str(n): f"n = {n}" for n in range(1, limits.ORDER + 1)},
    "w1": "Words",
    "w2": "Word bigrams",
}
FIELDS: Fields = {
    **texts.text_fields("she painted the kitchen doors", "she paints the kitchen door"),
    **setting_fields(CHRF),
    "show": Options(ORDERS, USUAL_ORDER),
}

with open_page("chrf", FIELDS, split=0.36) as page:
    with page.inputs:
        candidate, references = texts.text_inputs(page)
        page.switch("word_order", "chrF++: count words and word pairs too", on="2", off="0")
        settings = settings_expander(page, CHRF)

    texts.refuse_leftovers(page, texts.REFERENCES, "Reference")
    e = metrics.chrf(candidate, references, **AS_TEXTS, **settings)
    with page.answer:
        orders = {row.order.key: ORDERS[row.order.key] for row in e.detail.tally.rows}
        order = page.segments(
            "show",
            "Show the n-grams (sequences of n characters) of this length",
            labels=orders,
        )
    page.result(e, outline=outline(e, order))
    page.steps()
    page.explore(e, own=candidate_explorers(page, e))
    if section := page.expander("BLEU on the same texts", "bleu"):
        # BLEU refuses some texts that chrF takes, such as one with no word in it.
        with section, show.problems_in_place():
            bleu = metrics.bleu(candidate, references, **AS_TEXTS)
            show.paragraph(f"BLEU is a score that matches only whole words. {bleu.summary}")
            show.tiles([e["chrf"], bleu["bleu"]])
    page.go_further(e)
