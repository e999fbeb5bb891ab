"""Inspect's logs: one JSON document, or an .eval archive with a member for each sample."""

import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any

from ... import checks, limits
from ...checks import InputError, quoted
from ...core.values import joined
from .asked import asked_in, ending
from .documents import parsed
from .rows import Credit, Log, Row, Written, brief, left_out, subject_in

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

KIND = "an Inspect log"
Document = dict[str, Any]

_LETTERS: dict[str, Credit] = {"C": 1, "P": 0.5, "I": 0, "N": None}
_WORDS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_DAMAGE = zipfile.BadZipFile, zlib.error, ZstdError, EOFError, ValueError, RuntimeError, OSError
_AVERAGES = "accuracy", "mean"
_HEADERS = "header.json", "_journal/start.json"
# A member can lie about its size, so it is read in small blocks. With these compression methods,
# one block cannot unpack to enough to fill the memory.
_METHODS, _PACKED_BYTES = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD}, 4096


def is_log(document: Document) -> bool:
    return isinstance(document.get("eval"), dict) and "task" in document["eval"]


def _credit(value: object, unknown: dict[str, None]) -> Credit:
    if isinstance(value, float | int):
        return value
    text = str(value)
    if text in _LETTERS:
        return _LETTERS[text]
    number = _WORDS.get(text.lower(), checks.parse_number(text))
    if number is None:
        unknown[quoted(text)] = None
    return float(number or 0)


def _verdicts(scores: Document, unknown: dict[str, None]) -> dict[str, Credit]:
    verdicts = {}
    for scorer, score in scores.items():
        value = score["value"]
        parts = value.items() if isinstance(value, dict) else [("", value)]
        for part, one in parts:
            # Inspect writes NaN, or null, for a sample that a scorer could not score.
            if one is not None and not checks.is_missing(one):
                found_nothing = one == "I" and score.get("answer") == ""
                credit = None if found_nothing else _credit(one, unknown)
                verdicts[f"{scorer}/{part}" if part else scorer] = credit
    return verdicts


def _written(sample: Document) -> Written | None:
    output, target = sample.get("output") or {}, sample.get("target")
    text = output.get("completion")
    if not text and output.get("choices"):
        text = output["choices"][0]["message"]["content"]
    if isinstance(text, list):
        text = "\n".join(part["text"] for part in text if part.get("type") == "text")
    if text is None or not target:
        return None
    if text.startswith("attachment://"):
        text = sample["attachments"][text.removeprefix("attachment://")]
    targets = target if isinstance(target, list) else [target]
    asked = {"question": ending(sample.get("input")), "choices": sample.get("choices")}
    return Written(text, [str(one).strip() for one in targets], asked_in(asked))


def _in_order(row: Row) -> tuple[int, str]:
    """Return a key that sorts rows by id, as an archive holds them in the order they finished."""
    return len(row.id), row.id


def _cluster_keys(part: object) -> Iterator[str]:
    """Yield the metadata keys that the log's metrics were told to cluster by."""
    if isinstance(part, dict) and isinstance(part.get("cluster"), str):
        yield part["cluster"]
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _cluster_keys(inner)


def _sample_rows(samples: Iterable[Document], cluster_key: str, notes: list[str]) -> list[Row]:
    unknown: dict[str, None] = {}
    rows = []
    for sample in samples:
        verdicts = _verdicts(sample.get("scores") or {}, unknown)
        subject = subject_in(sample.get("metadata"))
        id, target = str(sample["id"]), brief(sample.get("target"))
        group = (sample.get("metadata") or {}).get(cluster_key)
        row = Row(id, verdicts, _written(sample), subject=subject, target=target)
        rows.append(row if group is None else row._replace(cluster=str(group)))
    if unknown:
        notes.append(f"As in Inspect, the score {joined(list(unknown), 'or')} counts as 0.")
    if scored := [row for row in rows if row.verdicts]:
        notes += left_out([row.id for row in rows if not row.verdicts], "score")
    return sorted(scored or rows, key=_in_order)


def _reduced_rows(reductions: list[Document], rows: list[Row]) -> Iterator[Row]:
    """Yield a row with each item's logged score, combined over its epochs.

    The name of the reducer that combined them is used as the row's filter.
    """
    first_epochs = {row.id: row for row in reversed(rows)}
    for reduction in reductions:
        for score in reduction["samples"]:
            row = first_epochs[str(score["sample_id"])]
            verdicts = _verdicts({reduction["scorer"]: score}, {})
            yield row._replace(verdicts=verdicts, work=None, filter=reduction.get("reducer") or "")


def _variant(score: Document, is_reduced: bool) -> tuple[str, str]:
    """Return the metric and the filter under which we keep one of the log's scores."""
    scorer, name = score.get("scorer") or score["name"], score["name"]
    reducer = score.get("reducer") if is_reduced else ""
    return name if name == scorer else f"{scorer}/{name}", reducer or ""


def _named_headline(header: Document) -> Document:
    named = (header.get("results") or {}).get("headline") or header["eval"].get("headline_metric")
    return named or {}


def _headline(named: Document, scores: list[Document]) -> Document | None:
    """Return the score that the log names as its headline, or else its first."""
    wanted = {"scorer": "scorer", "score": "name", "reducer": "reducer"}
    fitting = (
        score
        for score in scores
        if all(named.get(key) in (None, score.get(field)) for key, field in wanted.items())
    )
    return next(fitting, None)


def _stated(score: Document, headline: str | None) -> float | None:
    """Return the logged value of the headline metric if this score has it, or else its average."""
    found = (score["metrics"][x] for x in (headline, *_AVERAGES) if x in score["metrics"])
    value = next((metric["value"] for metric in found), None)
    return None if value is None else float(value)


def read_log(header: Document, samples: Iterable[Document]) -> Log:
    notes: list[str] = []
    scores = (header.get("results") or {}).get("scores") or []
    metrics = [scores, header["eval"].get("scorers"), header["eval"].get("metrics")]
    if not (rows := _sample_rows(samples, next(_cluster_keys(metrics), ""), notes)):
        raise InputError(
            "This Inspect log is a summary: it has no samples. Bring the whole .eval or .json "
            "log, from a run without --no-log-samples."
        )
    if header.get("status") != "success":
        notes.append("The run did not finish, so these are only the samples that it completed.")
    reducers = (header["eval"].get("config") or {}).get("epochs_reducer") or ["mean"]
    is_reduced = reducers != ["mean"] and bool(header.get("reductions"))
    if is_reduced:
        notes.append(f"Epochs were combined by {joined(reducers, 'or')}, as logged.")
        rows = list(_reduced_rows(header["reductions"], rows))
    named = _named_headline(header)
    first, metric = _headline(named, scores), named.get("metric")
    if metric not in (None, *_AVERAGES):
        notes.append(f"The log’s headline metric is {quoted(metric)}.")
    stated = {_variant(x, is_reduced): _stated(x, metric if x is first else None) for x in scores}
    return Log(
        KIND,
        rows,
        notes,
        str(header["eval"]["task"]),
        stated={variant: value for variant, value in stated.items() if value is not None},
        headline=_variant(first, is_reduced) if first else None,
    )


def _member(archive: zipfile.ZipFile, name: str) -> Any:
    with archive.open(name) as stream:
        return parsed(b"".join(iter(partial(stream.read, _PACKED_BYTES), b"")))


def _check_unpacked_size(members: list[zipfile.ZipInfo], limit: int) -> None:
    sizes = [member.file_size for member in members]
    if sum(sizes) > limit:
        raise InputError(
            f"The archive unpacks to {sum(sizes) >> 20:,} MB, past the limit of {limit >> 20:,} MB."
            f" The command reads up to {limits.RUN_BYTES >> 20:,} MB from disk."
        )
    if max(sizes) > limits.JSON_BYTES:
        raise InputError(
            f"One part of the archive unpacks to {max(sizes) >> 20:,} MB, past the limit of "
            f"{limits.JSON_BYTES >> 20} MB."
        )
    if not {member.compress_type for member in members} <= _METHODS:
        raise InputError("The archive was repacked in a way that Inspect does not use.")


def is_archive(stream: IO[bytes]) -> bool:
    """Return whether a ZIP file is an Inspect log, judging only by the names of its members."""
    try:
        return not set(zipfile.ZipFile(stream).namelist()).isdisjoint(_HEADERS)
    except _DAMAGE:
        return False


def read_archive(stream: IO[bytes], limit: int) -> Log | None:
    """Read an .eval archive, or return None for a workbook, which is a ZIP file too.

    `limit` is the largest unpacked size allowed, in bytes.
    """
    try:
        archive = zipfile.ZipFile(stream)
        names = dict.fromkeys(archive.namelist())
        if "[Content_Types].xml" in names or "mimetype" in names:
            return None
        if not (headers := [name for name in _HEADERS if name in names]):
            raise InputError(
                "This is a ZIP file, but not an Inspect log or a workbook. Unpack it, and bring "
                "the one file that holds the items."
            )
        _check_unpacked_size(archive.infolist(), limit)
        header = _member(archive, headers[0])
        if "reductions.json" in names:
            header["reductions"] = _member(archive, "reductions.json")
        samples = [name for name in names if name.startswith("samples/") and name.endswith(".json")]
        return read_log(header, (_member(archive, name) for name in sorted(samples)))
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            "This archive is damaged or was cut off, so it cannot be unpacked. Copy the .eval log "
            "or workbook again, once it has been written in full."
        ) from None
