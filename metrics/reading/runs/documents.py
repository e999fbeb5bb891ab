"""The JSON of a log, read from a stream: one document, or one on each line."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from jiter import from_json

from ... import limits
from ...checks import InputError
from ..json_text import broken_json
from ..sizes import check_json, check_rows, collector_paused

_START = 2**16
Lines = Iterator[tuple[int, bytes]]


def parsed(data: bytes) -> Any:
    if len(data) <= limits.ROWS:
        return from_json(data)
    check_rows(check_json(data))
    with collector_paused():
        return from_json(data)


def parsed_or_none(data: bytes) -> Any:
    try:
        return parsed(data)
    except InputError:
        raise
    except ValueError:
        return None


def beginning(stream: IO[bytes]) -> Any:
    """Parse the start of a long JSON document, and rewind the stream.

    Return None for a short document, for JSON Lines, or for anything that is not JSON.
    """
    start = stream.read(_START)
    stream.seek(0)
    if len(start) < _START or parsed_or_none(start.lstrip().partition(b"\n")[0]) is not None:
        return None
    try:
        return from_json(start, partial_mode=True)
    except ValueError:
        return None


def written_lines(stream: IO[bytes]) -> Lines:
    """Yield the number and content of each line that is not blank."""
    blank = 0
    for number, line in enumerate(iter(partial(stream.readline, limits.JSON_BYTES), b""), 1):
        if not line.isspace():
            yield number, line
        else:
            check_rows(blank := blank + 1)


def records(lines: Lines) -> Iterator[object]:
    for number, line in lines:
        if len(line) > limits.ROWS:
            check_json(line)
        try:
            yield from_json(line, cache_mode="keys")
        except ValueError as error:
            raise broken_json(error, number, is_last=not any(lines)) from None
