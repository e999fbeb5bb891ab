"""The segments of a test set: from line-aligned texts, or from one table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import joined, plural, rows_named
from . import fairseq
from .columns import CANDIDATE, REFERENCE, is_heading, plain, side_of
from .decoding import Source, decode
from .records import Null, items_in, listed_in
from .sheet import Sheet

SEGMENT_ROLES = CANDIDATE, REFERENCE
# A fairseq log has five lines for each segment, and some of its own.
_MOST_LINES = 6 * limits.SEGMENTS


class Segments(NamedTuple):
    candidates: list[str]
    references: list[list[str]]
    notes: list[str]


def _present(references: Sequence[str]) -> list[str]:
    """A blank means that this segment has one reference fewer, unless it has no other."""
    return [text for text in references if text.strip() and not isinstance(text, Null)] or [""]


def _is_header(line: str) -> bool:
    return any(map(is_heading, re.split("[,;\t]", line[:500])))


def _lines(texts: list[str], notes: list[str]) -> list[list[str]]:
    """The lines of the candidates and of each reference. A fairseq log gives its own side."""
    ours = fairseq.logged(texts[0])[0]
    logs = [ours, *(fairseq.logged(text)[1] for text in texts[1:])]
    if any(logs):
        notes.append(fairseq.NOTE)
    for theirs in logs[1:]:
        if ours and theirs:
            fairseq.check_paired(ours, theirs)
    if not ours and fairseq.logged(texts[0])[1]:
        raise InputError("The candidates are a fairseq log’s references (T-). Swap the two sides.")
    return [
        list(log.values()) or text.removesuffix("\n").split("\n")
        for log, text in zip(logs, texts, strict=True)
    ]


def _without_headers(sides: list[list[str]], notes: list[str]) -> list[list[str]]:
    firsts = [lines[0] for lines in sides]
    if not all(map(_is_header, firsts)):
        return sides
    if side_of(firsts[0]) == "gold" and side_of(firsts[1]) != "gold":
        raise InputError(
            f"The candidates have the header {quoted(firsts[0])}, and the references "
            f"{quoted(firsts[1])}. Swap the two sides, or remove the headers."
        )
    if not all(map(is_heading, firsts)) or any(re.search("[,;\t]", line) for line in firsts):
        raise InputError(
            "The first lines look like table headers. Remove them, and any other columns; or put "
            "candidates and references in one table."
        )
    notes.append(f"Skipped the headers {joined([quoted(line) for line in firsts])}.")
    return [lines[1:] for lines in sides]


def _check_prefixes(sides: list[list[str]]) -> None:
    """A number or an id before every segment would be scored as a word."""
    written = [list(filter(str.strip, lines[1:1_000])) for lines in sides]
    ids = [[re.split(r"[\s,]", line.strip())[0] for line in lines] for lines in written]
    is_shared = all(set(side) == set(ids[0]) for side in ids) and len(set(ids[0])) == len(ids[0])
    have_ids = is_shared and len(ids[0]) > 1 and all(re.search(r"\d", name) for name in ids[0])
    for lines in written:
        if have_ids or (lines and all(re.match(r"-?[\d.]+\t", line) for line in lines)):
            raise InputError(
                f"Every line starts with an index, an id or a score, as in {quoted(lines[0])}. It "
                "would count as a word. Remove it, or put candidates and references in one table."
            )


def _length(lines: list[str]) -> int:
    """Without the blank lines at the end."""
    return next((n for n in range(len(lines), 0, -1) if lines[n - 1].strip()), 0)


def _check_lengths(sides: list[list[str]], count: int) -> None:
    if all(len(lines) >= count for lines in sides):
        return
    ours, *theirs = (len(lines) if any(lines) else 0 for lines in sides)
    number = next(n for n, length in enumerate(theirs, 1) if length != ours)
    advice = "They pair up line by line, so leave an empty line for a missing segment."
    if headers := [lines[0] for lines in sides if lines and _is_header(lines[0])]:
        advice = f"The line {quoted(headers[0])} looks like a header: remove it."
    raise InputError(
        f"The candidates have {plural(ours, 'line')}, "
        f"but reference {number} has {theirs[number - 1]:,}. {advice}"
    )


def read_aligned(candidates: Source, references: Sequence[Source]) -> Segments:
    """Line n of each reference text belongs to line n of the candidates."""
    checks.at_most(len(references), limits.REFERENCES, "The list of references", "items")
    notes: list[str] = []
    texts = [decode(source, notes) for source in (candidates, *references)]
    for text in texts:
        checks.at_most(text.rstrip().count("\n") + 1, _MOST_LINES, "The corpus", "lines")
    sides = _without_headers(_lines(texts, notes), notes)
    if not _length(sides[0]):
        raise InputError("There are no candidates. Give one on each line.")
    count = max(map(_length, sides))
    checks.at_most(count, limits.SEGMENTS, "The corpus", "segments")
    _check_lengths(sides, count)
    _check_prefixes(sides)
    ours, *theirs = (lines[:count] for lines in sides)
    each = plural(len(theirs), "reference")
    how = f"Read {plural(count, 'segment')}, one a line, with {each} each."
    rows = [_present(row) for row in zip(*theirs, strict=True)]
    return Segments(ours, rows, [how, *dict.fromkeys(notes)])


def _numbered_references(sheet: Sheet) -> list[str]:
    return [name for name in sheet.columns if re.fullmatch(r"ref(erence)?\d+", plain(name))]


def read_segments(sheet: Sheet, **chosen: str | None) -> Segments:
    checks.at_most(len(sheet.numbers), limits.SEGMENTS, "The corpus", "segments")
    (candidates, first), how = sheet.pick(SEGMENT_ROLES, chosen)
    taken = sheet.assign(SEGMENT_ROLES, chosen).columns
    more = [name for name in _numbered_references(sheet) if name not in taken.values()]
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
