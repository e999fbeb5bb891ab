import math

from ...checks import InputError
from ...reading.columns import plain, table_inputs
from ...reading.tables import read_table
from ...working.metric import Metric, Result
from ...working.settings import Several, Typed
from ...working.source import Read, Source
from ...working.values import joined, plural
from .score import BENCHMARKS, COLUMNS, leaderboard_average


def _read(file: bytes, header: bool | None = None) -> Read:
    """A row for each model. Its name is in the column "model", or else the first without scores."""
    sheet = read_table(file, header)
    by_name = {
        plain(name): cells for name, cells in sheet.columns.items() if name not in sheet.indexes
    }
    found = {column: by_name.pop(plain(column)) for column in COLUMNS if plain(column) in by_name}
    if not found or not by_name:
        wanted = joined(["model", *COLUMNS], most=10)
        raise InputError(f"The table needs one header row, with columns named {wanted}.")
    names = by_name.get("model") or next(iter(by_name.values()))
    models: dict[str, list[str | None]] = {}
    for row, model in enumerate(map(str.strip, names)):
        if not model or model in models:
            raise InputError(f"Row {sheet.numbers[row]:,} needs a model’s name of its own.")
        models[model] = [found[column][row] if column in found else None for column in COLUMNS]
    notes = [" ".join([f"Read {plural(len(models), 'model')}.", *sheet.notes])]
    if missing := [column for column in COLUMNS if column not in found]:
        notes.append(f"There is no column for {joined(missing, 'or', most=9)}.")
    return {"models": models}, notes


LEADERBOARD_AVERAGE = Metric(
    score=leaderboard_average,
    title="a leaderboard’s average",
    summary="the OpenCompass multimodal average of each model in a table",
    source=Source(
        table_inputs([]),
        example={"models": {"Owl": [82, 80, 64, 66, 70, 700, 80, 52, 58]}},
        perfect={"models": {"Owl": [100, 100, 100, 100, 100, 1000, 100, 100, 100]}},
        read=_read,
    ),
    settings=[
        Several("benchmarks", "Average over", BENCHMARKS, default=",".join(BENCHMARKS)),
        Typed(
            "sizes",
            "Questions in each benchmark, to see which ranks are too close to call",
            hint="1000 for all, or 1000, MMMU=900",
        ),
    ],
    results={
        r"average_\d+": Result(high=100, percent=False),
        r"(stderr|low|high)_\d+|lead": Result(high=100, better=None, percent=False),
        "lead_low|lead_high": Result(-math.inf, math.inf, better=None, percent=False),
    },
    usual=[r"average_\d+"],
)
