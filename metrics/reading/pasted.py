"""Tokens and their numbers, in the form that every reader of probabilities returns."""

import re
from typing import NamedTuple

from .. import limits
from ..checks import InputError
from .sheet import Sheet


class Entry(NamedTuple):
    """A token's bytes and its number as written. The number is None if the source gave none."""

    piece: bytes
    number: str | None


class Pasted(NamedTuple):
    """The entries of each text in a paste, and what is known about their numbers.

    `are_logs` is None if only the numbers' signs can tell whether they are log-probabilities.
    """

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
    """Refuse too many tokens. Readers call this as they go, so they never hold far too many."""
    if count > limits.ALL_TOKENS:
        raise InputError(f"The input has more than the limit of {limits.ALL_TOKENS:,} tokens.")


def server_entry(token: object, codes: object, number: object) -> Entry:
    """Return the Entry for one token in a server's response.

    The byte values in `codes` are preferred to `token`, since a token may be part of a character.
    """
    numbers = [str(code).strip() for code in codes] if isinstance(codes, list) else []
    whole = numbers and all(re.fullmatch("[0-9]{1,3}", n) and int(n) < 256 for n in numbers)
    piece = bytes(map(int, numbers)) if whole else str(token).encode(errors="replace")
    return Entry(piece, None if number is None else str(number))
