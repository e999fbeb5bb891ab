"""The two ways to enter a test set: line-aligned texts or files, or one table."""

import streamlit as st

from metrics import limits
from metrics.assets import asset
from metrics.reading.segments import SEGMENT_ROLES, Segments, read_aligned, read_segments

from .memory import remember
from .page import Page
from .state import Fields, Options
from .tables import paste_or_upload, read_columns, table_fields
from .texts import numbered

_REFERENCES = numbered("references", limits.REFERENCES)
CORPUS_FIELDS: Fields = {
    "source": Options({"lines": "Line by line", "table": "One table"}),
    "candidates": asset("samples/candidates.txt").strip(),
    **dict.fromkeys(_REFERENCES, ""),
    "references": asset("samples/references.txt").strip(),
    "reference_sets": Options({str(n): str(n) for n in range(1, limits.REFERENCES + 1)}),
    **table_fields(SEGMENT_ROLES, asset("samples/segments.jsonl").strip()),
}


def chosen_segments(page: Page) -> tuple[Segments, object]:
    """The segments, and what they depend on."""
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
    return remember(
        "segments", identity, lambda: read_aligned(ours.source, [t.source for t in theirs])
    ), identity
