"""TREC's two files: a run of scored documents, and the judgments (qrels) that grade them."""

import math
import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from .. import checks, limits
from ..checks import InputError, quoted
from .consoles import bare_paste
from .decoding import Content, decode
from .json_text import refusing_deep_nesting
from .records import documents_in
from .sizes import collector_paused, count_words

Value = TypeVar("Value", int, float)


class _Places(NamedTuple):
    query: int
    document: int
    value: int


class _Kind(NamedTuple):
    """The format of a run or of its qrels.

    `layouts` gives the positions of the fields for each number of fields on a line. `headings` is a
    pattern for the names that the column of values may have.
    """

    name: str
    line: str
    layouts: Mapping[int, _Places]
    headings: str


_RUN = _Kind(
    "run",
    "query Q0 document rank score tag",
    # MS MARCO's runs have a query, a document and a rank.
    {6: _Places(0, 2, 4), 5: _Places(0, 2, 4), 3: _Places(0, 1, 2)},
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
    """Return the text with spaces between its fields, and without quotation marks around them.

    A spreadsheet saves the same fields with commas or semicolons between them, or in quotes.
    """
    if not (first := _DATA.search(text)):
        return text
    checks.at_most(len(first[0]), limits.CHARACTERS, "Its first line", "characters")
    for separator in ";,":
        if first[0].count(separator) >= max(2, len(first[0].split()) - 1):
            return text.replace('"', "").replace(separator, " ")
    return text.replace('"', "") if first[0].startswith('"') else text


def _by_heading(fields: list[str], kind: _Kind) -> _Places | None:
    names = [re.sub(r"[\W_]", "", field.lower()) for field in fields]
    query, document, value, rank = (
        [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]
        for pattern in (_QUERY, _DOCUMENT, kind.headings, "rank|position")
    )
    found = query, document, value or (rank if kind is _RUN else [])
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


def _as_scores(
    queries: dict[str, dict[str, Any]], heading: str | None
) -> dict[str, dict[str, Any]]:
    """Return the run with any ranks turned into scores, by negating them.

    Without a `heading`, the values are taken as ranks if they count up from 0 or 1.
    """
    lists = [list(documents.values()) for documents in queries.values()]
    are_ranks = heading is not None and heading.strip('"').lower() in ("rank", "position")
    if heading is None and all(float(x).is_integer() for values in lists for x in values):
        counts_up = all(
            min(x) in (0, 1) and max(x) - min(x) == len(set(x)) - 1 == len(x) - 1 for x in lists
        )
        are_falling = all(values == sorted(values, reverse=True) for values in lists)
        are_ranks = counts_up and all(values == sorted(values) for values in lists)
        if not are_ranks and (counts_up or not are_falling or all(len(set(x)) == 1 for x in lists)):
            raise InputError(
                "The last of its three columns may be a rank, a score or a grade. Put a header "
                "above them, such as “query document rank” or “query document score”."
            )
    if not are_ranks:
        return queries
    return {query: {id: -rank for id, rank in ranks.items()} for query, ranks in queries.items()}


@refusing_deep_nesting()
def _from_json(text: str, parse: Callable[[str], Value]) -> dict[str, dict[str, Value]]:
    """Read {query: {document: value}}, as BEIR, ranx and pytrec_eval hold a run and its qrels."""
    queries: list[Any] = [value for _, value in documents_in(text)[0]]
    if len(queries) != 1 or not all(isinstance(x, dict) for x in [*queries, *queries[0].values()]):
        raise InputError("It should be one JSON object: {query: {document: number, …}, …}.")
    checks.at_most(sum(map(len, queries[0].values())), limits.RANKED, "It", "lines")
    return {
        query: {document: parse(str(value)) for document, value in documents.items()}
        for query, documents in queries[0].items()
    }


def _queries(text: str, kind: _Kind, parse: Callable[[str], Value]) -> dict[str, dict[str, Value]]:
    if not (first := _DATA.search(text)):
        raise InputError(f"It is empty. Each line should be “{kind.line}”.")
    start, fields = text.count("\n", 0, first.start()), first[0].split()
    width, places = len(fields), _by_heading(fields, kind)
    heading = fields[places.value] if places else None if width == 3 else ""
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
    return _as_scores(queries, heading) if kind is _RUN else queries


@collector_paused()
def _read(
    source: Content, kind: _Kind, parse: Callable[[str], Value], notes: list[str]
) -> dict[str, dict[str, Value]]:
    own: list[str] = []
    try:
        text = bare_paste(decode(source, own)).rstrip()
        # The exact count, which leaves out a header and the comments above it, comes later.
        if text.count("\n") > limits.RANKED + _ABOVE:
            checks.at_most(text.count("\n") + 1, limits.RANKED, "It", "lines")
        is_json = re.match(r"\s*+(\w+ *= *)?\{", text)
        queries = _from_json(text, parse) if is_json else _queries(_spaced(text), kind, parse)
    except InputError as error:
        raise InputError(f"The {kind.name}: {error}") from None
    notes += [f"The {kind.name}: {note}" for note in own]
    return queries


def read_search_run(source: Content, notes: list[str]) -> dict[str, dict[str, float]]:
    return _read(source, _RUN, _score, notes)


def read_qrels(source: Content, notes: list[str]) -> dict[str, dict[str, int]]:
    return _read(source, _QRELS, _grade, notes)
