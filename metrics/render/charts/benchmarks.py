"""The charts of a multiple-choice question, of pass@k and of a leaderboard."""

import altair as alt

from .base import COLOURS, FAINT, across, layer, own_point, tip, upward
from .intervals import inside_plot, side_of


def _rows(longest: int) -> alt.Y:
    axis = alt.Axis(labelLimit=longest, grid=True, domain=False, bandPosition=0.5, labelFlush=False)
    return alt.Y("name:N", title=None, sort=None, axis=axis)


def _off_the_axis(rows: alt.Chart, dy: int = 0) -> alt.Chart:
    """Return the labels of the rows whose score is undefined or infinite.

    No row is filtered out, so as the first layer this also sets the order of the rows.
    """
    labels: alt.Chart = (
        rows.transform_calculate(missing="isValid(datum.score) ? '' : datum.label")
        .mark_text(align="left", dy=dy)
        .encode(x=alt.value(2), text="missing:N")
    )
    return labels


def options(title: str) -> alt.LayerChart:
    """Return a dot for each option's score. The prediction is the dot furthest to the right.

    The scores are negative, so a bar from zero would make the highest score the shortest bar.
    """
    x = across(
        "score",
        title,
        alt.Scale(zero=True, nice=False, padding=14),
        tickCount=alt.ExprRef("width / 60"),
    )
    tooltip = [
        alt.Tooltip("name:N", title="Option"),
        tip("characters", "Characters", ","),
        tip("score", "Score"),
    ]
    rows = layer("options").encode(_rows(170), tooltip=tooltip)
    colour = alt.condition("datum.is_right", alt.value(COLOURS["matched"]), alt.value(FAINT))
    is_late = "scale('x', datum.score) > width / 2"
    return alt.LayerChart(
        layer=[
            _off_the_axis(rows),
            rows.mark_circle(size=130, opacity=1).encode(x, color=colour),
            rows.transform_filter("datum.is_predicted")
            .mark_point(size=380, color=COLOURS["own"], strokeWidth=2.5, opacity=1)
            .encode(x),
            rows.mark_text(
                align=side_of(is_late),
                dx=alt.ExprRef(f"{is_late} ? -15 : 15"),
                fontWeight=alt.ExprRef("datum.is_predicted ? 700 : 400"),
            ).encode(x, text="label:N"),
        ],
        height=alt.Step(23),
    )


def pass_at_k() -> alt.LayerChart:
    """Return pass@k and its biased estimate against k, with the visitor's k marked."""
    x = across(
        "k", "Number of attempts, k", alt.Scale(zero=False, nice=False), tickMinStep=1, format=",d"
    )
    y = upward("probability", "pass@k")
    series = ["Unbiased estimate", "Biased estimate"]
    legend = alt.Legend(symbolType="stroke", symbolStrokeWidth=2.5, symbolSize=400)
    colour = alt.Color(
        "series:N", scale=alt.Scale(domain=series, range=[COLOURS["own"], FAINT]), legend=legend
    )
    dash = alt.StrokeDash("series:N", scale=alt.Scale(domain=series, range=[[1, 0], [5, 3]]))
    tooltip = [tip("k", "k", ","), tip("probability", "pass@k")]
    curves, is_late = layer("curves").encode(x, y), "scale('x', datum.k) > width - 130"
    return alt.LayerChart(
        layer=[
            curves.mark_line().encode(colour, dash),
            curves.mark_circle(size=28, opacity=1).encode(colour, tooltip=tooltip),
            own_point().encode(x, y, tooltip=tooltip),
            layer("point")
            .mark_text(
                align=side_of(
                    f"{is_late} || (datum.probability < 0.9 && scale('x', datum.k) > 130)"
                ),
                dy=alt.ExprRef("datum.probability < 0.9 ? -15 : 18"),
                fontWeight=600,
            )
            .encode(x, y, text="label:N"),
        ],
        height=140,
    )


def leaderboard(title: str) -> alt.LayerChart:
    """Return a row for each model, with its scores, their average and its confidence interval."""

    def x(field: str) -> alt.X:
        return across(
            field, title, alt.Scale(zero=False, padding=10), tickCount=alt.ExprRef("width / 60")
        )

    kinds, own = ["Benchmark", "Left out", "Average"], COLOURS["own"]

    def by_kind(*looks: str) -> alt.Scale:
        return alt.Scale(domain=kinds, range=looks)

    marks = (
        layer("scores")
        .mark_point(
            filled=True,
            opacity=alt.ExprRef("datum.kind == 'Left out' ? 0.35 : 0.9"),
            size=alt.ExprRef("datum.kind == 'Average' ? 190 : 70"),
        )
        .encode(
            x("score"),
            _rows(110),
            alt.Color("kind:N", scale=by_kind(FAINT, FAINT, own)),
            alt.Shape("kind:N", scale=by_kind("circle", "triangle-down", "diamond")),
            tooltip=[alt.Tooltip("benchmark:N", title="Benchmark"), tip("score", "Score", ".1f")],
        )
    )
    models = layer("models").encode(_rows(110))
    limits = [tip("low", "Lower limit", ".1f"), tip("high", "Upper limit", ".1f")]
    return alt.LayerChart(
        layer=[
            _off_the_axis(models, dy=-15),
            models.mark_bar(color=own, opacity=0.3, height=18).encode(
                x("low"), x2="high:Q", tooltip=limits
            ),
            marks,
            models.mark_text(dy=-17, fontWeight=600, align=inside_plot("score")).encode(
                x("score"), text="label:N"
            ),
        ],
        height=alt.Step(50),
    )
