"""Typed lines as a test set, and one-click fixes for a line break that glued two words."""

import streamlit as st

from metrics import InputError
from metrics.overlap.wer.story import Aligned, glued_word
from metrics.working.values import plural

from ..widgets.form import Form


def paired_lines(candidate: str, reference: str) -> tuple[list[str], list[str]]:
    """An empty last line is a segment if the other text has words there, and otherwise nothing."""
    ours, theirs = candidate.split("\n"), reference.split("\n")
    count = max(text.rstrip().count("\n") + 1 for text in (candidate, reference))
    if min(len(ours), len(theirs)) < count:
        raise InputError(
            f"The reference has {plural(len(theirs), 'line')} and the candidate {len(ours):,}. "
            "They pair up line by line, so leave a line empty where nothing was said or written."
        )
    return ours[:count], theirs[:count]


def line_break_fixes(form: Form, aligned: Aligned) -> None:
    if glued := glued_word([aligned.reference.characters, aligned.candidate.characters]):
        with st.container(horizontal=True):
            form.button(
                "Split words there too", {"any_whitespace": True}, type="primary", size="small"
            )
            if "\n" in glued:
                form.button("Score each line apart", {"test_set": True}, size="small")
