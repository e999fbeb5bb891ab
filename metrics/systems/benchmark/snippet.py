from collections.abc import Iterator

from ...reading.runs import lm_eval
from ...working.files import Files
from ...working.recipe import Snippet
from .story import Benchmark

_SETTINGS = "metric", "filter", "preset"


def _is_plain_log(e: Benchmark, data: bytes) -> bool:
    """Whether the score is the mean of one field over the lines of a UTF-8 file."""
    scored, column = e.detail, e.detail.column
    if scored.run.log.kind != lm_eval.KIND or scored.run.picked or not data.startswith(b"{"):
        return False
    is_named = not column.filter or b'"filter"' in data
    is_as_logged = not (column.has_epochs or scored.flipped)
    return is_named and is_as_logged and b"\0" not in data


def _from_the_log(e: Benchmark, name: str) -> Snippet:
    column = e.detail.column
    chosen = f"{column.metric!r} in row"
    if column.filter:
        chosen += f' and row["filter"] == {column.filter!r}'
    code = f"""\
import json
from math import sqrt
from statistics import mean, stdev

with open({name!r}, encoding="utf-8") as file:
    rows = [json.loads(line) for line in file if line.strip()]
marks = [row[{column.metric!r}] for row in rows if {chosen}]
print("score", mean(marks))
print("stderr", stdev(marks) / sqrt(len(marks)))
"""
    return Snippet("Python’s standard library", code, ["score", "stderr"], _SETTINGS)


def snippets(e: Benchmark, files: Files | None) -> Iterator[Snippet]:
    average = e.detail.average
    if files and _is_plain_log(e, files.each[0].read()):
        yield _from_the_log(e, files.names[0])
    if average.is_binomial:
        code = f"""\
from scipy.stats import binomtest

interval = binomtest({average.earned.value}, {average.n.value}).proportion_ci(method="wilson")
print("low", interval.low)
print("high", interval.high)
"""
        yield Snippet("SciPy", code, ["low", "high"], _SETTINGS)
