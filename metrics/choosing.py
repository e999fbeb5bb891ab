"""Choosing the metric from the kind of data, for `explain`, its command and Home."""

import inspect
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from . import checks
from .checks import InputError
from .core.explanation import Explanation
from .core.metric import AnyMetric
from .core.progress import Progress
from .core.routes import Intake
from .core.source import Input
from .core.values import joined
from .questions import Option, Question
from .reading.decoding import decode, file_bytes
from .reading.recognition import File, RawInput, looks_like
from .reading.records import frame_rows
from .reading.writing import as_csv, as_json
from .registry import RECORDS

# A text that is only a name like this is a path, even if there is no such file.
_FILE_NAME = re.compile(r"\S+\.(csv|tsv|txt|jsonl?|xlsx|eval|run|qrels)")


class Fit(NamedTuple):
    """A metric that takes the data, and the kind of data that it takes it for."""

    metric: AnyMetric
    intake: Intake
    raw: RawInput

    @property
    def filled(self) -> Sequence[Input]:
        """The inputs of the metric's source that the data fills: its files, or else its texts."""
        inputs = self.metric.source.inputs
        return ([x for x in inputs if x.kind in ("file", "path")] or inputs)[: len(self.raw.files)]

    @property
    def _reading_keywords(self) -> set[str]:
        inputs = self.metric.source.inputs if self.raw.files else ()
        return {given.name for given in inputs if given not in self.filled}

    def unknown(self, keywords: Mapping[str, object]) -> set[str]:
        """Return the keywords that neither the metric's reader nor its function takes."""
        known = {setting.name for setting in self.metric.settings} | self._reading_keywords
        return keywords.keys() - known - inspect.signature(self.metric.score).parameters.keys()

    def score(self, progress: Progress | None = None, **keywords: Any) -> Explanation[object]:
        if self.raw.arguments:
            return self.metric.score_reporting(progress, *self.raw.arguments, **keywords)
        inputs = {name: keywords.pop(name) for name in self._reading_keywords & keywords.keys()}
        for given, file in zip(self.filled, self.raw.files, strict=True):
            value = decode(file.data, []).strip() if given.kind == "text" else file.data
            inputs[given.name] = [value] if given.repeated else value
        if "header" in self._reading_keywords and all(file.header for file in self.raw.files):
            inputs.setdefault("header", True)
        return self.metric.read_and_score(inputs, keywords, progress)


def kinds_taken() -> dict[str, AnyMetric]:
    """Return each kind of data that we take, with the first metric that takes it."""
    kinds: dict[str, AnyMetric] = {}
    for metric in RECORDS.values():
        for intake in metric.intakes:
            kinds.setdefault(intake.kind, metric)
    return kinds


class NoFitError(InputError):
    """Raised if no metric takes the data. `looks_like` says what the data seems to be."""

    def __init__(self, looks_like: str) -> None:
        super().__init__(looks_like)
        self.looks_like = looks_like

    def __str__(self) -> str:
        return (
            f"No metric here takes this data. {self.looks_like} We take {'; '.join(kinds_taken())}."
        )


def _fitting(raw: RawInput) -> list[Fit]:
    """Return the fits that names and formats settle or else those that values suggest."""
    for look in raw, replace(raw, may_guess=True):
        found = [
            Fit(metric, intake, raw)
            for metric in RECORDS.values()
            for intake in metric.intakes
            if (look.may_guess or not intake.is_last_resort) and intake.fits(look)
        ]
        if found:
            return [fit for fit in found if fit.intake.is_decisive] or found
    return []


def fits_of(raw: RawInput) -> list[Fit]:
    """Return the metrics that take this data, the usual one first, or raise NoFitError."""
    is_blank = not all(file.data.strip() for file in raw.files)
    if is_blank or not (raw.is_two_texts or all(map(len, raw.arguments))):
        raise InputError("The input is empty.")
    found = _fitting(raw)
    # Two lines may be a candidate and its reference, pasted together.
    if not found and raw.only_file and len(lines := _sentences(raw.only_file)) == 2:
        found = _fitting(RawInput([File(line.encode()) for line in lines]))
    if not found:
        raise NoFitError(looks_like(replace(raw, may_guess=True)))
    return found


def _sentences(file: File) -> list[str]:
    """Return a short file's lines if they are plain sentences, and not the rows of a table."""
    is_prose = len(file.data) < 50_000 and all(x.count(" ") and "\t" not in x for x in file.lines)
    return file.lines if is_prose else []


def _is_path(given: object) -> bool:
    if isinstance(given, str):
        return os.path.isfile(given) or bool(_FILE_NAME.fullmatch(given))  # noqa: PTH113
    return isinstance(given, os.PathLike)


def _as_file(given: Any) -> File:
    """Return an input as the file that a visitor would upload."""
    if _is_path(given):
        return File(file_bytes(Path(given)))
    if isinstance(given, str | bytes):
        return File(given.encode(errors="replace") if isinstance(given, str) else given)
    if hasattr(given, "columns"):
        return File(as_csv(frame_rows(given)).encode(errors="replace"), header=True)
    listed = given if isinstance(given, Mapping) else checks.listed(given, "The input")
    return File(as_json(listed).encode(errors="replace"))


def _raw_input(inputs: Sequence[Any]) -> RawInput:
    if len(inputs) not in (1, 2):
        raise InputError(
            "Give one or two inputs, such as a DataFrame, a path, two arrays or two texts."
        )
    are_files = all(_is_path(x) or isinstance(x, bytes | Mapping) for x in inputs)
    are_tables = all(len(getattr(x, "columns", ())) > 1 for x in inputs)
    files = [_as_file(x) for x in inputs] if len(inputs) == 1 or are_files or are_tables else []
    if files and not (are_tables and len(inputs) == 2 and not _fitting(RawInput(files))):
        return RawInput(files)
    # An iterator can be read only once, and the data is read first to recognise it.
    return RawInput(
        arguments=[x if hasattr(x, "__len__") else checks.listed(x, "An input") for x in inputs]
    )


def _one_kind(fits: Sequence[Fit], metric: str | None) -> Sequence[Fit]:
    if metric is not None:
        checks.option(metric, "For this data, metric", [fit.metric.name for fit in fits])
        return [fit for fit in fits if fit.metric.name == metric]
    usual = {fit.intake.kind: fit.metric.name for fit in reversed(fits)}
    if len(usual) > 1:
        kinds = dict.fromkeys(fit.intake.kind for fit in fits)
        options = [Option(kind, {"metric": usual[kind]}) for kind in kinds]
        raise Question("This data can be scored in several ways. Which is meant?", options)
    return fits


def explain_fitting(
    fits: Sequence[Fit], metric: str | None, progress: Progress | None = None, **keywords: Any
) -> Explanation[object]:
    """Score the data with the first metric that takes the keywords and raises no question."""
    chosen = _one_kind(fits, metric)
    if not (able := [fit for fit in chosen if not fit.unknown(keywords)]):
        name = min(chosen[0].unknown(keywords))
        raise InputError(f"This data goes to {chosen[0].metric.name}, which has no setting {name}.")
    questions = []
    for fit in able:
        try:
            e = fit.score(progress, **keywords)
        except Question as question:
            questions.append(question)
            continue
        order = ", in that order" if len(fit.raw.files or fit.raw.arguments) > 1 else ""
        says = f"We read the input as {fit.intake.kind}{order}."
        if others := [
            x.metric.name
            for x in fits
            if x is not fit and x not in able[: len(questions)] and metric is None
        ]:
            says += f" It also fits {joined(others)}: name one as the metric to see its score."
        return e.read_as([says])
    raise questions[0]


@checks.names_our_keywords("Give the actual labels and then the predictions, without keywords.")
def explain(*inputs: Any, metric: str | None = None, **settings: Any) -> Explanation[object]:
    """Score some data with the metric that fits its kind, which `e.metric` then names.

    The data is two arrays, two texts, a DataFrame, or one or two paths. Labels come before their
    predictions, and a candidate before its reference. `metric` chooses among the metrics that fit,
    and other keywords go to the one that is chosen.

    >>> explain([1, 0, 1, 1], [0.9, 0.6, 0.4, 0.8]).metric
    'thresholds'
    """
    return explain_fitting(fits_of(_raw_input(inputs)), metric, **settings)
