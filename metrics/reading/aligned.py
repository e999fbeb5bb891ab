"""Files of candidates and references, paired by id where they have ids, and else line by line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.values import joined, plural
from ..questions import Option, Question
from . import fairseq
from .columns import CANDIDATE, REFERENCE, TEXT, Role, is_heading, side_of
from .headers import could_be_a_name
from .joining import places_by_id
from .records import Null, listed_in
from .sheet import Sheet
from .sizes import check_json
from .tables import read_table

# A fairseq log has five lines for each segment, and some of its own.
_MOST_LINES = 6 * limits.SEGMENTS
# Kaldi puts an utterance's id before its words, and sclite after them, in brackets.
_ID_PATTERNS = [
    re.compile(r"(?P<text>.*)\((?P<id>[^\s()]++)(?: [-\d.]+)?\)\s*+"),
    re.compile(r"(?P<id>[^\s]++)(?:\t|$)(?P<text>.*)"),
    re.compile(r"\s*+(?P<id>(?=[^\s,|]*(?:[\d_]|\.\w{3}))[^\s,|]++)(?:\s++|[,|]|$)(?P<text>.*)"),
]
_CUE = re.compile(r"\d\d:\d\d[.,]\d{3} +--> +\d")
_ENOUGH_IDS = 3


class _Side(NamedTuple):
    segments: list[str]
    ids: list[str] | None = None


def _is_header(line: str) -> bool:
    cells = re.split("[,;\t]", line[:500])
    return all(map(could_be_a_name, cells)) and any(map(is_heading, cells))


def _column(sheet: Sheet, role: Role, notes: list[str]) -> _Side:
    checks.at_most(len(sheet.numbers), limits.SEGMENTS, "The corpus", "segments")
    found = sheet.assign([role], {}).columns
    name = found.get(role.keyword) or sheet.assign([TEXT], {}).columns.get(TEXT.keyword)
    if name is None or any(isinstance(x, Null) or listed_in(x) for x in sheet.columns[name]):
        raise InputError(
            f"The {role.meaning} are JSON records or a table, but no one field holds a text in "
            f"each. Name it “{role.keyword}”, or put candidates and references in one table."
        )
    notes.append(f"The {role.meaning} come from the field {quoted(name)}.")
    ids = [cells for column, cells in sheet.columns.items() if column in sheet.indexes]
    return _Side(sheet.columns[name], [id.strip() for id in ids[-1]] if ids else None)


def _side(text: str, role: Role, notes: list[str]) -> _Side:
    """Return the segments of one file: the items of a list, one field of a table, or its lines."""
    if _CUE.search(text[:10_000]):
        raise InputError(
            f"The {role.meaning} are subtitles (SRT or VTT), whose cue numbers and timestamps "
            "would count as words. Save the words alone as plain text."
        )
    if listed := listed_in(text):
        checks.at_most(len(listed), limits.SEGMENTS, "The corpus", "segments")
        notes.append("Each text in a list is one segment.")
        return _Side(listed)
    first, sheet = text[:500].partition("\n")[0], None
    if re.match(r'\s*+(\[\s*+)?\{\s*+"', text):
        records = check_json(text.encode(errors="replace"))
        checks.at_most(records, limits.SEGMENTS, "The corpus", "segments")
        with suppress(InputError):
            sheet = read_table(text)
    elif re.search("[,;\t]", first) and _is_header(first):
        sheet = read_table(text, header=True)
    return _column(sheet, role, notes) if sheet else _Side(text.removesuffix("\n").split("\n"))


def _sides(texts: list[str], notes: list[str]) -> list[_Side]:
    """Return the candidates, then each set of references.

    From a fairseq log, only the side that the file was given for is taken.
    """
    ours, misplaced = fairseq.logged(texts[0])
    logs = [ours, *(fairseq.logged(text)[1] for text in texts[1:])]
    if any(logs):
        notes.append(fairseq.NOTE)
    for theirs in logs[1:]:
        if ours and theirs:
            fairseq.check_paired(ours, theirs)
    if misplaced and not ours:
        raise InputError("The candidates are a fairseq log’s references (T-). Swap the two sides.")
    roles = [CANDIDATE, *(REFERENCE for _ in texts[1:])]
    return [
        _Side(list(log.values())) if log else _side(text, role, notes)
        for log, text, role in zip(logs, texts, roles, strict=True)
    ]


def _without_headers(sides: list[list[str]], notes: list[str]) -> list[list[str]]:
    """Remove each file's first line if those lines are headers, and refuse doubtful headers."""
    firsts = [lines[0] for lines in sides]
    # "GPT-4 answer" is not a known heading, but it counts as one when paired with "reference".
    are_names = all(line.strip() and could_be_a_name(line) for line in firsts)
    names_a_side = are_names and any(is_heading(line) and side_of(line) for line in firsts)
    # pandas writes the heading 0 above a Series that has no name.
    are_numbered = all(x[0] == "0" and not any(map(str.isdecimal, x[1:])) for x in sides)
    if not (are_numbered or (names_a_side and _are_as_long(sides)) or all(map(_is_header, firsts))):
        return sides
    if side_of(firsts[0]) == "gold" and side_of(firsts[1]) != "gold":
        raise InputError(
            f"The candidates have the header {quoted(firsts[0])}, and the references "
            f"{quoted(firsts[1])}. Swap the two sides, or remove the headers."
        )
    if not all(map(is_heading, firsts)) or firsts[0].casefold() == firsts[1].casefold():
        raise InputError(
            f"The first lines, such as {quoted(firsts[0])}, look like table headers. Remove them, "
            "or put candidates and references in one table."
        )
    notes.append(f"Skipped the headers {joined([quoted(line) for line in firsts])}.")
    return [lines[1:] for lines in sides]


def _uncommented(lines: list[str]) -> list[str]:
    return [line for line in lines if not line.startswith("# ")]


def _with_ids(side: _Side) -> _Side:
    """Take an id from each line, if every line that is not blank has one in the same place."""
    written = list(filter(str.strip, _uncommented(side.segments)))
    for pattern in _ID_PATTERNS:
        if side.ids is None and written and all(map(pattern.fullmatch, written)):
            found = list(filter(None, map(pattern.fullmatch, written)))
            if any(line["text"].strip() for line in found):
                return _Side([x["text"].strip() for x in found], [x["id"] for x in found])
    return side


def _are_surely_ids(sides: Sequence[_Side]) -> bool:
    """Return whether the supposed ids are certainly ids, and not words of the text.

    A few sentences may each start with a year. Real ids are shared by all sides, and if they are
    only a few numbers, they must be consecutive.
    """
    ids = [side.ids or [] for side in sides]
    shared = set(ids[0]).intersection(*ids)
    if len(shared) < max(2, len(set(ids[0])) / 2):
        return False
    if not all(map(str.isdecimal, shared)) or len(shared) >= 10:
        return True
    numbers = sorted(int(id[:20]) for id in shared)
    return numbers[-1] - numbers[0] < len(numbers) and not 1800 < numbers[0] < 2100


def _without_ids(sides: list[_Side], ids: bool | None) -> list[_Side]:
    """Return the sides with each line's id split from its text, or ask whether those are ids."""
    parted = list(map(_with_ids, sides))
    pairs = zip(sides, parted, strict=True)
    examples = [after.ids for before, after in pairs if after.ids and after is not before]
    if ids is False or not examples:
        return sides
    # One line, or a few on one side alone, may start with a number by chance.
    is_shared = bool(set(examples[0]).intersection(*(side.ids or [] for side in parted)))
    if ids is None and not is_shared and max(map(len, examples)) < _ENOUGH_IDS:
        return sides
    if ids is None and not _are_surely_ids(parted):
        raise Question(
            f"Every line starts or ends with something like {quoted(examples[0][0])}. Is that an "
            "id, an index or a score, or is it a word of the text?",
            [
                Option("It is an id, an index or a score", {"ids": True}),
                Option("It is a word of the text", {"ids": False}),
            ],
        )
    return parted


def _by_id(sides: list[_Side], notes: list[str]) -> list[list[str]]:
    """Put every side in the order of the first reference, if all of them have ids."""
    order = sides[1].ids
    if order is None or any(side.ids is None for side in sides):
        return [side.segments for side in sides]
    notes.append(f"The segments were paired by their ids, such as {quoted(order[0])}.")
    names = ["the candidates", *(f"reference {n}" for n in range(1, len(sides)))]
    return [
        [side.segments[i] for i in places_by_id(order, side.ids or [], (names[1], name))]
        for side, name in zip(sides, names, strict=True)
    ]


def paired_by_ids(sides: list[list[str]], ids: bool | None, notes: list[str]) -> list[list[str]]:
    """Return the lines without their ids, in one order. Lines that have no ids stay as they are."""
    return _by_id(_without_ids(list(map(_Side, sides)), ids), notes)


def start_with_ids(sides: list[list[str]]) -> bool:
    """Return whether the lines of all sides share ids, which makes them segments of a test set."""
    return _are_surely_ids([_with_ids(_Side(lines)) for lines in sides])


def _length(lines: list[str]) -> int:
    """Return the number of lines, not counting blank lines at the end."""
    return next((n for n in range(len(lines), 0, -1) if lines[n - 1].strip()), 0)


def _are_as_long(sides: list[list[str]]) -> bool:
    return len(set(map(_length, sides))) == 1


def _check_lengths(sides: list[list[str]], count: int) -> None:
    if all(len(lines) >= count for lines in sides):
        return
    ours, *theirs = (len(lines) if any(lines) else 0 for lines in sides)
    number = next(n for n, length in enumerate(theirs, 1) if length != ours)
    says = f"The candidates have {plural(ours, 'line')}, but reference {number} has "
    says += f"{theirs[number - 1]:,}."
    if headers := [lines[0] for lines in sides if lines and _is_header(lines[0])]:
        raise InputError(f"{says} The line {quoted(headers[0])} looks like a header: remove it.")
    says += " They pair up line by line, so leave an empty line for a missing segment."
    if not all([ours, *theirs]):
        raise InputError(says)
    raise Question(
        f"{says} Or is each file one text, such as one recording, broken at different places?",
        [Option("Join each file’s lines into one text", {"join": True})],
    )


def aligned_lines(
    texts: list[str], notes: list[str], ids: bool | None = None, join: bool | None = None
) -> list[list[str]]:
    """Return the segments of the candidates, then those of each reference, in equally long lists.

    `ids` says whether each line has an id, and `join` whether each file is one text.
    """
    for text in texts:
        if (lines := text.count("\n")) > _MOST_LINES:
            raise InputError(
                f"The corpus has {lines:,} lines; the limit is {limits.SEGMENTS:,} segments."
            )
    read = _sides(texts, notes)
    if not any(side.ids for side in read):
        read = list(map(_Side, _without_headers([side.segments for side in read], notes)))
    if not _length(read[0].segments):
        raise InputError("There are no candidates. Give one on each line.")
    read = _without_ids(read, ids)
    if join:
        notes.append("The lines of each file were joined into one text.")
        return [[" ".join(" ".join(side.segments).split())] for side in read]
    sides = _by_id(read, notes)
    # A segment may start with #, so such a line is a comment only if it has no partner.
    if not _are_as_long(sides) and _are_as_long(list(map(_uncommented, sides))):
        notes.append("Lines that start with # were skipped as comments.")
        sides = list(map(_uncommented, sides))
    count = max(map(_length, sides))
    checks.at_most(count, limits.SEGMENTS, "The corpus", "segments")
    _check_lengths(sides, count)
    return [lines[:count] for lines in sides]
