"""The segments of a test set: from line-aligned texts, or from one table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import joined, plural, rows_named
from .columns import CANDIDATE, REFERENCE, plain
from .decoding import Source, decode
from .records import Null, items_in, listed_in
from .tables import Sheet

SEGMENT_ROLES = CANDIDATE, REFERENCE


class Segments(NamedTuple):
    candidates: list[str]
    references: list[list[str]]
    notes: list[str]


def _present(references: Sequence[str]) -> list[str]:
    """A blank means that this segment has one reference fewer, unless it has no other."""
    return [text for text in references if text.strip() and not isinstance(text, Null)] or [""]


def _is_header(line: str) -> bool:
    names = {plain(cell) for cell in re.split("[,;\t]", line[:500])}
    return not names.isdisjoint(CANDIDATE.names + REFERENCE.names)


def read_aligned(candidates: Source, references: Sequence[Source]) -> Segments:
    """Line n of each reference text belongs to line n of the candidates."""
    checks.at_most(len(references), limits.REFERENCES, "The list of references", "items")
    notes: list[str] = []
    texts = [decode(source, notes).removesuffix("\n") for source in (candidates, *references)]
    if not texts[0].strip():
        raise InputError("There are no candidates. Give one on each line.")
    if all(_is_header(text.partition("\n")[0]) for text in texts):
        raise InputError(
            "The first lines look like table headers. Remove them, and any other columns; or put "
            "candidates and references in one table."
        )
    count = texts[0].count("\n") + 1
    checks.at_most(count, limits.SEGMENTS, "The corpus", "segments")
    for number, text in enumerate(texts[1:], 1):
        if (lines := text.count("\n") + bool(text)) != count:
            raise InputError(
                f"The candidates have {plural(count, 'line')}, "
                f"but reference {number} has {lines:,}. "
                "They pair up line by line, so leave an empty line for a missing segment."
            )
    ours, *theirs = (text.split("\n") for text in texts)
    each = plural(len(theirs), "reference")
    how = f"Read {plural(count, 'segment')}, one a line, with {each} each."
    rows = [_present(row) for row in zip(*theirs, strict=True)]
    return Segments(ours, rows, [how, *dict.fromkeys(notes)])


def read_segments(sheet: Sheet, **chosen: str | None) -> Segments:
    checks.at_most(len(sheet.numbers), limits.SEGMENTS, "The corpus", "segments")
    numbered = [name for name in sheet.columns if re.fullmatch(r"ref(erence)?\d+", plain(name))]
    named = any(plain(name) in REFERENCE.names for name in sheet.columns)
    if numbered and not named and not chosen.get("reference"):
        chosen["reference"] = numbered[0]
    (candidates, first), how = sheet.pick(SEGMENT_ROLES, chosen)
    more = [name for name in numbered if name not in sheet.guess(SEGMENT_ROLES, chosen).values()]
    if more:
        how += f" More references come from {joined([quoted(name) for name in more])}."
    for number, text in zip(sheet.numbers, candidates, strict=True):
        if isinstance(text, Null) or listed_in(text):
            raise InputError(f"Row {number:,}: the candidate must be one text, not null or a list.")
    references = [
        _present([text for cell in row for text in items_in(cell)])
        for row in zip(first, *(sheet.columns[name] for name in more), strict=True)
    ]
    notes = [how]
    if bare := [n for n, row in zip(sheet.numbers, references, strict=True) if row == [""]]:
        notes.append(f"Kept without a reference: {rows_named(bare)} of the file or paste.")
    return Segments(candidates, references, notes)
