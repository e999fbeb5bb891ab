"""Charts of perplexity against one token's probability, and against an n-gram model's k."""

import altair as alt

from .base import INK, Layers, Rows, draw, layer, own_point, spec


@spec
def _curve(field: str, title: str, logarithmic: bool) -> Layers:
    scale, ticks = alt.Scale(domain=[0, 1]), alt.Axis(tickCount=5)
    if logarithmic:
        scale = alt.Scale(type="log")
        ticks = alt.Axis(values=[10.0**n for n in range(-6, 7)], format="~g")
    x = alt.X(f"{field}:Q", title=title, scale=scale, axis=ticks)
    y = alt.Y("perplexity:Q", title="Perplexity", axis=alt.Axis(tickCount=4))
    tooltip = [alt.Tooltip(f"{field}:Q", format=".4~g"), alt.Tooltip("perplexity:Q", format=".4f")]
    line = layer("curve").mark_line(color=INK, strokeWidth=2)
    return alt.layer(line.encode(x, y), own_point().encode(x, y, tooltip=tooltip)).properties(
        height=220
    )


def reciprocal_chart(probability: float) -> None:
    lowest = min(0.06, probability or 1)
    chances = [lowest ** (i / 40) for i in range(41)]
    rows = {
        name: [{"p": p, "perplexity": 1 / p} for p in ps if p]
        for name, ps in {"curve": chances, "point": [probability]}.items()
    }
    draw(_curve("p", "Probability of the word that came", False), "Perplexity is 1 over p", rows)


def smoothing_chart(curve: Rows, k: float, perplexity: float) -> None:
    point = [{"k": k, "perplexity": perplexity}] if k else []
    rows = {"curve": curve, "point": point}
    draw(_curve("k", "k, added to every count", True), "Perplexity against k", rows)
