"""The sortable table of a corpus's segments."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from metrics.overlap.corpus import Corpus

from .memory import remember

# With a key, an edit updates the table instead of building another.
_KEY = "corpus-segments"


def ticked_segment(
    corpus: Corpus, candidates: Sequence[str], references: Sequence[Sequence[str]]
) -> int:
    """The index of the ticked segment, or of the first."""

    def new_table() -> pd.DataFrame:
        # New scores may sort another segment under the tick.
        if _KEY in st.session_state and st.session_state[_KEY]["selection"]["rows"]:
            st.session_state[_KEY] = {"selection": {"rows": []}}
        texts = {"Candidate": candidates, "Reference": [first for first, *_ in references]}
        return pd.DataFrame({"Segment": range(1, len(candidates) + 1), **corpus.scores, **texts})

    ticked = st.dataframe(
        remember("table", (corpus, candidates, references), new_table),
        hide_index=True,
        column_config={
            name: st.column_config.NumberColumn(format="%.4f") for name in corpus.scores
        },
        placeholder="undefined",
        key=_KEY,
        on_select="rerun",
        selection_mode="single-row",
        alt="The segments and their scores",
    ).selection.rows
    return min(ticked[0], len(candidates) - 1) if ticked else 0
