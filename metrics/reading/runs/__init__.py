"""Reading a benchmark run in any supported format.

The samples of lm-evaluation-harness are read line by line.
"""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from ... import limits
from ...checks import InputError, quoted
from ...core.routes import LONGEST_LINK
from ..decoding import utf8_stream
from ..sheet import Chosen, Sheet
from ..tables import frame_sheet, read_table
from ..writing import as_csv
from . import inspect_logs, lm_eval, opencompass
from .documents import beginning, parsed_or_none, records, written_lines
from .names import VERDICT
from .rows import MALFORMED, Log
from .table import Columns, run_columns, table_log

# A path, a file's bytes or text, or a table as its columns by name.
RunSource = Path | bytes | str | Mapping[str, Iterable[object]]


@contextmanager
def _opened(source: Path | bytes | str) -> Iterator[IO[bytes]]:
    if isinstance(source, str):
        is_text = "\n" in source or source.lstrip().startswith(("{", "[")) or not source
        source = source.encode(errors="replace") if is_text else Path(source)
    if isinstance(source, bytes):
        yield io.BytesIO(source)
        return
    try:
        if source.stat().st_size > limits.RUN_BYTES:
            raise InputError(f"The run is larger than the limit of {limits.RUN_BYTES >> 30} GB.")
        with source.open("rb", buffering=2**20) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read {quoted(source, 200)}: {error.strerror}.") from None


def _document_log(document: Any) -> Log | None:
    if isinstance(document, list) and document and lm_eval.is_sample(document[0]):
        return lm_eval.read_samples(document[0], document[1:])
    if not isinstance(document, dict):
        return None
    if inspect_logs.is_log(document):
        return inspect_logs.read_log(document, document.get("samples") or [])
    if lm_eval.is_summary(document):
        raise InputError(
            "This is lm-evaluation-harness’s summary: scores with no items. Bring the "
            "samples_….jsonl file beside it, which a run with --log_samples writes."
        )
    if opencompass.is_predictions(document):
        return opencompass.read_predictions(document)
    return opencompass.read_results(document) if opencompass.is_results(document) else None


def _json_log(stream: IO[bytes]) -> Log | None:
    first = beginning(stream)
    # The second record shows that the first is whole.
    if isinstance(first, list) and first[1:] and not lm_eval.is_sample(first[0]):
        return None
    lines = written_lines(stream)
    start = next((x for _, x in islice(lines, limits.ROWS) if not x.startswith((b"#", b"//"))), b"")
    if not start.lstrip().startswith((b"{", b"[")):
        return None
    document = parsed_or_none(start)
    if lm_eval.is_sample(document):
        lm_eval.check_length(stream)
        return lm_eval.read_samples(document, records(lines))
    if document is None:
        whole = start + stream.read(limits.JSON_BYTES)
        if len(whole) >= limits.JSON_BYTES:
            raise InputError(f"The JSON is larger than the limit of {limits.JSON_BYTES >> 20} MB.")
        document = parsed_or_none(whole)
    elif any(lines):
        return None
    return _document_log(document)


def _is_archive(stream: IO[bytes]) -> bool:
    start = stream.read(4)
    stream.seek(0)
    return start == b"PK\x03\x04"


def _harness_log(stream: IO[bytes], unpacked_limit: int) -> Log | None:
    """Read the file as an evaluation harness's log, or return None if it is a plain table."""
    try:
        if _is_archive(stream):
            return inspect_logs.read_archive(stream, unpacked_limit)
        return _json_log(utf8_stream(stream))
    except InputError:
        raise
    except MALFORMED as error:
        raise InputError(
            f"This looks like a harness’s log, but a part is missing or changed ({quoted(error)}). "
            "Bring the file as the harness wrote it."
        ) from None


def _unpacked_limit(source: Path | bytes | str) -> int:
    """Return how many bytes an archive may unpack to.

    An upload has a lower limit, because it is unpacked on a server that all students share.
    """
    return limits.JSON_BYTES if isinstance(source, bytes) else limits.RUN_BYTES


def _starts_as_log(stream: IO[bytes]) -> bool:
    """Return whether the file's start already shows it to be a log, which saves parsing it all."""
    if _is_archive(stream):
        return inspect_logs.is_archive(stream)
    document = beginning(stream)
    if isinstance(document, list):
        return bool(document) and lm_eval.is_sample(document[0])
    return isinstance(document, dict) and (
        inspect_logs.is_log(document)
        or opencompass.is_predictions(document)
        or ("details" in document and opencompass.is_results(document))
    )


def is_table(source: Path | bytes | str) -> bool:
    with _opened(source) as stream:
        if _starts_as_log(stream):
            return False
        stream.seek(0)
        return _harness_log(stream, _unpacked_limit(source)) is None


def _frame_sheet(frame: object) -> Sheet:
    if isinstance(frame, list) and frame and all(isinstance(row, Mapping) for row in frame):
        frame = {name: [row.get(name) for row in frame] for name in dict.fromkeys(chain(*frame))}
    elif getattr(frame, "ndim", None) == 1 or isinstance(frame, list):
        frame = {VERDICT.keyword: frame}
    if not hasattr(frame, "items"):
        raise InputError(
            f"A run is a path, a file’s bytes or a table’s columns, not {type(frame).__name__}."
        )
    return frame_sheet(frame)


def table_to_choose_in(source: RunSource, header: bool | None, chosen: Chosen) -> Sheet | None:
    """Return the table to which the user's choice of header or columns applies.

    Return None if the source is a log, or if nothing was chosen.
    """
    if header is None and not any(chosen.values()):
        return None
    if not isinstance(source, Path | bytes | str):
        return _frame_sheet(source)
    if not is_table(source):
        return None
    with _opened(source) as stream:
        return read_table(stream.read(limits.FILE_BYTES + 1), header)


def as_chosen(
    source: RunSource, header: bool | None = None, **chosen: str | None
) -> tuple[RunSource, list[str]]:
    """Return a table's columns as the user chose them, with notes on how they were read.

    A log, or a table for which nothing was chosen, is returned unchanged.
    """
    sheet = table_to_choose_in(source, header, chosen)
    return run_columns(sheet, **chosen) if sheet else (source, [])


def as_text(source: RunSource) -> str:
    """Return a run as the text of a file, for a link. Only the start of a long file is read."""
    if not isinstance(source, Path | bytes | str):
        sheet = _frame_sheet(source)
        return as_csv([sheet.columns, *zip(*sheet.columns.values(), strict=True)])
    with _opened(source) as stream:
        if _is_archive(stream):
            raise InputError("A link cannot hold an archive or a workbook. Upload it on the page.")
        return utf8_stream(stream).read(4 * LONGEST_LINK + 4).decode(errors="replace")


def _frame_log(frame: object) -> Log:
    if isinstance(frame, Columns):
        return table_log(frame, [])
    sheet = _frame_sheet(frame)
    columns, notes = run_columns(sheet)
    # Columns that have our own names need no note on how they were found.
    return table_log(columns, sheet.notes if columns.keys() <= sheet.columns.keys() else notes)


@contextmanager
def open_run(source: RunSource) -> Iterator[Log]:
    """Open a run and yield it as a Log.

    A string is taken as a path, unless it is empty, has several lines or starts like JSON.
    """
    if not isinstance(source, Path | bytes | str):
        yield _frame_log(source)
        return
    with _opened(source) as stream:
        if not (log := _harness_log(stream, _unpacked_limit(source))):
            stream.seek(0)
            log = table_log(*run_columns(read_table(stream.read(limits.FILE_BYTES + 1))))
        yield log
