from ...checks import InputError, quoted
from ...reading.columns import plain, table_inputs
from ...reading.tables import read_table
from ...working.metric import Metric, Result
from ...working.settings import Several
from ...working.source import Read, Source
from ...working.values import joined, plural
from .score import BENCHMARKS, COLUMNS, leaderboard_average


def _read(file: bytes, header: bool | None = None) -> Read:
    """A row for each model: its name in the first column, then a column for each benchmark."""
    sheet = read_table(file, header)
    first, *others = (name for name in sheet.columns if name not in sheet.indexes)
    by_name = {plain(name): sheet.columns[name] for name in others}
    found = {column: by_name[plain(column)] for column in COLUMNS if plain(column) in by_name}
    if not found or plain(first) in map(plain, COLUMNS):
        wanted = joined(list(COLUMNS), most=9)
        raise InputError(f"The table needs a header: the model’s name first, then {wanted}.")
    models: dict[str, list[str | None]] = {}
    for row, model in enumerate(map(str.strip, sheet.columns[first])):
        if model in models:
            raise InputError(f"Row {sheet.numbers[row]:,}: {quoted(model)} is listed twice.")
        models[model] = [found[column][row] if column in found else None for column in COLUMNS]
    notes = [" ".join([f"Read {plural(len(models), 'model')} from {quoted(first)}.", *sheet.notes])]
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
    settings=[Several("benchmarks", "Average over", BENCHMARKS, default=",".join(BENCHMARKS))],
    results={r"average_\d+": Result(high=100, percent=False)},
    usual=[".*"],
)
