"""Reading gold and predicted BIO tags from CoNLL, lists or a table, a token or sentence per row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.source import Read
from ..core.values import plural
from ..questions import Option, Question, one_of
from .columns import ACTUAL, PREDICTED, plain
from .conll import TAG, conll_sheet, is_conll
from .consoles import bare_paste
from .decoding import Content, check_size, decode
from .literals import literal_in
from .sheet import Assigned, Chosen, Sheet, is_unnamed
from .sizes import collector_paused, count_words
from .tables import read_table

TAG_ROLES = (
    ACTUAL._replace(meaning="actual tags", vague=(*ACTUAL.vague, "tag", "tags", "nertags", "ner")),
    PREDICTED._replace(meaning="predicted tags"),
)
_WORDS = re.compile(r"tokens?|words?|form|text|sentence")
_SENTENCE_ID = re.compile(r"sent(ence)?(id|idx|no|num|number)?")
# The types in CoNLL’s column of syntactic chunks, which stands beside that of its entities.
_CHUNKS = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST"}
_SAMPLE = 200


def _is_list(cell: str) -> bool:
    """Return whether a cell starts as a list, and not with a special token such as [CLS]."""
    return cell.lstrip().startswith("[") and not re.match(r"\s*\[[A-Z]{3,4}\]", cell)


def _items(cell: str) -> list[str]:
    """Return the tokens or tags in a sentence's cell, which is a list or is separated by spaces."""
    listed = literal_in(cell) if _is_list(cell) else None
    return list(map(str, listed)) if isinstance(listed, list) else cell.split()


def as_lines(sentences: Sequence[Sequence[str]]) -> str:
    """Return a line for each sentence. A space inside a token or a tag is written as ␣."""
    return "\n".join(" ".join("␣".join(x.split()) or "␣" for x in items) for items in sentences)


def _check_tokens(items: str, name: str) -> None:
    """Refuse a column with too many tokens, before the slow work of splitting it.

    A few tokens hold a space or a comma and are counted twice, so the check leaves a margin.
    """
    if count_words(items, ",[]'\"") > limits.ROWS * 1.1:
        raise InputError(f"{name} has more than the limit of {limits.ROWS:,} tokens.")


def _two_lines(text: str) -> dict[str, list[str]] | None:
    """Read a line of actual tags and a line of predicted tags as one sentence, or return None."""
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


def read_tag_table(source: Content) -> Sheet:
    check_size(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return read_table(source)
    notes: list[str] = []
    text = bare_paste(decode(source, notes))
    if sides := _two_lines(text):
        return Sheet(sides, [1], notes)
    if is_conll(text):
        return conll_sheet(text, notes)
    sheet = read_table(text)
    # Blank rows are not skipped here: they end sentences.
    kept = [note for note in sheet.notes if "blank row" not in note]
    return replace(sheet, notes=notes + kept)


def _holds_tags(column: list[str]) -> bool:
    items = [item for cell in column[:_SAMPLE] for item in _items(cell[:2_000])]
    return sum(bool(TAG.fullmatch(item)) for item in items) > len(items) / 3


def _types(column: list[str]) -> set[str]:
    tags = {tag for cell in set(column[: 25 * _SAMPLE]) for tag in _items(cell[:2_000])}
    return {tag[2:] for tag in tags if TAG.fullmatch(tag) and tag[2:]}


def _check_same_task(sheet: Sheet, found: dict[str, str]) -> None:
    """Ask for confirmation if the two columns of tags seem to belong to different tasks.

    A file of actual tags alone may have two columns of them: chunks, and then entities.
    """
    gold, predicted = (_types(sheet.columns[found[role.keyword]]) for role in TAG_ROLES)
    differ = min(len(gold), len(predicted)) > 1 or bool(gold & _CHUNKS) != bool(predicted & _CHUNKS)
    if gold and predicted and gold.isdisjoint(predicted) and differ:
        raise Question(
            f"The last two columns of tags share no type: one has {quoted(min(gold))} and the "
            f"other {quoted(min(predicted))}. They look like two kinds of actual tags, with no "
            "predicted tags. Add the model’s tags as a last column. Or are they there already?",
            [Option("The last column holds the predicted tags", found)],
        )


def assign_tags(sheet: Sheet, chosen: Chosen) -> Assigned:
    """Return the columns of the gold and the predicted tags, or ask which they are.

    The user's choice comes first, then the column names. Without names, the last two columns of
    tags are taken, gold first, as in conlleval.
    """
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
            "There are not two columns of tags. Put a token, its actual tag and its predicted tag "
            "on each line, such as “Lisbon B-LOC B-ORG”, and a blank line after each sentence."
        )
    if missing and len(free) > 1 and not all(map(is_unnamed, free)):
        meaning = next(role.meaning for role in TAG_ROLES if role.keyword == missing[0])
        raise Question(f"Which column holds the {meaning}?", one_of(missing[0], free))
    found |= dict(zip(missing, free[len(free) - len(missing) :], strict=True))
    if len(missing) == len(TAG_ROLES):
        _check_same_task(sheet, found)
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
    """Return the index of each sentence's first row.

    A sentence ends where a column of sentence ids changes or, without one, at a blank row.
    """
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
    if sum(_is_list(cell) or len(cell.split(None, 1)) > 1 for cell in cells) > len(cells) / 4:
        read = _by_sentence(sheet, names, notes)
    else:
        read = _by_token(sheet, names)
    how = (
        f"We read {plural(sum(map(len, read['actual'])), 'token')} in "
        f"{plural(len(read['actual']), 'sentence')}: actual tags from {quoted(names['actual'])} "
        f"and predicted tags from {quoted(names['predicted'])}."
    )
    if len(guessed) > 1:
        how += " Columns without names are taken in the order actual, predicted."
    return read, [" ".join([how, *notes])]
