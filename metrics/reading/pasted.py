"""Tokens and their numbers, as any source of probabilities hands them over."""

import re
from typing import NamedTuple

from .. import limits
from ..checks import InputError
from .sheet import Sheet


class Entry(NamedTuple):
    """A token and its number as written; None where the server reported none."""

    piece: bytes
    number: str | None


class Pasted(NamedTuple):
    """`are_logs` is None where only the signs of the numbers can tell."""

    texts: list[list[Entry]]
    source: str
    are_logs: bool | None = None
    # The base of the logarithms, if the source fixes it: a server's are natural.
    base: str | None = None
    # The first rows, if it was a table.
    head: Sheet | None = None
    # A sentence on how it was read, where the usual one does not fit.
    says: str = ""


def check_tokens(count: int) -> None:
    """A reader calls this as it goes, so that it never holds many more."""
    if count > limits.ALL_TOKENS:
        raise InputError(f"The input has more than the limit of {limits.ALL_TOKENS:,} tokens.")


def server_entry(token: object, codes: object, number: object) -> Entry:
    """The `codes` of a token's bytes come first, since it may be part of a character."""
    numbers = [str(code).strip() for code in codes] if isinstance(codes, list) else []
    whole = numbers and all(re.fullmatch("[0-9]{1,3}", n) and int(n) < 256 for n in numbers)
    piece = bytes(map(int, numbers)) if whole else str(token).encode(errors="replace")
    return Entry(piece, None if number is None else str(number))
