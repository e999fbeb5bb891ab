"""A chart of named scores from 0 to 1, as labelled bars."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.evidence import Chart, Table
from ..core.values import Undefined, Value, decimal


class ScoreBar(NamedTuple):
    """One bar. `role` selects its colour, and is tn (grey), own, matched or side-a."""

    label: str
    score: Value
    role: str = "tn"


def score_bars(bars: Sequence[ScoreBar], axis_title: str, title: str, caption: str = "") -> Chart:
    """Return the chart of these bars. The titles are part of its spec, so they must be fixed."""
    rows = [
        {
            "label": label,
            "score": None if isinstance(score, Undefined) else float(score),
            "text": decimal(score),
            "role": role,
        }
        for label, score, role in bars
    ]
    table = Table(("", axis_title), [(bar.label, decimal(bar.score)) for bar in bars], caption)
    return Chart("classification.score_bars", {"bars": rows}, title, table, (axis_title, title))
