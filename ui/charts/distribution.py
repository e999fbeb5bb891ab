"""How the scores of a corpus's segments are spread."""

from collections import Counter
from collections.abc import Sequence

import altair as alt

from metrics.working.terms import Step

from .. import show
from .base import COLOURS, FAINT, INK, UNIT, Layers, draw, layer, spec

BINS = 20


@spec
def _distribution() -> Layers:
    x = alt.X(
        "score:Q", scale=UNIT, title="A segment’s score", axis=alt.Axis(tickCount=5, grid=False)
    )
    y = alt.Y("segments:Q", title="Segments", axis=alt.Axis(tickMinStep=1, tickCount=4))
    lines = layer("lines").encode(x)
    side = alt.ExprRef("datum.score > 0.7 ? 'right' : 'left'")
    shift, height = alt.ExprRef("datum.score > 0.7 ? -5 : 5"), alt.ExprRef("8 + 16 * datum.place")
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
    bins = Counter(min(int(score * BINS), BINS - 1) for score in scores if score is not None)
    if not bins:
        show.aside("There is nothing to draw: this score is undefined for every segment.")
        return
    bars = [{"score": i / BINS, "to": (i + 0.92) / BINS, "segments": n} for i, n in bins.items()]
    marks = [
        {"score": float(s), "label": s.title, "place": i} for i, s in enumerate(lines) if s.defined
    ]
    draw(
        _distribution(), "The distribution of the segments’ scores", {"bars": bars, "lines": marks}
    )
