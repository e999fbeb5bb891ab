"""A test set: the ways to enter it, and the sortable table of its segments."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, zip_longest

import pandas as pd
import streamlit as st

from metrics import InputError, limits
from metrics.assets import asset
from metrics.reading.segments import SEGMENT_ROLES, Segments, read_aligned, read_segments
from metrics.systems.corpus.story import SegmentScores
from metrics.working.explanation import Arguments, spell

from .. import show
from ..features.handover import hand_over, held_in
from ..page import Page
from ..state import Fields, Ways, switch
from ..state.history import Upload
from ..state.memory import remember
from ..state.uploads import supplied
from ..widgets.answers import answer_boxes, answer_fields, answers
from ..widgets.reference_sets import (
    LINE_ANSWERS,
    REFERENCE_SETS,
    filled_references,
    reference_fields,
    reference_slots,
)
from ..widgets.slots import paste_or_upload, remember_reading
from ..widgets.tables import SUBSET, read_columns, table_fields, table_slot

# With a key, an edit updates the table instead of building another.
_KEY = "corpus-segments"
_TABLE_FIELDS = {**table_fields(SEGMENT_ROLES, asset("samples/segments.jsonl").strip()), SUBSET: ""}
_LINE_FIELDS: Fields = {
    "candidates": asset("samples/candidates.txt").strip(),
    **reference_fields("references.txt"),
    **answer_fields(*LINE_ANSWERS),
}
CORPUS_FIELDS: Fields = {
    "source": Ways(
        {"lines": "Line by line", "table": "One table"},
        fills={"lines": [*_LINE_FIELDS], "table": [*_TABLE_FIELDS]},
    ),
    **_LINE_FIELDS,
    "first_reference": switch(),
    **_TABLE_FIELDS,
}
# More segments than this are not written out in the other tab's format.
MOST_VIEWED = 200


def _entered(page: Page) -> tuple[Segments, object]:
    state = page.state
    if state.origin == "table":
        return read_columns(page, SEGMENT_ROLES, read_segments, controls=page["source"] == "table")
    references = filled_references(page) or REFERENCE_SETS[:1]
    ours, *theirs = (supplied(state, name) for name in ["candidates", *references])
    given = answers(page, LINE_ANSWERS)
    identity = [*(side.identity for side in (ours, *theirs)), given]

    def read() -> Segments:
        return read_aligned(ours.read(), [side.read() for side in theirs], **given)

    return remember_reading("segments", identity, read), identity


def _as_table(segments: Segments) -> dict[str, str]:
    pairs = zip(segments.candidates, segments.references, strict=True)
    records = [{"candidate": ours, "references": theirs} for ours, theirs in pairs]
    return {"table": "\n".join(json.dumps(record, ensure_ascii=False) for record in records)}


def _by_side(segments: Segments, written: Callable[[Sequence[str]], str]) -> dict[str, str]:
    sides = [segments.candidates, *zip_longest(*segments.references, fillvalue="")]
    named = dict(zip(["candidates", *REFERENCE_SETS], map(written, sides), strict=False))
    return {**named, "reference_sets": str(min(len(sides) - 1, limits.REFERENCES))}


def _as_lines(segments: Segments) -> dict[str, str] | None:
    """None if a segment has a line break of its own."""
    if any("\n" in text for text in chain(segments.candidates, *segments.references)):
        return None
    return _by_side(segments, lambda side: "".join(f"{text}\n" for text in side))


def _view(page: Page, source: str) -> None:
    """Show an input that the other tab holds."""
    view = None
    with suppress(InputError):
        segments, _ = _entered(page)
        if len(segments.candidates) <= MOST_VIEWED:
            view = _as_table(segments) if source == "table" else _as_lines(segments)
    blank = ["table"] if source == "table" else ["candidates", *REFERENCE_SETS]
    page.state.viewed = dict.fromkeys(blank, "") | (view or {})
    if not view:
        show.aside(
            "Your test set is too large to show in this form, or does not fit it. It is scored "
            "until you put something here."
        )


def chosen_segments(page: Page) -> tuple[Segments, object]:
    """The segments, and what they depend on."""
    source = page.segments("source", "Input", label_visibility="collapsed")
    # The notice has a place even when there is none. If its going moved the uploaders, the browser
    # would build them anew, and drop a file that was on its way.
    with st.container():
        if source != page.state.origin:
            _view(page, source)
    if source == "table":
        label = "CSV or JSON Lines, with “candidate” and “reference” or “references”"
        table_slot(page, SEGMENT_ROLES, label, "segments.jsonl", height=180)
    else:
        paste_or_upload(
            page,
            "candidates",
            "Candidates, one on each line",
            "candidates.txt",
            resets=LINE_ANSWERS,
        )
        reference_slots(page, "references.txt")
        answer_boxes(page, LINE_ANSWERS, only_given=True)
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


def compare_with_another(page: Page, segments: Segments, settings: Arguments) -> None:
    def go() -> None:
        texts: dict[str, str | Upload]
        if page.state.origin == "lines" and not page.is_on("first_reference"):
            names = ["candidates", *REFERENCE_SETS, "reference_sets", *LINE_ANSWERS]
            texts = {name: held_in(page.state, name) for name in names}
        else:
            texts = {**(_as_lines(segments) or _by_side(segments, json.dumps))}
        texts |= {"source": "texts", "candidates_a": texts.pop("candidates"), "candidates_b": ""}
        says = "Your system is A. Bring another system’s texts for the same references as B."
        chosen = {name: spell(value) for name, value in settings.items()}
        hand_over(page.state, "difference", {**chosen, **texts}, says)

    page.action("Is another model really better? →", go, key="to-difference", type="tertiary")
