"""Parsing JSON, with jiter, which is twice as quick as the standard library on a large log."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from jiter import from_json

from ..checks import InputError
from .sizes import check_json, check_rows

_COMMENT = re.compile(r"\n[ \t]*+(?:#|//).*")
# Within one document, a comma must stand between a closing bracket and an opening one. So a
# document runs up to the first such pair that lies outside a string.
_DOCUMENT = re.compile(
    rb'(?=.)(?:[^"\]}]++|"(?:[^"\\]++|\\.)*+"?|[\]}](?!\s*+[\[{]))*+[\]}]?', re.S
)

_parse = partial(from_json, float_mode="lossless-float", cache_mode="keys")


class BrokenJsonError(InputError):
    """The text starts like JSON, but is not valid JSON."""


def broken_json(error: ValueError, line: int, is_last: bool) -> InputError:
    """Return the error to show for a fault that the parser found in this line."""
    fault = str(error).partition(" at line")[0].replace("EOF while parsing", "it breaks off in")
    message = f"Line {line:,} is not valid JSON: {fault}."
    if is_last:
        message += " It is the last line, so the file may have been cut off. Bring the whole file."
    return BrokenJsonError(message)


def without_comments(text: str) -> str:
    """Blank out the comment lines of JSON or Python, so that line numbers stay the same."""
    # Looking for a line end is many times quicker than looking for the start of a line.
    return _COMMENT.sub("\n", f"\n{text}")[1:]


@contextmanager
def refusing_deep_nesting() -> Iterator[None]:
    """Turn a RecursionError from deeply nested lists or objects into an InputError."""
    try:
        yield
    except RecursionError:
        raise InputError("The input is nested past the limit of what can be read.") from None


@refusing_deep_nesting()
def json_documents(text: str, check_records: Callable[[int], None] = check_rows) -> list[object]:
    """Parse one JSON document, or several in a row as in JSON Lines.

    A decimal becomes a `jiter.LosslessFloat`, whose `str` is the number as it was written.
    """
    # Files that were joined end to end keep their byte order marks.
    data = text.replace("\n\ufeff", "\n").rstrip().encode(errors="replace")
    check_records(check_json(data))
    try:
        return [_parse(data)]
    except ValueError as error:
        are_several = str(error).startswith("trailing characters")
    pieces = _DOCUMENT.findall(data) if are_several else [data]
    check_records(len(pieces))
    documents: list[object] = []
    try:
        for piece in pieces:
            documents.append(_parse(piece))
    except ValueError as error:
        if str(error).startswith("recursion limit"):
            raise RecursionError from None
        # The message ends "at line 3 column 7". Column 0 is the end of the line before.
        *_, line_in_piece, _, column = str(error).split()
        lines_before = sum(piece.count(b"\n") for piece in pieces[: len(documents)])
        line = lines_before + int(line_in_piece) - (column == "0")
        raise broken_json(error, line, line > data.count(b"\n")) from None
    return documents
