"""Gold and predicted tags, a token or a sentence to a row, from columns, lists or a table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.source import Read
from ..working.values import plural
from .columns import ACTUAL, PREDICTED, plain
from .conll import TAG, conll_sheet, is_conll
from .decoding import Source, check_size, decode, unfenced
from .sheet import Assigned, Chosen, Sheet
from .sizes import collector_paused, count_words
from .tables import read_table

TAG_ROLES = (
    ACTUAL._replace(meaning="gold tags", vague=(*ACTUAL.vague, "tag", "tags", "nertags", "ner")),
    PREDICTED._replace(meaning="predicted tags"),
)
_WORDS = re.compile(r"tokens?|words?|form|text|sentence")
_SENTENCE_ID = re.compile(r"sent(ence)?(id|idx|no|num|number)?")
# The start of a list, or of a list of lists, at the start of a line, with or without a name.
_LIST = re.compile(r"""^(?:(\w{1,40}) *[=:] *)?(?=\[\s*(?:\[\s*)?['"])""", re.MULTILINE)
# Closing marks are optional in these two, so that a broken list is not scanned again and again.
_QUOTED = r"""\'((?:[^'\\\n]|\\.)*+)'?|"((?:[^"\\\n]|\\.)*+)"?"""
_INNER_LIST = re.compile(rf"""\[(?:{_QUOTED}|[^]['"])*+\]?""")
# An item as Python, JSON or numpy prints it. numpy puts no commas between them.
_ITEM = re.compile(rf"""{_QUOTED}|([^][\s,'"]+)""")
_ESCAPED = re.compile(r"""\\([\\'"])""")
_SAMPLE = 200


def _items(cell: str) -> list[str]:
    """Those of a sentence's cell, which is a list or has spaces between them."""
    if not cell.lstrip().startswith("["):
        return cell.split()
    found = _ITEM.findall(cell)
    return [_ESCAPED.sub(r"\1", x) if "\\" in x else x for x in map("".join, found)]


def _check_tokens(items: str, name: str) -> None:
    """Before the work of splitting. A few tokens hold a space or a comma, so there is some room."""
    if count_words(items, ",[]'\"") > limits.ROWS * 1.1:
        raise InputError(f"{name} has more than the limit of {limits.ROWS:,} tokens.")


def _from_sides(sides: dict[str, list[str]], notes: list[str]) -> Sheet:
    (name, first), *others = sides.items()
    for other, sentences in others:
        checks.same_length(
            len(first), f"sentences in {quoted(name)}", len(sentences), f"in {quoted(other)}"
        )
    return Sheet(sides, range(1, len(first) + 1), notes)


def _pasted_lists(text: str) -> dict[str, list[str]] | None:
    """Two or three Python lists, each of one sentence or of a list for each sentence."""
    if not _LIST.match(text.lstrip()):
        return None
    before, *parts = _LIST.split(text, maxsplit=4)
    if before.strip() or len(parts) not in (4, 6):
        return None
    sides = {}
    for number, (name, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        checks.at_most(body.count("["), limits.ROWS, "A list", "inner lists")
        _check_tokens(body, f"List {number}")
        sentences = [found[0] for found in _INNER_LIST.finditer(body) if found[0][1:].strip()]
        if not all(sentence.endswith("]") for sentence in sentences):
            raise InputError(f"List {number} lacks a closing bracket. It may have been cut off.")
        sides[name or f"list {number}"] = sentences
    return sides if len(sides) > 1 else None


def _two_lines(text: str) -> dict[str, list[str]] | None:
    """One sentence: its gold tags on a line, and its predicted tags on the next."""
    lines = text.strip().split("\n", 2)
    if len(lines) != 2:
        return None
    sides = {}
    for number, line in enumerate(lines, 1):
        name, _, tags = line.rpartition(":")
        items = tags.replace(",", " ").split(maxsplit=limits.ROWS)
        if not all(map(TAG.fullmatch, set(items[: limits.ROWS]))) or (len(items) < 3 and not name):
            return None
        checks.at_most(count_words(tags, ","), limits.ROWS, f"Line {number}", "tokens")
        sides[name.strip() or f"line {number}"] = [" ".join(items)]
    return sides if len(sides) > 1 else None


def read_tag_table(source: Source) -> Sheet:
    check_size(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return read_table(source)
    notes: list[str] = []
    text = unfenced(decode(source, notes))
    if sides := _pasted_lists(text) or _two_lines(text):
        return _from_sides(sides, notes)
    if is_conll(text):
        return conll_sheet(text, notes)
    sheet = read_table(text)
    # Blank rows are not skipped here: they end sentences.
    kept = [note for note in sheet.notes if "blank row" not in note]
    return replace(sheet, notes=notes + kept)


def _holds_tags(column: list[str]) -> bool:
    items = [item for cell in column[:_SAMPLE] for item in _items(cell[:2_000])]
    return sum(bool(TAG.fullmatch(item)) for item in items) > len(items) / 3


def assign_tags(sheet: Sheet, chosen: Chosen) -> Assigned:
    """As chosen, else by name, else the last two columns of tags, gold first, as in conlleval."""
    tags = [name for name, column in sheet.columns.items() if _holds_tags(column)]
    found, guessed = sheet.assign(TAG_ROLES, chosen)
    found = {
        role: name
        for role, name in found.items()
        if role not in guessed and (name in tags or chosen.get(role) or len(tags) < 2)
    }
    missing = [role.keyword for role in TAG_ROLES if role.keyword not in found]
    free = [name for name in tags or sheet.columns if name not in found.values()]
    if len(free) < len(missing):
        raise InputError(
            "There are not two columns of tags. Put a token, its gold tag and its predicted tag "
            "on each line, such as “Lisbon B-LOC B-ORG”, and a blank line after each sentence."
        )
    found |= dict(zip(missing, free[len(free) - len(missing) :], strict=True))
    if found["actual"] == found["predicted"]:
        raise InputError(f"{quoted(found['actual'])} is chosen for both sides. Choose two columns.")
    return Assigned({role.keyword: found[role.keyword] for role in TAG_ROLES}, missing)


def _words_column(sheet: Sheet, taken: Sequence[str]) -> str | None:
    free = [name for name in sheet.columns if name not in taken and name not in sheet.indexes]
    named = [name for name in free if _WORDS.fullmatch(plain(name))]
    unnamed = [name for name in free if name.startswith(("column ", "list "))]
    for name in sorted(named, key=lambda name: plain(name) == "sentence") + unnamed:
        column = sheet.columns[name]
        if not all(cell.isdecimal() for cell in column[:_SAMPLE]):
            return name
    return None


def _sentence_starts(sheet: Sheet, words: str | None) -> list[int]:
    """A sentence ends where a column that numbers the sentences changes, or else at a blank row."""
    for name, column in sheet.columns.items():
        if name != words and _SENTENCE_ID.fullmatch(plain(name)):
            # Some files give the number only on a sentence's first row.
            filled = [(i, cell.strip()) for i, cell in enumerate(column) if cell.strip()]
            return [0, *(i for (_, before), (i, cell) in pairwise(filled) if cell != before)]
    return [0, *(i for i, (a, b) in enumerate(pairwise(sheet.numbers), 1) if b > a + 1)]


def _by_token(sheet: Sheet, names: dict[str, str]) -> dict[str, list[list[str]]]:
    bounds = list(pairwise([*_sentence_starts(sheet, names.get("tokens")), len(sheet.numbers)]))
    read = {}
    for keyword, name in names.items():
        # One string for each different cell: a long file repeats a few tags a million times.
        stripped = {cell: cell.strip() for cell in set(sheet.cells(name))}
        column = [stripped[cell] for cell in sheet.columns[name]]
        read[keyword] = [column[start:end] for start, end in bounds]
    return read


def _by_sentence(
    sheet: Sheet, names: dict[str, str], notes: list[str]
) -> dict[str, list[list[str]]]:
    for name in names.values():
        _check_tokens(" ".join(sheet.columns[name]), quoted(name))
    read = {keyword: list(map(_items, sheet.cells(name))) for keyword, name in names.items()}
    if "tokens" in read and list(map(len, read["tokens"])) != list(map(len, read["actual"])):
        notes.append(f"{quoted(names['tokens'])} has not one word for each tag, and is not shown.")
        del read["tokens"]
    return read


@collector_paused()
def read_tagged(sheet: Sheet, **chosen: str | None) -> Read:
    names, guessed = assign_tags(sheet, chosen)
    if words := _words_column(sheet, list(names.values())):
        names["tokens"] = words
    notes = list(sheet.notes)
    cells = sheet.columns[names["actual"]][:_SAMPLE]
    if sum(cell.startswith("[") or len(cell.split(None, 1)) > 1 for cell in cells) > len(cells) / 4:
        read = _by_sentence(sheet, names, notes)
    else:
        read = _by_token(sheet, names)
    how = (
        f"Read {plural(sum(map(len, read['actual'])), 'token')} in "
        f"{plural(len(read['actual']), 'sentence')}: gold tags from {quoted(names['actual'])} and "
        f"predicted tags from {quoted(names['predicted'])}."
    )
    if guessed:
        how += " The names do not settle that, so check it."
    return read, [" ".join([how, *notes])]
