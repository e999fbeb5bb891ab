"""Charts of the overall score: on a red to green scale, and against the weight and method."""

from collections.abc import Sequence

import altair as alt

from metrics.classification.aspects.formula import METHODS
from metrics.core.terms import Step
from metrics.core.values import decimal

from .base import INK, Layers, Rows, across, draw, layer, own_point, spec, upward

_RED_TO_GREEN = ["#c62828", "#f2c94c", "#0b5d2e"]
_SLICES = 60


@spec
def _scale() -> Layers:
    title = "Overall score (the letters are the other models)"
    x = across("score", title, alt.Scale(nice=False, zero=False), tickCount=6)
    tones = alt.Scale(domain=[0, 1, 2], range=_RED_TO_GREEN, clamp=True, interpolate="rgb")
    colour = alt.Color("tone:Q", scale=tones, legend=None)
    models, own = layer("models").encode(x), layer("own").encode(x)
    return alt.layer(
        layer("slices").mark_rect(y=34, y2=56, aria=False).encode(x, alt.X2("to:Q"), colour),
        models.mark_rule(y=34, y2=62, color=INK, strokeWidth=1.5),
        models.mark_text(y=70).encode(text="label:N"),
        own.mark_point(y=27, shape="triangle-down", size=190, filled=True, opacity=1, color=INK),
        own.mark_text(y=8, fontSize=15, fontWeight=700).encode(text="label:N"),
    ).properties(height=140)


def overall_scale(overall: Step, models: Sequence[Step]) -> None:
    """Draw the overall score and the reference models on a colour scale.

    The scale is red at the low end, yellow at the weakest model, and dark green from the best on.
    """
    scores, own = [float(model) for model in models], float(overall)
    weakest, best = min(scores), max(scores)
    low, high = min(0, own - 0.1, weakest - 0.25), max(1, own + 0.1, best + 0.1)
    # Round the ends outward to multiples of 0.25, so that small edits do not move the scale.
    low, high = low - low % 0.25, high + -high % 0.25
    step = (high - low) / _SLICES

    def tone(at: float) -> float:
        if at < weakest:
            return (at - low) / (weakest - low)
        return 1 + (at - weakest) / max(best - weakest, 0.1)

    starts = [low + i * step for i in range(_SLICES)]
    rows: dict[str, Rows] = {
        "slices": [
            {"score": at, "to": min(at + 1.3 * step, high), "tone": tone(at)} for at in starts
        ],
        "models": [{"score": score, "label": chr(ord("A") + i)} for i, score in enumerate(scores)],
        "own": [{"score": own, "label": decimal(overall.value)}],
    }
    describes = "The overall score on a red to dark green scale, with the reference models"
    draw(_scale(), describes, rows)


@spec
def _alternatives() -> Layers:
    x = alt.X("weight:Q", title="Weight of sentiment, w", axis=alt.Axis(tickCount=5))
    y = upward("overall", "Overall score", alt.Scale(zero=False))
    dash = alt.StrokeDash(
        "method:N",
        scale=alt.Scale(domain=list(METHODS), range=[[1, 0], [9, 4], [2, 3], [9, 3, 2, 3]]),
        legend=alt.Legend(symbolStrokeColor=INK, symbolSize=700),
    )
    lines = layer("lines").mark_line(color=INK, strokeWidth=2).encode(x, y, dash)
    return alt.layer(lines, own_point().encode(x, y)).properties(height=280)


def alternatives_chart(lines: Rows, weight: float, overall: Step) -> None:
    point = [{"weight": weight, "overall": float(overall)}] if overall.defined else []
    rows = {"lines": lines, "point": point}
    draw(_alternatives(), "The overall score by weight and method", rows)
