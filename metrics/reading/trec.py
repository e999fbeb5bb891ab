"""TREC's two files: a run of scored documents, and the judgments (qrels) that grade them."""

import math
import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple, TypeVar

from .. import checks, limits
from ..checks import InputError, quoted
from .decoding import Source, decode, unfenced
from .sizes import count_words

Value = TypeVar("Value", int, float)


class _Places(NamedTuple):
    query: int
    document: int
    value: int


class _Kind(NamedTuple):
    """`layouts` are by the number of fields. `headings` are those that the values may have."""

    name: str
    line: str
    layouts: Mapping[int, _Places]
    headings: str


_RUN = _Kind(
    "run",
    "query Q0 document rank score tag",
    {6: _Places(0, 2, 4), 5: _Places(0, 2, 4)},
    "score|sim|similarity",
)
# BEIR's judgments leave out the second field, which nothing reads.
_QRELS = _Kind(
    "qrels",
    "query 0 document grade",
    {4: _Places(0, 2, 3), 3: _Places(0, 1, 2)},
    "grade|rel|relevance|label|judge?ment|score",
)
_QUERY, _DOCUMENT = "(query|topic)(id)?|qid", "(doc|document|corpus|passage)(id|no)?|[pd]id"
_ABOVE = 1_000
_DATA = re.compile(r"(?m)^[^\S\n]*[^#\s].*")


def _spaced(text: str) -> str:
    """A spreadsheet saves the same fields with commas or semicolons between them, or in quotes."""
    if not (first := _DATA.search(text)):
        return text
    checks.at_most(len(first[0]), limits.CHARACTERS, "Its first line", "characters")
    for separator in ";,":
        if first[0].count(separator) >= max(2, len(first[0].split()) - 1):
            return text.replace('"', "").replace(separator, " ")
    return text.replace('"', "") if first[0].startswith('"') else text


def _by_heading(fields: list[str], kind: _Kind) -> _Places | None:
    names = [re.sub(r"[\W_]", "", field.lower()) for field in fields]
    found = [
        [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]
        for pattern in (_QUERY, _DOCUMENT, kind.headings)
    ]
    return _Places(*(places[0] for places in found)) if all(found) else None


def _by_width(fields: list[str], number: int, kind: _Kind) -> _Places:
    if len(fields) in kind.layouts:
        return kind.layouts[len(fields)]
    says = f"Line {number:,} is {quoted(' '.join(fields))}, but should be “{kind.line}”."
    if kind is _RUN and len(fields) == 4:
        says += " It looks like a judgment. Are the run and the qrels swapped?"
    elif kind is _QRELS and len(fields) == 6:
        says += " It looks like a line of a run."
    raise InputError(says)


def _score(field: str) -> float:
    try:
        # Only NaN fails this comparison.
        if (score := float(field)) <= math.inf:
            return score
    except ValueError:
        pass
    return float(checks.number(field, "The score"))


_PLAIN_GRADES = {str(grade): grade for grade in range(-limits.GRADE, limits.GRADE + 1)}


def _grade(field: str) -> int:
    if field in _PLAIN_GRADES:
        return _PLAIN_GRADES[field]
    return checks.whole(field, "The grade", -limits.GRADE, limits.GRADE)


def _queries(text: str, kind: _Kind, parse: Callable[[str], Value]) -> dict[str, dict[str, Value]]:
    if not (first := _DATA.search(text)):
        raise InputError(f"It is empty. Each line should be “{kind.line}”.")
    start, fields = text.count("\n", 0, first.start()), first[0].split()
    width, places = len(fields), _by_heading(fields, kind)
    if places:
        start += 1
    at_query, at_document, at_value = places or _by_width(fields, start + 1, kind)
    checks.at_most(text.count("\n") + 1 - start, limits.RANKED, "It", "lines")

    queries: dict[str, dict[str, Value]] = {}
    query, documents = "", dict[str, Value]()
    for number, line in enumerate(islice(text.split("\n"), start, None), start + 1):
        fields = line.split(None, width)
        if not fields or fields[0][0] == "#":
            continue
        if len(fields) != width:
            count = f"{count_words(line):,} fields, where the first has {width}"
            raise InputError(f"Line {number:,} has {count}: {quoted(line)}.")
        if fields[at_query] != query:
            query = fields[at_query]
            documents = queries.setdefault(query, {})
        try:
            value = parse(fields[at_value])
        except InputError as error:
            raise InputError(f"Line {number:,}: {error}") from None
        document = fields[at_document]
        # A judgment that is only repeated does no harm, but a result would be ranked twice.
        if document in documents and (kind is _RUN or documents[document] != value):
            raise InputError(
                f"Line {number:,} lists {quoted(document)} for query {quoted(query)} a second "
                "time. Keep one of the two lines."
            )
        documents[document] = value
    return queries


def _read(
    source: Source, kind: _Kind, parse: Callable[[str], Value], notes: list[str]
) -> dict[str, dict[str, Value]]:
    own: list[str] = []
    try:
        text = unfenced(decode(source, own)).rstrip()
        # The exact count, which leaves out a header and the comments above it, comes later.
        if text.count("\n") > limits.RANKED + _ABOVE:
            checks.at_most(text.count("\n") + 1, limits.RANKED, "It", "lines")
        queries = _queries(_spaced(text), kind, parse)
    except InputError as error:
        raise InputError(f"The {kind.name}: {error}") from None
    notes += [f"The {kind.name}: {note}" for note in own]
    return queries


def read_run(source: Source, notes: list[str]) -> dict[str, dict[str, float]]:
    return _read(source, _RUN, _score, notes)


def read_qrels(source: Source, notes: list[str]) -> dict[str, dict[str, int]]:
    return _read(source, _QRELS, _grade, notes)
