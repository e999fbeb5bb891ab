"""The chart of a test set's segment scores: a bar for each segment, or a histogram of many."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..core.evidence import Chart, Table
from ..core.terms import Step
from ..core.values import decimal
from ..formulas.bars import Bar, axis_top, bar_chart, mark_rows

MOST_BARS = 10
BINS = 20
_LONGEST_LABEL = 80


def _histogram(name: str, scores: Sequence[float], marks: Mapping[str, float]) -> Chart:
    top = axis_top([*scores, *marks.values()])
    counts = Counter(min(int(score * BINS / top), BINS - 1) for score in scores)
    bins = [
        {"low": n * top / BINS, "high": (n + 1) * top / BINS, "count": counts[n]}
        for n in range(BINS)
    ]
    rows = [(f"{n * top / BINS:g}", f"{count:,}") for n, count in sorted(counts.items())]
    return Chart(
        "score_bars.histogram",
        {"bins": bins, "marks": mark_rows(marks, top)},
        f"A histogram of each segment’s own {name}",
        Table((f"{name} from", "segments"), rows),
        (f"{name} of each segment", "Number of segments"),
    )


def distribution(
    name: str, scores: Sequence[float | None], results: Sequence[Step], candidates: Sequence[str]
) -> Chart:
    """Return the chart of each segment's score under the metric `name`, with `results` marked."""
    marks = {result.title: float(result) for result in results if result.defined}
    if len(scores) > MOST_BARS:
        return _histogram(name, [score for score in scores if score is not None], marks)
    bars = [
        Bar(
            f"{number}. {' '.join(text[:_LONGEST_LABEL].split()) or '(empty)'}",
            score,
            "undefined" if score is None else decimal(score),
        )
        for number, (text, score) in enumerate(zip(candidates, scores, strict=True), 1)
    ]
    chart = bar_chart(bars, f"{name} of each segment", f"Each segment’s own {name}", marks, step=28)
    return replace(chart, options=(*chart.options, "Segment")) if marks else chart
