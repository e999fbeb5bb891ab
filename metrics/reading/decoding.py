"""Bytes to text, and text to JSON."""

import codecs
import json
import re
from itertools import accumulate
from typing import Any

from .. import limits
from ..checks import InputError

Source = str | bytes

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "gzip-compressed",
    b"PK\x03\x04": "a zip archive or workbook",
}
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"The input is larger than the limit of {limits.FILE_BYTES >> 20} MB.")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > min(len(data), 400) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode(source: Source, notes: list[str]) -> str:
    """Text with \\n line ends. A guess at the encoding is added to `notes`."""
    check_size(len(source))
    if isinstance(source, bytes):
        for start, kind in _NOT_TEXT.items():
            if source.startswith(start):
                raise InputError(f"This file is {kind}, not text. Save it as CSV or plain text.")
        encoding = _encoding(source)
        try:
            source = source.decode(encoding)
        except UnicodeDecodeError as error:
            source = _windows_text(error, notes)
    if "\0" in source:
        raise InputError("The input holds NUL bytes, so it is not text. Save it as UTF-8.")
    return source.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Without the ``` lines around a block copied from a chat or a README."""
    block = text.strip()
    if block.startswith("```") and block.endswith("\n```"):
        return block[block.index("\n") : -3]
    return text


def _windows_text(error: UnicodeDecodeError, notes: list[str]) -> str:
    data = error.object
    line = data.count(b"\n", 0, error.start) + 1
    damaged = InputError(f"Line {line:,} is not valid {error.encoding.upper()}. Save it as UTF-8.")
    if error.encoding != "utf-8" or not data[: error.start].isascii():
        raise damaged
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        raise damaged from None
    notes.append("It is not UTF-8, so it was read as Windows-1252.")
    return text


def _check_depth(text: str) -> None:
    brackets = re.sub(r"[^][{}]+", "", _JSON_STRING.sub("", text))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if any(depth > limits.JSON_DEPTH for depth in depths):
        raise InputError(f"The JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels.")


def json_documents(text: str) -> list[Any]:
    """One JSON value, or one for each line. Numbers stay the strings that were written."""
    _check_depth(text)
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    space, documents, at = re.compile(r"[\s\ufeff]*"), [], 0
    try:
        while (gap := space.match(text, at)) and gap.end() < len(text):
            document, at = decoder.raw_decode(text, gap.end())
            documents.append(document)
            if len(documents) > limits.ROWS:
                raise InputError(f"The table has more than the limit of {limits.ROWS:,} rows.")
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(documents, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno:,} is not valid JSON: {error.msg}.") from None
    except UnicodeEncodeError:
        raise InputError(
            "The JSON holds half of a \\u escape pair, which is no character."
        ) from None
    return documents
