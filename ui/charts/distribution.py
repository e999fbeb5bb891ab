"""How the scores of a corpus's segments are spread."""

import math
from collections import Counter
from collections.abc import Sequence

import altair as alt

from metrics.working.terms import Step

from .. import show
from .base import COLOURS, FAINT, INK, Layers, Rows, across, draw, layer, spec

BINS = 20


@spec
def _distribution(top: int) -> Layers:
    x = across("score", "A segment’s score", alt.Scale(domain=[0, top]))
    y = alt.Y("segments:Q", title="Segments", axis=alt.Axis(tickMinStep=1, tickCount=4))
    lines = layer("lines").encode(x)
    side = alt.ExprRef(f"datum.score > {0.7 * top} ? 'right' : 'left'")
    shift = alt.ExprRef(f"datum.score > {0.7 * top} ? -5 : 5")
    height = alt.ExprRef("8 + 16 * datum.place")
    return alt.layer(
        layer("bars")
        .mark_rect(color=FAINT, opacity=0.55)
        .encode(x, alt.X2("to:Q"), y, alt.Y2(datum=0), tooltip=["segments:Q"]),
        lines.mark_rule(color=COLOURS["own"], strokeWidth=2).encode(
            strokeDash=alt.StrokeDash("label:N", legend=None)
        ),
        lines.mark_text(color=INK, y=height, align=side, dx=shift).encode(text="label:N"),
    ).properties(height=230)


def distribution_chart(scores: Sequence[float | None], lines: Sequence[Step]) -> None:
    defined = [score for score in scores if score is not None]
    if not defined:
        show.aside("There is nothing to draw: this score is undefined for every segment.")
        return
    # An error rate can pass 1. Powers of two keep the number of specs small.
    top = 2 ** math.ceil(math.log2(max(1, *defined, *(s.float_or_none or 0 for s in lines))))
    width = top / BINS
    bins = Counter(min(int(score * BINS / top), BINS - 1) for score in defined)
    bars = [{"score": i * width, "to": (i + 0.92) * width, "segments": n} for i, n in bins.items()]
    marks = [
        {"score": float(s), "label": s.title, "place": i} for i, s in enumerate(lines) if s.defined
    ]
    rows: dict[str, Rows] = {"bars": bars, "lines": marks}
    draw(_distribution(top), "The distribution of the segments’ scores", rows)
