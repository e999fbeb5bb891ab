"""Reading and checking a leaderboard's input: the models' scores and the benchmarks' sizes."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.values import Undefined, as_typed, joined
from ...questions import Option, Question
from ...reading.columns import plain
from ...reading.records import Null
from ...reading.sheet import Sheet
from ...reading.tables import frame_sheet

_AFTER_MMBENCH = "MMStar", "MMMU", "MathVista", "OCRBench", "AI2D", "HallusionBench", "MM-Vet"
BENCHMARKS = ("MMBench", *_AFTER_MMBENCH)
COLUMNS = ("MMBench EN", "MMBench CN", *_AFTER_MMBENCH)
OCR_SCALES = {"1000": "out of 1,000, as OCRBench reports it", "100": "out of 100"}
Scores = Sequence[Numeric | None]

_BY_NAME = {plain(column): column for column in COLUMNS}
_NO_SCORE = {"", "-", "–", "—", "n/a", "na", "nan"}


def _with_a_row_for_each_model(sheet: Sheet) -> dict[str, list[str]]:
    columns = {name: cells for name, cells in sheet.columns.items() if name not in sheet.indexes}
    for corner, names in sheet.columns.items():
        if not _BY_NAME.keys().isdisjoint(map(plain, names)):
            models = [name for name in columns if name != corner]
            turned = {x: [columns[model][row] for model in models] for row, x in enumerate(names)}
            return {"model": models, **turned}
    # pandas writes the models' names under an empty heading, if they are its index.
    has_names = any(plain(name) not in _BY_NAME for name in columns)
    return columns if has_names else sheet.columns


def names_benchmarks(sheet: Sheet) -> bool:
    """Return whether a short table has a column or a row for any of the benchmarks."""
    is_short = len(sheet.numbers) <= limits.MODELS
    first = next(iter(sheet.columns.values())) if is_short else []
    return not _BY_NAME.keys().isdisjoint(map(plain, [*sheet.columns, *first]))


def models_in(sheet: Sheet) -> dict[str, Scores]:
    """Return each model's scores from a table.

    The models' names are in the column "model", or else in the first column that is no benchmark.
    """
    by_name = {plain(name): cells for name, cells in _with_a_row_for_each_model(sheet).items()}
    found = {column: by_name.pop(name) for name, column in _BY_NAME.items() if name in by_name}
    if not found or not by_name:
        wanted = joined(["model", *COLUMNS], most=10)
        raise InputError(f"The table needs one header row, with columns named {wanted}.")
    names = by_name.get("model") or next(iter(by_name.values()))
    checks.at_most(len(names), limits.MODELS, "The leaderboard", "models")
    models: dict[str, Scores] = {}
    for row, model in enumerate(map(str.strip, names)):
        if not model or model in models:
            raise InputError(f"Model {row + 1:,} of the table needs a name of its own.")
        models[model] = [found[column][row] if column in found else None for column in COLUMNS]
    return models


def _listed(model: str, scores: Any) -> list[Any]:
    if hasattr(scores, "items") and not _BY_NAME.keys().isdisjoint(
        named := {plain(str(name)): score for name, score in scores.items()}
    ):
        return [named.get(name) for name in _BY_NAME]
    listed = checks.listed(scores, f"The scores of {quoted(model)}")
    checks.same_length(len(listed), f"scores for {quoted(model)}", len(COLUMNS), "columns")
    return listed


def brief_name(model: str) -> str:
    """Return a model's name for a narrow place, without the first word of our samples' names."""
    return model.removeprefix("Fictional ")


def model_name(name: object, number: int) -> str:
    """Return a model's name or, if that is blank, a name made from its place in the table."""
    return str(name) if str(name).strip() else f"Model {number}"


def checked_models(models: Any) -> dict[str, list[Any]]:
    """Take a dict of models, or a DataFrame or dict of columns, and return each model's scores."""
    if not hasattr(models, "items"):
        raise InputError(f"The models must be a dict or a DataFrame, not {type(models).__name__}.")
    if not isinstance(models, Mapping) or any(plain(str(key)) in _BY_NAME for key in models):
        models = models_in(frame_sheet(models))
    checks.at_most(len(models), limits.MODELS, "The leaderboard", "models")
    names = [model_name(model, number) for number, model in enumerate(models, 1)]
    if len(set(names)) < len(names):
        raise InputError("Two models have the same name.")
    return {name: _listed(name, x) for name, x in zip(names, models.values(), strict=True)}


def _score(
    written: object, column: str, name: str, shares: bool | None, ocrbench_scale: str | None
) -> Fraction | None:
    if written is None or isinstance(written, Null) or str(written).strip().lower() in _NO_SCORE:
        return None
    most = 1000 if column == "OCRBench" else 100
    if isinstance(written, str) and ("%" in written or "/" in written):
        return most * checks.number(written, name, 0, 1)
    score = checks.number(written, name, 0, most)
    if 0 < score < 1 and shares is None:
        raise Question(
            f"{name} is {as_typed(score)}, but the benchmark’s scale is 0 to {most:,}. Are scores "
            "of 1 or less proportions?",
            [
                Option(f"Yes, {as_typed(score)} means {as_typed(100 * score)}%", {"shares": True}),
                Option(f"No, it is {as_typed(score)} out of {most:,}", {"shares": False}),
            ],
        )
    if score <= 1:
        return score * most if shares else score
    if most == 100 or score > 100 or ocrbench_scale == "1000":
        return score
    if ocrbench_scale is None:
        raise Question(
            f"{name} is {as_typed(score)}. OCRBench is scored out of 1,000, but some tables give "
            "it out of 100. On which scale are its scores of 100 or less?",
            [Option(f"Out of {int(x):,}", {"ocrbench_scale": int(x)}) for x in ("100", "1000")],
        )
    return score * 10


def on_own_scales(
    model: str,
    scores: Scores,
    averaged: Sequence[str],
    shares: bool | None,
    ocrbench_scale: str | None,
) -> dict[str, Fraction | Undefined]:
    """Return each score out of 100, or for OCRBench out of 1,000.

    A score whose scale is unclear raises a Question if its benchmark is in `averaged`, and is
    undefined otherwise.
    """
    read: dict[str, Fraction | Undefined] = {}
    for column, written in zip(COLUMNS, scores, strict=True):
        try:
            score = _score(written, column, f"{column} of {quoted(model)}", shares, ocrbench_scale)
            read[column] = Undefined(f"it has no {column} score") if score is None else score
        except Question:
            if column.partition(" ")[0] in averaged:
                raise
            read[column] = Undefined(f"the scale of its {column} score is unclear")
    return read


Sizes = Mapping[str, Numeric] | str
_SIZES_EXAMPLE = "MMMU=900, MMStar=1500"
# Matches what separates two sizes, but not a thousands comma such as the one in 1,500.
_BETWEEN_SIZES = re.compile(r"[;\n]|,(?!\d{3}(?!\d))")


def _parse_sizes(text: str) -> list[tuple[str, Numeric]]:
    """Parse a typed list of sizes into (name, size) pairs. A bare number gets an empty name."""
    pairs: list[tuple[str, Numeric]] = []
    for part in filter(
        str.strip, _BETWEEN_SIZES.split(checks.text(text, "The list of sizes", 1_000))
    ):
        name, _, size = part.rpartition("=")
        if "=" in name or not (name or size.strip()[:1].isdecimal()):
            raise InputError(f"Write sizes as in “{_SIZES_EXAMPLE}”, not {quoted(part.strip())}.")
        pairs.append((name, size))
    return pairs


def checked_sizes(sizes: Sizes | None, benchmarks: Sequence[str]) -> dict[str, int]:
    """Return the size of each benchmark that has one, in the order of `benchmarks`.

    A number without a name is the size of every benchmark that is not named.
    """
    if sizes is None:
        return {}
    spellings = {name.casefold(): name for name in benchmarks}
    found: dict[str, int] = {}
    for typed, size in sizes.items() if isinstance(sizes, Mapping) else _parse_sizes(sizes):
        name = str(typed).strip()
        if name:
            name = spellings.get(name.casefold(), name)
            checks.option(name, "A benchmark with a size", benchmarks)
        label = f"The size of {name or 'a benchmark'}"
        if name in found:
            raise InputError(f"{label} is given twice.")
        # A single item has no sample variance, and so no standard error.
        found[name] = checks.whole(size, label, low=2)
    return {name: n for name in benchmarks if (n := found.get(name, found.get("")))}
