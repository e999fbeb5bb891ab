"""A search run and its judgments in one table: each query's retrieved and expected ids as lists."""

import re

from ..checks import InputError, quoted
from ..core.source import Read
from ..core.values import plural
from .columns import Role, plain
from .decoding import Content, decode
from .literals import literal_in
from .records import Null
from .sheet import Sheet
from .tables import read_table

_IDS = r"(doc|document|chunk|passage|context|item|result)?s?(ids?)?"
_RETRIEVED = re.compile(rf"(retrieved|ranked|returned|pred|predicted|recommended|topk){_IDS}")
_EXPECTED = re.compile(rf"(expected|relevant|gold|golden|groundtruth|true|reference){_IDS}")
_QUERY = re.compile(r"(query|question|user)(id)?|qid|id|userinput")
# A header is looked for in this many characters.
_START = 2_000
ROLES = Role("retrieved", "retrieved ids", ()), Role("expected", "expected ids", ())


def _named(sheet: Sheet, pattern: re.Pattern[str]) -> str | None:
    return next((name for name in sheet.columns if pattern.fullmatch(plain(name))), None)


def names_both_lists(source: Content) -> bool:
    """Return whether the start of a file names columns of both retrieved and expected ids."""
    start = source[:_START]
    words = re.findall(r"[\w -]+", start if isinstance(start, str) else start.decode("latin-1"))
    names = set(map(plain, words))
    return all(any(map(pattern.fullmatch, names)) for pattern in (_RETRIEVED, _EXPECTED))


def _ids(cell: str, row: int) -> list[str]:
    listed = [] if isinstance(cell, Null) else literal_in(cell)
    if listed is None and not cell.lstrip().startswith(("[", "{")):
        listed = [
            id.strip() for id in re.split(r"[,;|]" if re.search("[,;|]", cell) else " ", cell)
        ]
    if not isinstance(listed, list | tuple) or not all(isinstance(id, str) for id in listed):
        raise InputError(f"Row {row:,}: {quoted(cell)} is not a list of ids.")
    return list(filter(None, listed))


def _table(source: Content) -> Sheet:
    """Read the source as a table with a row for each query.

    A lone JSON record is one query, although `read_table` would take its lists for columns.
    """
    if source.lstrip()[:1] in ("{", b"{"):
        text = decode(source, []).strip()
        if "\n{" not in text and not re.search(r"\[\s*[\[{]", text):
            source = f"[{text}]"
    return read_table(source, header=True)


def read_searches(source: Content, **chosen: str | None) -> Read:
    """Return a run and its qrels. Each expected id has the grade 1."""
    sheet = _table(source)
    named = {"retrieved": _named(sheet, _RETRIEVED), "expected": _named(sheet, _EXPECTED)}
    if not any([*named.values(), *chosen.values()]):
        raise InputError(
            "The judgments are missing. Give the qrels too, or one table that lists each query’s "
            "ids in the columns “retrieved” and “expected”."
        )
    lists, how = sheet.pick(ROLES, {role: chosen.get(role) or x for role, x in named.items()})
    queries = sheet.columns.get(_named(sheet, _QUERY) or "", [""] * len(sheet.numbers))
    run: dict[str, dict[str, float]] = {}
    qrels: dict[str, dict[str, int]] = {}
    for row, query, retrieved, expected in zip(sheet.numbers, queries, *lists, strict=True):
        name = query if query.strip() and query not in run else f"{query} (row {row:,})".strip()
        ranked = _ids(retrieved, row)
        if repeats := len(ranked) - len(set(ranked)):
            raise InputError(
                f"Row {row:,} repeats {plural(repeats, 'retrieved id')}. List each id once, at its "
                "best rank."
            )
        run[name] = {id: -rank for rank, id in enumerate(ranked, 1)}
        qrels[name] = dict.fromkeys(_ids(expected, row), 1)
    return {"run": run, "qrels": qrels}, [how]
