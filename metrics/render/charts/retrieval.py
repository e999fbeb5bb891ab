"""The chart of two ranking scores against the cut-off k."""

import altair as alt

from .base import COLOURS, FAINT, INK, UNIT, Layers, across, layer, tip, upward

_COLOURS = {
    "Precision": COLOURS["precision"],
    "Recall": COLOURS["recall"],
    "This list": COLOURS["matched"],
    "Ideal list": FAINT,
}


def by_cut_off(title: str, axis_title: str, is_share: bool, *series: str) -> Layers:
    """Return a line for each of two series in `points`, and a rule at the chosen `cut_off`.

    Each line is named at its row of `labels`, above the line if `is_above` and otherwise below it.
    """
    x = across(
        "k", "Cut-off k", alt.Scale(zero=False, nice=False), tickMinStep=1, tickCount=8, format="d"
    )
    y = upward("score", axis_title, UNIT if is_share else alt.Scale(zero=True))
    colours = alt.Scale(domain=list(series), range=[_COLOURS[name] for name in series])
    colour = alt.Color("series:N", scale=colours, legend=None)
    dashes = alt.Scale(domain=list(series), range=[[1, 0], [7, 3]])
    tooltip = [alt.Tooltip("series:N", title="Line"), tip("k", "k", "d"), tip("score", axis_title)]
    points, cut_off = layer("points").encode(x, y, colour), layer("cut_off").encode(x)
    return alt.layer(
        cut_off.mark_rule(color=COLOURS["own"], strokeWidth=2),
        points.mark_line(strokeWidth=2.5).encode(
            alt.StrokeDash("series:N", scale=dashes, legend=None)
        ),
        points.mark_point(filled=True, size=55, opacity=1).encode(tooltip=tooltip),
        layer("labels")
        .mark_text(
            align="right",
            dy=alt.ExprRef("datum.is_above ? -12 : 20"),
            color=INK,
            fontSize=13,
            fontWeight=600,
        )
        .encode(x, y, text="series:N"),
    ).properties(
        height=170, title=alt.Title(title, subtitle="The vertical line marks the chosen k.")
    )
