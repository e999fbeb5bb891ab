"""The inputs of /corpus, sacreBLEU's score, and the button that leads to /difference."""

import json
from collections.abc import Callable, Sequence
from itertools import chain, zip_longest

from metrics import Explanation, limits
from metrics.core.explanation import Arguments, spell
from metrics.core.snippet import as_plain
from metrics.reading.segments import SEGMENT_ROLES, Segments, read_aligned, read_segments

from .. import show
from ..features.handover import hand_over
from ..features.pin import BOTH_SIDES, significance_label
from ..page import Page
from ..state import Fields, FormatTabs, switch
from ..state.history import Upload
from ..state.origin import OpenedItem
from ..state.uploads import supplied
from ..widgets.answers import answer_boxes, answer_fields, answers
from ..widgets.form import Form
from ..widgets.reference_sets import (
    LINE_ANSWERS,
    REFERENCE_SETS,
    filled_references,
    reference_fields,
    reference_names,
    reference_slots,
)
from ..widgets.slots import paste_or_upload, refuse_half_a_sample, remember_reading, sample_file
from ..widgets.tables import SUBSET, read_columns, table_fields, table_slot
from ..widgets.tabs import DoesNotFitError, InputTab, chosen_tab, read_input

_TABLE_FIELDS = {**table_fields(SEGMENT_ROLES, sample_file("segments.jsonl")), SUBSET: ""}
_LINE_FIELDS: Fields = {
    "candidates": sample_file("candidates.txt"),
    **reference_fields("references.txt"),
    **answer_fields(*LINE_ANSWERS),
}
CORPUS_FIELDS: Fields = {
    "source": FormatTabs(
        {"lines": "Separate lists", "table": "One table"},
        fills={"lines": [*_LINE_FIELDS], "table": [*_TABLE_FIELDS]},
    ),
    **_LINE_FIELDS,
    "first_reference": switch(),
    **_TABLE_FIELDS,
}
# More segments than this are not written out in the other tab's format.
MOST_VIEWED = 200
# The height in pixels of a labelled box that shows the whole sample.
_SIX_LINES = 184
# The segments, and what they depend on.
Entered = tuple[Segments, object]


def _read_table(form: Form) -> Entered:
    return read_columns(form, SEGMENT_ROLES, read_segments, controls=form["source"] == "table")


def _read_lines(form: Form) -> Entered:
    state = form.state
    refuse_half_a_sample(form, {"candidates": "the candidates", **reference_names(form)})
    references = filled_references(form) or REFERENCE_SETS[:1]
    ours, *theirs = (supplied(state, name) for name in ["candidates", *references])
    given = answers(form, LINE_ANSWERS)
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
    """Return the fields of the tab of separate lists, or None if a segment has a line break."""
    if any("\n" in text for text in chain(segments.candidates, *segments.references)):
        return None
    return _by_side(segments, lambda side: "".join(f"{text}\n" for text in side))


def _writer(
    fields_of: Callable[[Segments], dict[str, str] | None],
) -> Callable[[Form, Entered], dict[str, str]]:
    def write(_: Form, entered: Entered) -> dict[str, str]:
        segments, _identity = entered
        if len(segments.candidates) <= MOST_VIEWED and (fields := fields_of(segments)):
            return fields
        raise DoesNotFitError(
            "Your test set is too large to show in this form, or does not fit it. It is scored "
            "until you put something here."
        )

    return write


_TABS = {
    "lines": InputTab(_read_lines, _writer(_as_lines), ["candidates", *REFERENCE_SETS]),
    "table": InputTab(_read_table, _writer(_as_table), ["table"]),
}


def chosen_segments(page: Page) -> Entered:
    source = chosen_tab(page, _TABS)
    if source == "table":
        label = "CSV or JSON Lines, with “candidate” and “reference” or “references”"
        table_slot(page, SEGMENT_ROLES, label, "segments.jsonl", height=180)
    else:
        paste_or_upload(
            page,
            "candidates",
            "Candidates, one for each segment",
            "candidates.txt",
            _SIX_LINES,
            resets=LINE_ANSWERS,
        )
        reference_slots(page, "references.txt", _SIX_LINES)
        answer_boxes(page, LINE_ANSWERS, only_given=True)
    segments, identity = read_input(page, _TABS)
    has_several = any(len(row) > 1 for row in segments.references)
    if has_several and page.toggle("first_reference", "Use only each segment’s first reference"):
        return segments._replace(references=[row[:1] for row in segments.references]), (identity, 1)
    return segments, identity


def show_sacrebleu(e: Explanation[object]) -> None:
    """Draw the score that sacreBLEU gives the test set, and why it differs from ours."""
    show.paragraph(e.stage("sacrebleu").says)
    show.tiles([e["bleu"], e["sacrebleu"]])
    show.aside(
        "To see its steps on this page, open Settings and choose the preset (a named set of "
        "settings) “sacrebleu-corpus”."
    )


def compare_with_another(page: Page, segments: Segments, settings: Arguments) -> None:
    # A pinned test set can be tested against this one only if it has the same references.
    pinned = page.pinned.inputs if page.pinned else {}
    same = pinned and as_plain(pinned["references"]) == as_plain(segments.references)
    theirs = segments._replace(candidates=pinned["candidates"]) if same else None

    def go() -> None:
        texts: dict[str, str | Upload]
        if page.state.tab == "lines" and not page.is_on("first_reference"):
            names = ["candidates", *REFERENCE_SETS, "reference_sets", *LINE_ANSWERS]
            texts = {name: page.state.input.held_in(name) for name in names}
        else:
            texts = {**(_as_lines(segments) or _by_side(segments, json.dumps))}
        texts |= {"source": "texts", "candidates_a": texts.pop("candidates"), "candidates_b": ""}
        whose = page.state.origin.whose.capitalize()
        says = f"{whose} model is A. As B, add another model’s candidates for the same references."
        if theirs:
            a, b = _as_lines(theirs), _as_lines(segments)
            if not (a and b):
                a, b = _by_side(theirs, json.dumps), _by_side(segments, json.dumps)
            texts = {**b, "source": "texts", "candidates_a": a["candidates"]}
            texts["candidates_b"], says = texts.pop("candidates"), BOTH_SIDES
        chosen = {name: spell(value) for name, value in settings.items()}
        hand_over(page.state, "difference", {**chosen, **texts}, OpenedItem(says))

    page.action(significance_label(bool(theirs)), go, key="to-difference", type="tertiary")
