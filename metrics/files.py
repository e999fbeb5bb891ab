"""What the commands that take a file do with it: read it, score it, and say how it was read."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import (
    aspects,
    classes,
    corpus,
    limits,
    model_perplexity,
    ngram_perplexity,
    perplexity,
    thresholds,
)
from .checks import InputError, quoted
from .reading.decoding import check_size, decode
from .reading.logprobs import read_probabilities
from .reading.matrices import read_matrix
from .reading.predictions import read_labels, read_scores
from .reading.reviews import read_reviews
from .reading.segments import read_aligned, read_segments
from .reading.tables import read_table
from .working.explanation import Explanation


def read_bytes(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(file, 200)}: {error.strerror}.") from None
    check_size(len(data))
    return data


def _is_matrix(data: bytes) -> bool:
    """Bracketed counts and scikit-learn's report say what they are; a grid needs to parse."""
    if re.match(rb"\s*(array\(|tensor\(|precision +recall|[\[(]\s*(np\.|\d))", data):
        return True
    try:
        return data.count(b"\n") <= limits.CLASSES + 40 and len(read_matrix(data).labels) > 1
    except InputError:
        return False


def classes_of_file(
    file: str,
    zero_division: str | None = None,
    matrix: bool | None = None,
    transpose: bool = False,
    header: bool | None = None,
    merge: bool = True,
    **columns: str,
) -> Explanation[Any]:
    data = read_bytes(file)
    if matrix or (matrix is None and not columns and _is_matrix(data)):
        read = read_matrix(data).transposed() if transpose else read_matrix(data)
        e = classes(matrix=read.rows, labels=read.labels, zero_division=zero_division)
        return e.read_as([f"Read as a confusion matrix. {read.how}"])
    actual, predicted, notes, _ = read_labels(read_table(data, header), merge, **columns)
    return classes(actual, predicted, zero_division=zero_division).read_as(notes)


def thresholds_of_file(
    file: str,
    at: str | None = None,
    positive: str | None = None,
    header: bool | None = None,
    merge: bool = True,
    **columns: str,
) -> Explanation[Any]:
    actual, scores, notes, usual = read_scores(
        read_table(read_bytes(file), header), merge, **columns
    )
    return thresholds(actual, scores, at=usual if at is None else at, positive=positive).read_as(
        notes
    )


def aspects_of_file(
    file: str, header: bool | None = None, group: bool = True, **options: Any
) -> Explanation[Any]:
    columns = {name: options.pop(name, None) for name in ("text", "actual", "predicted")}
    reviews, notes = read_reviews(read_table(read_bytes(file), header), group, **columns)
    return aspects(**reviews, **options).read_as(notes)


def corpus_of_file(
    file: str,
    reference_files: Sequence[str] = (),
    header: bool | None = None,
    candidate: str | None = None,
    reference: str | None = None,
    **settings: Any,
) -> Explanation[Any]:
    if reference_files:
        read = read_aligned(read_bytes(file), [read_bytes(name) for name in reference_files])
    else:
        read = read_segments(
            read_table(read_bytes(file), header), candidate=candidate, reference=reference
        )
    with progress_line("Scoring") as progress:
        return corpus(read.candidates, read.references, progress=progress, **settings).read_as(
            read.notes
        )


def perplexity_of_file(file: str, train: str | None = None, **options: Any) -> Explanation[Any]:
    source = "--model" if "model" in options else "--train" if train else "numbers"
    belongs = {
        "--model": {"model", "start_token"},
        "--train": {"order", "k", "preset"},
        "numbers": {"base"},
    }
    if stray := (options.keys() - belongs[source]) or (train and source != "--train" and {"train"}):
        raise InputError(f"--{min(stray).replace('_', '-')} does not go with {source}.")
    if source == "numbers":
        numbers, how = read_probabilities(read_bytes(file))
        return perplexity(**numbers, **options).read_as([how])
    notes: list[str] = []
    text = decode(read_bytes(file), notes).removesuffix("\n")
    if train:
        return ngram_perplexity(decode(read_bytes(train), notes), text, **options).read_as(notes)
    return model_perplexity(text, **options).read_as(notes)


@contextmanager
def progress_line(task: str) -> Iterator[Callable[[float], None]]:
    """A percentage on stderr, if that is a terminal."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: write(f"{task}: {share:.0%}")
    finally:
        write("")
