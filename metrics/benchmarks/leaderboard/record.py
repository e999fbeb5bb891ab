"""The record of a leaderboard's average."""

import math

from ...core.explanation import Arguments, Explanation
from ...core.metric import Metric, Result
from ...core.routes import Intake, Link, parted
from ...core.settings import Choice, Several, Switch, Typed
from ...core.source import Read, Source
from ...core.values import plural
from ...reading.columns import table_inputs
from ...reading.recognition import RawInput
from ...reading.tables import read_table
from .inputs import BENCHMARKS, OCR_SCALES, models_in, names_benchmarks
from .score import leaderboard_average


def _read(file: bytes, header: bool | None = None) -> Read:
    sheet = read_table(file, header)
    models = models_in(sheet)
    return {"models": models}, [
        " ".join([f"We read {plural(len(models), 'model')}.", *sheet.notes])
    ]


def _link_keys(e: Explanation[object]) -> Arguments:
    rows = (parted([name, *scores], "\t") for name, scores in e.inputs["models"].items())
    return {"tool": "average", "models": parted(rows)}


def _holds_scores(raw: RawInput) -> bool:
    sheet = raw.only_file and raw.only_file.sheet
    return bool(sheet and names_benchmarks(sheet))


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
    link=Link("leaderboards", _link_keys),
    intakes=[Intake("the scores of an OpenCompass leaderboard", _holds_scores)],
)
