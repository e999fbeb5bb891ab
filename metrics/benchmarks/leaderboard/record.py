"""The record of a leaderboard's average."""

import math

from ...core.metric import Metric, Result
from ...core.settings import Choice, Several, Switch, Typed
from ...core.source import Read, Source
from ...core.values import plural
from ...reading.columns import table_inputs
from ...reading.tables import read_table
from .inputs import BENCHMARKS, OCR_SCALES, models_in
from .score import leaderboard_average


def _read(file: bytes, header: bool | None = None) -> Read:
    sheet = read_table(file, header)
    models = models_in(sheet)
    return {"models": models}, [
        " ".join([f"We read {plural(len(models), 'model')}.", *sheet.notes])
    ]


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
            "Questions in each benchmark, for confidence intervals",
            hint="Such as 1000. If one differs: 1000, MMMU=900",
        ),
        Switch("shares", "A score of 1 or less is a proportion: 0.74 means 74%"),
        Choice("ocrbench_scale", "An OCRBench score of 100 or less is", OCR_SCALES),
    ],
    results={
        r"average_\d+": Result(high=100, percent=False),
        r"(stderr|low|high)_\d+|lead": Result(high=100, better=None, percent=False),
        "lead_low|lead_high": Result(-math.inf, math.inf, better=None, percent=False),
    },
    usual=[r"average_\d+"],
)
