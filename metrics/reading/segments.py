"""The segments of a test set: from line-aligned texts, or from one table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.source import Input
from ..core.values import joined, plural, rows_named
from .aligned import aligned_lines
from .columns import CANDIDATE, REFERENCE, are_namesakes, plain
from .decoding import Content, decode
from .records import Null, items_in, listed_in
from .sheet import Sheet
from .subsets import subset_of

SEGMENT_ROLES = CANDIDATE, REFERENCE
LINE_INPUTS = [
    Input("ids", "with -r: each line starts or ends with an id; default: work it out", "switch"),
    Input("join", "with -r: take each whole file as one text", "switch"),
]


class Segments(NamedTuple):
    candidates: list[str]
    references: list[list[str]]
    notes: list[str]


def _present(references: Sequence[str]) -> list[str]:
    """Return a segment's references without the blank ones, or [""] if all of them are blank."""
    return [text for text in references if text.strip() and not isinstance(text, Null)] or [""]


def read_aligned(
    candidates: Content,
    references: Sequence[Content],
    ids: bool | None = None,
    join: bool | None = None,
) -> Segments:
    """Pair the lines of the candidates with those of each reference, by id or else in order."""
    checks.at_most(len(references), limits.REFERENCES, "The list of references", "items")
    notes: list[str] = []
    texts = [decode(source, notes) for source in (candidates, *references)]
    ours, *theirs = aligned_lines(texts, notes, ids, join)
    each = plural(len(theirs), "reference")
    how = f"We read {plural(len(ours), 'segment')} with {each} each."
    rows = [_present(row) for row in zip(*theirs, strict=True)]
    return Segments(ours, rows, [how, *dict.fromkeys(notes)])


def _is_another_reference(name: str, first: str) -> bool:
    return are_namesakes(name, first) or bool(re.fullmatch(r"ref(erence)?\d+", plain(name)))


def read_segments(sheet: Sheet, subset: str | None = None, **chosen: str | None) -> Segments:
    checks.at_most(len(sheet.numbers), limits.SEGMENTS, "The corpus", "segments")
    taken = sheet.settle(SEGMENT_ROLES, chosen)
    sheet, _ = subset_of(sheet, taken.values(), subset)
    (candidates, first), how = sheet.pick(SEGMENT_ROLES, taken)
    free = (name for name in sheet.columns if name not in taken.values())
    more = [name for name in free if _is_another_reference(name, taken[REFERENCE.keyword])]
    if more:
        how += f" More references come from {joined([quoted(name) for name in more])}."
    for number, text in zip(sheet.numbers, candidates, strict=True):
        if isinstance(text, Null) and not text:
            raise InputError(
                f"Row {number:,} lacks the key {quoted(taken['candidate'])}, so it has no "
                'candidate. Remove the record, or give it "" if the model wrote nothing.'
            )
        if isinstance(text, Null) or listed_in(text):
            raise InputError(f"Row {number:,}: the candidate must be one text, not null or a list.")
    references = [
        _present([text for cell in row for text in items_in(cell)])
        for row in zip(first, *map(sheet.cells, more), strict=True)
    ]
    notes = [how]
    if bare := [n for n, row in zip(sheet.numbers, references, strict=True) if row == [""]]:
        notes.append(f"Kept without a reference: {rows_named(bare)} of the file or paste.")
    return Segments(candidates, references, notes)
