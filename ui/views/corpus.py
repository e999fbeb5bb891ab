"""A test set: the ways to enter it, and the sortable table of its segments."""

import pandas as pd
import streamlit as st

from metrics import limits
from metrics.assets import asset
from metrics.reading.segments import SEGMENT_ROLES, Segments, read_aligned, read_segments
from metrics.systems.corpus.story import SegmentScores

from ..page import Page
from ..state import Fields, Options, switch
from ..state.memory import remember
from ..widgets.tables import paste_or_upload, read_columns, table_fields
from ..widgets.texts import numbered

_REFERENCES = numbered("references", limits.REFERENCES)
# With a key, an edit updates the table instead of building another.
_KEY = "corpus-segments"
CORPUS_FIELDS: Fields = {
    "source": Options({"lines": "Line by line", "table": "One table"}),
    "candidates": asset("samples/candidates.txt").strip(),
    **dict.fromkeys(_REFERENCES, ""),
    "references": asset("samples/references.txt").strip(),
    "first_reference": switch(),
    "reference_sets": Options({str(n): str(n) for n in range(1, limits.REFERENCES + 1)}),
    **table_fields(SEGMENT_ROLES, asset("samples/segments.jsonl").strip()),
}


def _entered(page: Page) -> tuple[Segments, object]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = page.segments("source", "Input", label_visibility="collapsed")
        if source == "lines":
            page.select("reference_sets", "Sets of references", width=150)
    if source == "table":
        label = "CSV or JSON Lines, with “candidate” and “reference” or “references”"
        table = paste_or_upload(page, "table", label, "segments.jsonl", height=180)
        segments, _, identity = read_columns(page, table, SEGMENT_ROLES, read_segments)
        return segments, identity
    ours = paste_or_upload(page, "candidates", "Candidates, one on each line", "candidates.txt")
    theirs = [
        paste_or_upload(page, name, f"Reference {n}, in the same order", "references.txt")
        for n, name in enumerate(_REFERENCES[: int(page["reference_sets"])], 1)
    ]
    identity = [supplied.identity for supplied in (ours, *theirs)]
    sources = [supplied.source for supplied in theirs]
    return remember("segments", identity, lambda: read_aligned(ours.source, sources)), identity


def chosen_segments(page: Page) -> tuple[Segments, object]:
    """The segments, and what they depend on."""
    segments, identity = _entered(page)
    has_several = any(len(row) > 1 for row in segments.references)
    if has_several and page.toggle("first_reference", "Use only each segment’s first reference"):
        return segments._replace(references=[row[:1] for row in segments.references]), (identity, 1)
    return segments, identity


def ticked_segment(scores: SegmentScores, segments: Segments) -> int:
    """The index of the ticked segment, or of the first."""
    candidates, references, _ = segments

    def new_table() -> pd.DataFrame:
        # New scores may sort another segment under the tick.
        if _KEY in st.session_state and st.session_state[_KEY]["selection"]["rows"]:
            st.session_state[_KEY] = {"selection": {"rows": []}}
        texts = {"Candidate": candidates, "Reference": [first for first, *_ in references]}
        return pd.DataFrame({"Segment": range(1, len(candidates) + 1), **scores, **texts})

    ticked = st.dataframe(
        remember("table", (scores, segments), new_table),
        hide_index=True,
        column_config=dict.fromkeys(scores, st.column_config.NumberColumn(format="%.4f")),
        placeholder="undefined",
        key=_KEY,
        on_select="rerun",
        selection_mode="single-row",
        alt="The segments and their scores",
    ).selection.rows
    return ticked[0] if ticked else 0
