"""The chart of a sweep: any results against one input or setting.

metrics/exploring/sweeps.py builds its rows.
"""

from itertools import cycle
from typing import Any

import altair as alt

from ...core.exploration import LOGARITHMIC
from .base import COLOURS, FAINT, INK, SERIES, Layers, across, clickable, inside_plot, layer, upward

_POWERS = [10.0**n for n in range(-12, 13)]
_X_TICKS: dict[str, dict[str, Any]] = {
    "linear": {},
    "whole": {"tickMinStep": 1, "format": ",d"},
    "log": {"values": _POWERS, "tickCount": len(_POWERS), "format": ",~g"},
    "share": {"values": [*_POWERS, 0.5], "tickCount": len(_POWERS) + 1, "format": ".3~p"},
}
_FITTED = alt.Scale(nice=False, zero=False)
_OTHER_LINES = [
    (COLOURS["own"], [1, 0]),
    (COLOURS["clipped"], [10, 3, 2, 3]),
    (COLOURS["matched"], [4, 3]),
    (COLOURS["fn"], [12, 4]),
    (COLOURS["side-b"], [1, 0]),
    (COLOURS["tp"], [2, 2]),
]


def _looks(names: tuple[str, ...]) -> tuple[alt.Color, alt.StrokeDash]:
    """Return each line's colour and dash. Precision, recall, F1 and accuracy keep their own."""
    others = cycle(_OTHER_LINES)

    def look(name: str) -> tuple[str, list[int]]:
        usual = name.removeprefix("Mean ").removesuffix(" at k")
        return SERIES.get(usual) or SERIES.get(usual.lower()) or next(others)

    colours, dashes = zip(*map(look, names), strict=True)
    return (
        alt.Color("series:N", scale=alt.Scale(domain=names, range=colours), legend=None),
        alt.StrokeDash("series:N", scale=alt.Scale(domain=names, range=dashes), legend=None),
    )


def sweep(axis: str, scale: str, is_y_log: bool, *names: str) -> Layers:
    """Return a labelled line for each named result. A click picks the nearest value of x."""
    x_scale = alt.Scale(type="log", nice=False) if scale in LOGARITHMIC else _FITTED
    x_ticks = {"labelOverlap": True, "tickCount": 8, **_X_TICKS[scale]}
    x_title = [axis, "on a logarithmic scale"] if scale in LOGARITHMIC else axis
    x = across("x", x_title, x_scale, **x_ticks)
    y_scale = alt.Scale(type="log" if is_y_log else "linear", nice=False)
    y_title = names[0] if len(names) == 1 else "Value"
    y_ticks = _X_TICKS["log"] if is_y_log else {}
    y = upward("y", f"{y_title} (logarithmic scale)" if is_y_log else y_title, y_scale, **y_ticks)
    colour, dash = _looks(names)
    lines = layer("lines").encode(x, y, colour)
    points = lines.transform_filter("isValid(datum.y)")
    now = layer("now").encode(x)
    hover = alt.selection_point(fields=["place"], on="pointerover", clear="pointerout", empty=False)
    tooltip = [
        alt.Tooltip("at:N", title=axis.partition(" (")[0]),
        *(alt.Tooltip(f"result{n}:N", title=name) for n, name in enumerate(names)),
    ]
    strips = layer("strips").mark_rect(color=FAINT, cursor="pointer")
    return alt.layer(
        layer("ends").mark_point(opacity=0).encode(y),
        now.mark_rule(color=INK, strokeWidth=1, y=-4, y2=alt.ExprRef("height")),
        now.mark_text(
            y=-12,
            fontSize=13,
            fontWeight=700,
            align=inside_plot("x"),
        ).encode(text="label:N"),
        lines.mark_line(strokeWidth=2.5, invalid="break-paths-show-domains").encode(dash),
        # A defined point between two gaps has no line, so every point is also a dot.
        points.mark_circle(opacity=1, size=alt.ExprRef("datum.is_now ? 110 : 10")),
        layer("labels")
        .mark_text(
            align="left",
            dx=9,
            x="width",
            y=alt.ExprRef("height * (1 - datum.place)"),
            fontSize=13,
            fontWeight=600,
            limit=alt.ExprRef("(containerSize()[0] || 999) < 480 ? 120 : 200"),
        )
        .encode(colour, text="series:N"),
        strips.encode(
            across("left", x_title, x_scale, **x_ticks),
            x2="right:Q",
            opacity=alt.when(hover).then(alt.value(0.25)).otherwise(alt.value(0)),
            tooltip=tooltip,
        )
        .add_params(hover, clickable("place"))
        .properties(name="strips"),
    ).properties(height=250)
