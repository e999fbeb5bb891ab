"""The Explore views of a candidate text: what each word is worth, and which edit hurts most."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.core.progress import Progress, part
from metrics.exploring.sweeps import work_of
from metrics.exploring.texts import (
    Effect,
    edit_chart,
    edit_effects,
    edit_summary,
    edited_texts,
    leading_title,
    ranks_table,
    word_effects,
    word_summary,
)
from metrics.render.templating import html
from metrics.text.alterations import EDITS, without_word, word_spans

from .. import show
from ..features.explore import Explorer, apply, explored, undo_button
from ..state import State
from ..widgets.clicks import on_message
from ..widgets.form import Form


def _remove_word(state: State, message: str) -> None:
    """Remove the word that a click names by its place, unless an edit has moved it since."""
    place, _, word = message.partition(" ")
    text = state["candidate"]
    spans = dict(enumerate(word_spans(text)))
    span = spans.get(int(place)) if place.isdecimal() else None
    if span and text[slice(*span)] == word:
        apply(state, {"candidate": without_word(text, span)})


def _show_words(form: Form, e: Explanation[object]) -> None:
    effects = explored(form, e, "words", "Removing each word", partial(word_effects, e))
    on_message(form.state, partial(_remove_word, form.state))
    largest = max((abs(effect.gain or 0) for effect in effects), default=0) or 1
    says = word_summary(e, effects)
    if (count := len(word_spans(e.inputs["candidate"]))) > len(effects):
        says += (
            f" This input is long, so only the first {len(effects)} of {count:,} words are tried."
        )
    show.markup(html("exploring.words", effects, largest, leading_title(e), says))
    undo_button(form)


def _show_edits(form: Form, scored: Mapping[str, Explanation[object]], whose: str) -> None:
    def work(progress: Progress) -> dict[str, list[Effect]]:
        return {
            name: edit_effects(e, part(progress, place, len(scored)))
            for place, (name, e) in enumerate(scored.items())
        }

    first = next(iter(scored))
    by_metric = explored(form, scored[first], "edits", "Scoring each edit", work)
    show.aside(f"Each edit is applied on its own to a copy of {whose}, which is then scored again.")
    left, right = st.columns(2, gap="medium")
    with left:
        name = first
        if len(scored) > 1:
            labels = {name: name for name in scored}
            name = form.segments("plot", "Metric", labels=labels, label_visibility="collapsed")
        e, effects = scored[name], by_metric[name]
        show.paragraph(edit_summary(e, effects), "reading")
        show.chart(edit_chart(e, effects))
    with right:
        ranks = [ranks_table(by_metric)] if len(scored) > 1 else []
        show.evidence(edited_texts(e.inputs["candidate"], effects), *ranks)


def edits_explorer(
    form: Form, scored: Mapping[str, Explanation[object]], whose: str = "the candidate"
) -> Explorer:
    """Return the view of the named edits. `scored` holds one candidate under each metric."""
    draw = partial(_show_edits, form, scored, whose)
    return Explorer(
        "edits", "Which edit hurts most", draw, sum(work_of(e, len(EDITS)) for e in scored.values())
    )


def candidate_explorers(form: Form, e: Explanation[object]) -> list[Explorer]:
    words = len(word_spans(e.inputs["candidate"]))
    return [
        Explorer(
            "words", "What each word is worth", partial(_show_words, form, e), work_of(e, words)
        ),
        edits_explorer(form, {leading_title(e): e}),
    ]
