"""The charts of calibration: the penalties, the reliability diagram, its bins, and the ECE.

The last three follow one dial, the number of bins. The rows come from
metrics/classification/calibration/chart_data.py.
"""

import altair as alt

from .base import (
    AT_DIAL,
    COLOURS,
    DIAL_VALUE,
    FAINT,
    INK,
    Layers,
    across,
    following_dial,
    layer,
    own_point,
    tip,
    upward,
)

_OWN, _PENALTY = COLOURS["own"], COLOURS["surprise"]
_FROM_0 = alt.Scale(zero=True)
_BIN = [tip("low", "Bin from", ".3~g"), tip("high", "Up to", ".3~g"), tip("size", "Cases", ",")]


def penalties(is_thinned: bool, has_repeats: bool, axis_end: int, top: float) -> Layers:
    """Draw the cases on the curve −ln q, and their mean penalty as a dashed line.

    The room between `axis_end` and `top` has no ticks, and holds the penalties off the scale.
    """
    ticks_across = alt.ExprRef("min(10, width / 60)")
    x = across("q", "q, the probability given to the actual class", tickCount=ticks_across)
    scale, ticks = alt.Scale(domain=[0, top], nice=False), list(range(0, axis_end + 1, 2))
    y = upward("penalty", "Penalty, −ln q", scale, values=ticks, domain=False)
    clear_of_mean = alt.ExprRef(f"datum.penalty > {axis_end} ? 70 : 14")
    beside = alt.ExprRef(f"datum.penalty == {top} ? 9 : 2")
    size = alt.ExprRef(f"datum.cases ? 250 : {25 if is_thinned else 90}")
    tooltip = [tip("q", "q", ".4~g"), alt.Tooltip("written:N", title="Penalty")]
    dots, mean = layer("dots").encode(x, y), layer("mean").encode(y)
    layers = [
        layer("curve").mark_line(color=FAINT, strokeWidth=2).encode(x, y),
        mean.mark_rule(color=INK, strokeDash=[4, 4]),
        layer("mean")
        .mark_text(x="width", y=clear_of_mean, dx=-6, align="right", fontSize=14, fontWeight=700)
        .encode(text="label:N"),
        dots.mark_circle(color=_PENALTY, size=size, opacity=0.9).encode(tooltip=tooltip),
        dots.mark_text(color="white", fontSize=11, fontWeight=700).encode(text="cases:N"),
        dots.mark_text(align="left", dx=11, dy=beside, fontWeight=700).encode(text="label:N"),
    ]
    title = "The penalties of a sample of the cases" if is_thinned else "Each case’s penalty"
    title += " (2 = two cases)" if has_repeats else ""
    return alt.layer(*layers).properties(height=200, title=title)


def _bins() -> alt.Chart:
    bins: alt.Chart = layer("bins").transform_filter(AT_DIAL)
    return bins


def reliability(share: str) -> Layers:
    """Draw each bin's share against its mean probability, and its gap from the diagonal."""
    x, y = across("mean", "Mean probability in the bin"), upward("share", share.capitalize())
    diagonal = alt.Chart(alt.sequence(0, 2, as_="mean")).transform_calculate(share="datum.mean")
    bins = _bins().transform_calculate(gap="abs(datum.mean - datum.share)").encode(x, y)
    numbers = [tip("mean", "Mean probability"), tip("share", share.capitalize()), tip("gap", "Gap")]
    title = alt.Title("Reliability diagram: each bin’s gap", limit=0)
    return (
        alt.layer(
            diagonal.mark_line(color=FAINT, strokeDash=[4, 4], strokeWidth=1.5).encode(x, y),
            diagonal.transform_filter("datum.mean == 0").mark_text(
                text="dashed: calibrated", align="left", baseline="top", x=6, y=8
            ),
            bins.mark_rule(color=_OWN, strokeWidth=3, opacity=0.6).encode(y2="mean:Q"),
            bins.mark_circle(color=_OWN, size=70, opacity=1).encode(tooltip=[*_BIN, *numbers]),
        )
        .add_params(DIAL_VALUE)
        .properties(height=300, title=title)
    )


def sizes() -> Layers:
    """Draw the number of cases in each bin."""
    y = upward("size", "Cases", _FROM_0, format="~s", tickMinStep=1)
    bars = _bins().mark_bar(color=FAINT, binSpacing=1, orient="vertical")
    bars = bars.encode(
        across("low", "Probability", labelFlush=True).bin("binned"),
        y.stack(None),
        x2="high:Q",
        tooltip=_BIN,
    )
    return alt.layer(bars).add_params(DIAL_VALUE).properties(height=90, title="Cases in each bin")


def by_bins(most: int) -> Layers:
    """Draw the expected calibration error against the number of bins, which a drag sets."""
    x = across("bins", "◂ Drag the number of bins ▸", alt.Scale(domain=[0, most], nice=False))
    y = upward("ece", "ECE", alt.Scale(zero=True, domainMin=0), format=".2~g", tickCount=3)
    stops = layer("stops").encode(x, y)
    return following_dial(
        stops.mark_line(color=INK, strokeWidth=2),
        layer("stops").transform_filter(AT_DIAL).mark_rule(color=_OWN, strokeWidth=2).encode(x),
        own_point("stops").transform_filter(AT_DIAL).encode(x, y).properties(name="point"),
        stops.mark_circle(size=150, opacity=0).encode(
            tooltip=[tip("bins", "Bins", "d"), tip("ece", "ECE")]
        ),
    ).properties(height=140, title="Mean gap (ECE) by number of bins")
