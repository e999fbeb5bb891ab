"""The distributions behind a standard error, a p-value and a confidence interval."""

from typing import Any

import altair as alt

from .base import COLOURS, FAINT, INK, across, inside_plot, layer, tip, upward

_AS_GIVEN = alt.Scale(zero=False, nice=False)


def _histogram(
    x: alt.X, y: alt.Y, groups: dict[str, str], tooltip: list[alt.Tooltip]
) -> list[alt.Chart]:
    """Return the layers that draw the rows of "bars", and a labelled line for "observed".

    The legend names the first two of the `groups`, which map to their colours.
    """
    colour = alt.Color(
        "group:N",
        scale=alt.Scale(domain=list(groups), range=list(groups.values())),
        legend=alt.Legend(symbolType="square", orient="bottom", values=list(groups)[:2]),
    )
    observed = layer("observed").encode(x)
    label: dict[str, Any] = {"dy": -9, "fontWeight": 600, "align": inside_plot("start")}
    return [
        layer("bars")
        .mark_rect()
        .encode(x, y, colour, x2="end:Q", y2=alt.datum(0), tooltip=tooltip),
        observed.mark_rule(color=INK, strokeWidth=2),
        observed.mark_text(**label).encode(y=alt.value(0), text="label:N"),
    ]


def null_distribution() -> alt.LayerChart:
    """Return the binomial distribution of A's wins, with the tails that add up to the p-value."""
    layers = _histogram(
        across("start", "Disagreements that A wins, X", _AS_GIVEN, tickMinStep=1),
        upward("probability", "Probability, if equally good", alt.Scale(), tickCount=4),
        {"At least as extreme": COLOURS["own"], "Less extreme": FAINT},
        [tip("wins", "A wins", ","), tip("probability", "Probability", ".4~g")],
    )
    return alt.LayerChart(layer=layers, height=170)


def sampling_distribution() -> alt.LayerChart:
    """Return the distribution of a score over samples, with the bars within one standard error."""
    ticks = alt.ExprRef("width / 70")
    layers = _histogram(
        across("start", "Score on another sample of n items", _AS_GIVEN, tickCount=ticks),
        upward("probability", "Probability", alt.Scale(), tickCount=4),
        {"Within one SE": COLOURS["own"], "Further away": FAINT},
        [tip("score", "Score"), tip("probability", "Probability", ".4~g")],
    )
    return alt.LayerChart(layer=layers, height=130)


def two_tails(title: str, *names: str) -> alt.LayerChart:
    """Return the outlines of two histograms of resampled means, each with one tail filled in."""
    x = across("start", title, _AS_GIVEN, tickCount=alt.ExprRef("width / 70"))
    y = upward("share", "Share of the resamples", alt.Scale(), tickCount=4, format="%")
    scale = alt.Scale(domain=names, range=[COLOURS["side-b"], COLOURS["side-a"]])
    legend = alt.Legend(
        symbolType="square", symbolOpacity=1, orient="bottom", direction="vertical", labelLimit=0
    )
    bars = layer("bars").encode(x, y, alt.Color("extra:N", scale=scale, legend=legend))
    limits = layer("limits").encode(x)
    side = "scale('x', datum.start) < width / 2"
    return alt.LayerChart(
        layer=[
            bars.mark_rect(opacity=alt.ExprRef("datum.is_tail ? 1 : 0.15")).encode(
                x2="end:Q",
                y2=alt.datum(0),
                tooltip=[tip("start", "From"), tip("end", "To"), tip("share", "Share", ".2%")],
            ),
            bars.mark_line(interpolate="step-after", strokeWidth=1.5),
            limits.mark_rule(color=INK, strokeDash=[4, 3]),
            limits.mark_text(dy=-9, fontWeight=600, dx=alt.ExprRef(f"{side} ? 10 : -10")).encode(
                y=alt.value(0), text="label:N"
            ),
        ],
        height=190,
    )


def middle_of_resamples(title: str) -> alt.LayerChart:
    """Return a histogram of a resampled value, with the limits of its confidence interval."""
    layers = _histogram(
        across("start", title, _AS_GIVEN, tickCount=alt.ExprRef("width / 70"), format=",d"),
        upward("resamples", "Resamples", alt.Scale(), tickCount=4, tickMinStep=1),
        {"The middle 95%": COLOURS["own"], "The 2.5% at each end": FAINT},
        [
            tip("start", "From", ",.1f"),
            tip("end", "To", ",.1f"),
            tip("resamples", "Resamples", ","),
        ],
    )
    return alt.LayerChart(layer=layers, height=150)


def resamples(title: str) -> alt.LayerChart:
    """Return a histogram of resampled differences, with the confidence interval as a band."""
    x = across("start", title, _AS_GIVEN, tickCount=alt.ExprRef("width / 70"))
    groups = {"A is better": COLOURS["side-a"], "B is better": COLOURS["side-b"], "Tie": FAINT}
    below_the_label = alt.Scale(range=[alt.ExprRef("height"), 16])
    layers = _histogram(
        x,
        upward("resamples", "Resamples", below_the_label, tickCount=4, tickMinStep=1),
        groups,
        [tip("start", "From"), tip("end", "To"), tip("resamples", "Resamples", ",")],
    )
    interval = layer("observed").transform_filter("isValid(datum.low)")
    limits = {"x": alt.X("low:Q", title=title), "x2": "high:Q"}
    band = interval.mark_rect(color=COLOURS["own"], opacity=0.14).encode(
        **limits, tooltip=[tip("low", "Lower limit"), tip("high", "Upper limit")]
    )
    # The label stands at the limit that is farther from 0, where no line at 0 can cross it.
    at_low = "abs(datum.low) > abs(datum.high)"
    align, dx = alt.ExprRef(f"{at_low} ? 'left' : 'right'"), alt.ExprRef(f"{at_low} ? 4 : -4")
    label = (
        interval.transform_calculate(far=f"{at_low} ? datum.low : datum.high")
        .mark_text(align=align, baseline="top", dx=dx, dy=4)
        .encode(alt.X("far:Q", title=title), y=alt.value(0), text=alt.value("95% interval"))
    )
    return alt.LayerChart(layer=[band, *layers, label], height=170)
