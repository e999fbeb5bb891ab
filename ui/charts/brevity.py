"""The chart of the brevity penalty against the candidate's length."""

import altair as alt

from metrics.overlap.bleu.formula import Tally, brevity_penalty

from .base import FAINT, INK, UNIT, Layers, Rows, draw, layer, own_point, spec


@spec
def _brevity() -> Layers:
    x = alt.X("length:Q", title="Candidate length c, in tokens", axis=alt.Axis(tickMinStep=1))
    y = alt.Y("penalty:Q", scale=UNIT, title="Brevity penalty", axis=alt.Axis(tickCount=3))
    reference = layer("reference").encode(x)
    return alt.layer(
        layer("curve").mark_line(color=INK, strokeWidth=2).encode(x, y),
        reference.mark_rule(color=FAINT, strokeDash=[4, 3]),
        reference.mark_text(align="left", dx=6, dy=20).encode(text="label:N"),
        own_point().encode(x, y, tooltip=["length:Q", alt.Tooltip("penalty:Q", format=".4f")]),
    ).properties(height=210)


def brevity_chart(tally: Tally, kind: str) -> None:
    c, r = tally.candidate_length, tally.reference_length

    def at(length: int) -> dict[str, float]:
        return {"length": length, "penalty": float(brevity_penalty(length, r, kind))}

    lengths = sorted({*range(0, r, max(1, r // 24)), c, r, max(c, r * 3 // 2 + 1)})
    rows: dict[str, Rows] = {
        "curve": [at(length) for length in lengths],
        "point": [at(c)],
        "reference": [{"length": r, "label": f"r = {r:,}"}],
    }
    draw(_brevity(), "The brevity penalty against length, with this candidate marked", rows)
