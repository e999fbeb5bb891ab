"""Each candidate's score under each metric."""

import altair as alt

from metrics.systems.compare.story import Comparison

from .base import COLOURS, FAINT, UNIT, Layers, draw, layer, spec


@spec
def _comparison() -> Layers:
    scale = alt.Scale(domain=UNIT.domain, padding=14)
    names = alt.Axis(grid=True, domain=False, labelPadding=12)
    marks = layer("scores").encode(
        alt.X("score:Q", scale=scale, title="Score", axis=alt.Axis(tickCount=5)),
        alt.Y("metric:N", sort=None, title=None, axis=names),
        tooltip=["metric:N", "candidate:N", alt.Tooltip("score:Q", format=".4f")],
    )
    colour = alt.Color(
        "leads:N", scale=alt.Scale(domain=[True, False], range=[COLOURS["own"], FAINT]), legend=None
    )
    shift = alt.ExprRef("datum.shift")
    return alt.layer(
        marks.mark_point(size=380, filled=True, opacity=0.55, xOffset=shift).encode(colour),
        marks.mark_text(fontWeight=700, fontSize=13, xOffset=shift).encode(text="candidate:N"),
    ).properties(height=300)


def comparison_chart(comparison: Comparison) -> None:
    rows = []
    for key, scores in comparison.scores.items():
        placed: dict[int, float] = {n: float(s) for n, s in enumerate(scores, 1) if s.defined}
        for n, score in placed.items():
            # Candidates that all but tie stand side by side, so that none hides another.
            crowd = sorted((other, m) for m, other in placed.items() if abs(other - score) < 0.02)
            # Near 0 there is no room to the left, so they line up to the right of it.
            middle = (len(crowd) - 1) / 2 if score > 0.02 else 0
            shift = 13 * (crowd.index((score, n)) - middle)
            row = {"metric": comparison.columns[key].label, "candidate": n, "score": score}
            rows.append({**row, "leads": n in comparison.leaders(key), "shift": shift})
    draw(_comparison(), "Each candidate’s score under each metric", {"scores": rows})
