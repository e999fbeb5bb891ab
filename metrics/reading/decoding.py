"""Decoding bytes into text."""

import io
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import IO

from .. import limits
from ..checks import InputError, quoted

Content = str | bytes

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Only the encodings that Windows and Excel save in. If every encoding is allowed, a short file is
# often detected as a rare one.
_WINDOWS = [*(f"cp{page}" for page in range(1250, 1257)), "gb18030", "big5", "cp932", "cp949"]
_START = 2**14
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*+[A-Za-z]")


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"The input is larger than the limit of {limits.FILE_BYTES >> 20} MB.")


def file_bytes(path: Path | None) -> bytes:
    """Return the bytes of a file or, for None, of standard input. A large one is not read whole."""
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(path or '-', 200)}: {error.strerror}.") from None
    check_size(len(data))
    return data


def _encoding_of(data: bytes, most: int) -> str:
    """Return the encoding detected from the first `most` bytes, and refuse a binary file."""
    import chardet

    # Escape codes make a short file look binary.
    if b"\x1b[" in data:
        data = re.sub(_TERMINAL_CODE.pattern.encode(), b"", data)
    found = chardet.detect(
        data, max_bytes=most, include_encodings=_UNICODE + _WINDOWS, no_match_encoding=None
    )
    if not (encoding := found["encoding"]):
        raise InputError(
            f"This file is not text ({found['mime_type']}). Save it as CSV, xlsx or UTF-8 text."
        )
    return encoding


def utf8_stream(stream: IO[bytes]) -> IO[bytes]:
    """Return the stream as UTF-8.

    A file may be too large for memory, so it is read whole only if it is in another encoding.
    """
    encoding = _encoding_of(stream.read(2 * _START), _START)
    stream.seek(0)
    if encoding in ("ascii", "utf-8"):
        return stream
    return io.BytesIO(decode(stream.read(limits.FILE_BYTES + 1), []).encode())


def _text_of(data: bytes, notes: list[str]) -> str:
    encoding = _encoding_of(data, len(data) + 1)
    if encoding.lower() not in _UNICODE:
        notes.append(f"It is not UTF-8, and was read as {encoding}.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line:,} is not valid {encoding}. Save it as UTF-8.") from None


def decode(source: Content, notes: list[str]) -> str:
    """Return text with \\n line ends and no terminal colour codes.

    An encoding other than Unicode is named in `notes`.
    """
    check_size(len(source))
    # Old Windows programs end a file with Ctrl-Z.
    text = source if isinstance(source, str) else _text_of(source.removesuffix(b"\x1a"), notes)
    if "\0" in text:
        raise InputError("The input holds NUL bytes, so it is not text. Save it as UTF-8.")
    return _TERMINAL_CODE.sub("", text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
