"""Choosing a real model, downloading it on request, and scoring a second text beside the first."""

import streamlit as st

import metrics
from metrics import Explanation
from metrics.core.evidence import Table
from metrics.core.progress import Progress
from metrics.core.values import decimal, plural
from metrics.language_models.explain import shaded
from metrics.language_models.formula import Surprises
from metrics.language_models.neural import MODEL_PERPLEXITY
from metrics.models import hub
from metrics.text.alterations import edited

from .. import show
from ..heavy import heavy
from ..page import Page
from ..state import Data, Fields, Options
from ..widgets.download import require_model
from ..widgets.settings import control, setting_fields

_MODELS = {name: name.rpartition("/")[2] for name in hub.model_names()}
MODEL_FIELDS: Fields = {
    **setting_fields(MODEL_PERPLEXITY),
    "text2": Data(),
    "model2": Options({"": "the same model", **_MODELS}),
}


def _score(page: Page, text: str, model: str, slot: str) -> Explanation[Surprises]:
    require_model(model, slot)
    start_token = page.is_on("start_token")

    def read(progress: Progress) -> Explanation[Surprises]:
        return metrics.model_perplexity(
            text, model=model, start_token=start_token, download=False, progress=progress
        )

    return heavy(page, f"{slot} text", (text, model, start_token), "The model is reading", read)


def real_model(page: Page) -> Explanation[Surprises]:
    text = page.area("text", "A text for the model to read")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = page.select("model", "Model", _MODELS, width=190)
        hint = "Without one, the first token is not scored."
        control(page, MODEL_PERPLEXITY, "start_token", help=hint)
    comparing = page.state.opened if _is_comparing(page) else None
    if section := show.expander("Compare with another text or model", "beside", comparing):
        with section:
            page.area("text2", "A second text", placeholder="the same text")
            replaces = bool(page["text2"])
            with st.container(horizontal=True):
                page.button(
                    "Shuffle the first",
                    {"text2": edited(text, "Shuffle")},
                    replaces,
                    size="small",
                )
                page.button("Repeat it", {"text2": " ".join([text] * 5)}, replaces, size="small")
            page.select("model2", "Model for the second text")
    with page.answer:
        return _score(page, text, model, "first")


def _is_comparing(page: Page) -> bool:
    return bool(page["text2"] or page["model2"])


def second_text(page: Page) -> Explanation[Surprises] | None:
    """Score the second text, if there is one. A fault in it leaves the first one's score alone."""
    if _is_comparing(page):
        with page.answer, show.problems_in_place():
            text, model = page["text2"] or page["text"], page["model2"] or page["model"]
            return _score(page, text, model, "second")
    return None


def show_both(first: Explanation[Surprises], second: Explanation[Surprises]) -> None:
    """Draw the two shaded texts and their scores."""
    for column, e in zip(st.columns(2), (first, second), strict=True):
        with column:
            tokens = plural(len(e.detail.scored), "token")
            rows = [(e[key].title, decimal(e[key].value)) for key in e.headline]
            table = Table((_MODELS[e.settings["model"]], tokens), rows)
            show.evidence(table, shaded(e.detail))
    if first.settings["model"] != second.settings["model"]:
        show.aside(
            "Two models tokenize a text differently, so compare their bits per byte on the same "
            "text."
        )
