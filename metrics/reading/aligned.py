"""Texts that pair up line by line, less what is no segment: headers, prefixes, a blank end."""

import re

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import joined, plural
from . import fairseq
from .columns import CANDIDATE, REFERENCE, TEXT, Role, is_heading, side_of
from .headers import could_be_a_name
from .records import Null, listed_in
from .sizes import check_json
from .tables import read_table

# A fairseq log has five lines for each segment, and some of its own.
_MOST_LINES = 6 * limits.SEGMENTS


def _is_header(line: str) -> bool:
    cells = re.split("[,;\t]", line[:500])
    return all(map(could_be_a_name, cells)) and any(map(is_heading, cells))


def _from_json(text: str, role: Role, notes: list[str]) -> list[str] | None:
    """The texts in a JSON or Python list, or in one field of JSON records; else None."""
    if listed := listed_in(text):
        notes.append("Each text in a list is one segment.")
        return listed
    if not re.match(r'\s*+(\[\s*+)?\{\s*+"', text):
        return None
    records = check_json(text.encode(errors="replace"))
    checks.at_most(records, limits.SEGMENTS, "The corpus", "segments")
    try:
        sheet = read_table(text)
    except InputError:
        return None
    checks.at_most(len(sheet.numbers), limits.SEGMENTS, "The corpus", "segments")
    found = sheet.assign([role], {}).columns
    name = found.get(role.keyword) or sheet.assign([TEXT], {}).columns.get(TEXT.keyword)
    if name is None or any(isinstance(x, Null) or listed_in(x) for x in sheet.columns[name]):
        raise InputError(
            f"The {role.meaning} are JSON records, but no one field holds a text in each. Name it "
            f"“{role.keyword}”, or put candidates and references in one table."
        )
    notes.append(f"The {role.meaning} come from the JSON field {quoted(name)}.")
    return sheet.columns[name]


def _lines(texts: list[str], notes: list[str]) -> list[list[str]]:
    """The lines of the candidates and of each reference. A fairseq log gives its own side."""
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
        list(log.values()) or _from_json(text, role, notes) or text.removesuffix("\n").split("\n")
        for log, text, role in zip(logs, texts, roles, strict=True)
    ]


def _without_headers(sides: list[list[str]], notes: list[str]) -> list[list[str]]:
    firsts = [lines[0] for lines in sides]
    # "GPT-4 answer" is no heading that we know, but beside "reference" it is one.
    are_names = all(line.strip() and could_be_a_name(line) for line in firsts)
    names_a_side = are_names and any(is_heading(line) and side_of(line) for line in firsts)
    are_as_long = len(set(map(_length, sides))) == 1
    if not ((names_a_side and are_as_long) or all(map(_is_header, firsts))):
        return sides
    if side_of(firsts[0]) == "gold" and side_of(firsts[1]) != "gold":
        raise InputError(
            f"The candidates have the header {quoted(firsts[0])}, and the references "
            f"{quoted(firsts[1])}. Swap the two sides, or remove the headers."
        )
    is_plain = all(map(is_heading, firsts)) and firsts[0].casefold() != firsts[1].casefold()
    if not is_plain or any(re.search("[,;\t]", line) for line in firsts):
        raise InputError(
            f"The first lines, such as {quoted(firsts[0])}, look like table headers. Remove them, "
            "and any other columns; or put candidates and references in one table."
        )
    notes.append(f"Skipped the headers {joined([quoted(line) for line in firsts])}.")
    return [lines[1:] for lines in sides]


def _check_prefixes(sides: list[list[str]]) -> None:
    """A number or an id before every segment would be scored as a word."""
    written = [list(filter(str.strip, lines[1:1_000])) for lines in sides]
    ids = [[re.split(r"[\s,]", line.strip(), maxsplit=1)[0] for line in lines] for lines in written]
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


def aligned_lines(texts: list[str], notes: list[str]) -> list[list[str]]:
    """The segments of the candidates, then those of each reference; as many in each."""
    for text in texts:
        if (lines := text.count("\n")) > _MOST_LINES:
            raise InputError(
                f"The corpus has {lines:,} lines; the limit is {limits.SEGMENTS:,} segments."
            )
    sides = _without_headers(_lines(texts, notes), notes)
    if not _length(sides[0]):
        raise InputError("There are no candidates. Give one on each line.")
    count = max(map(_length, sides))
    checks.at_most(count, limits.SEGMENTS, "The corpus", "segments")
    _check_lengths(sides, count)
    _check_prefixes(sides)
    return [lines[:count] for lines in sides]
