"""The scatter plot of a judge's grades against people's.

The rows come from metrics/classification/agreement/pictures.py.
"""

import altair as alt

from .base import COLOURS, FAINT, INK, Layers, across, layer, tip, upward


def scatter(is_graded: bool, has_systems: bool, is_sample: bool, is_dense: bool) -> Layers:
    """Draw each pair of grades as a dot, with the line of agreement and the systems' means."""
    scale = alt.Scale(zero=False, nice=False, padding=20)
    x = across("human", "Human grade", scale)
    y = upward("judge", "Judge’s grade" if is_graded else "Judge’s or metric’s score", scale)
    grades = [tip("human", "Human", ".4~f"), tip("judge", "Judge", ".4~f")]
    dots, key = layer("dots").encode(x, y), []
    colour = alt.ExprRef(
        f"datum.human == datum.judge ? '{COLOURS['matched']}' : '{COLOURS['own']}'"
        if is_graded
        else f"'{COLOURS['own']}'"
    )
    area = alt.Scale(range=[20, 120] if is_dense else [50, 240], zero=True)
    layers = [
        dots.mark_circle(color=colour, opacity=0.5 if is_dense or has_systems else 0.85).encode(
            alt.Size("count:Q", scale=area, legend=None),
            tooltip=[*grades, tip("count", "Items", ",")],
        )
    ]
    if not is_dense:
        written = "datum.count > 1 ? '×' + format(datum.count, ',') : ''"
        label = dots.transform_calculate(label=written)
        layers.append(label.mark_text(dy=-16).encode(text="label:N"))
    if is_graded:
        diagonal = layer("diagonal").mark_line(color=FAINT, strokeDash=[4, 4], strokeWidth=1.5)
        layers.insert(0, diagonal.encode(x, y))
        key.append("Green dots on the dashed line agree exactly.")
    if has_systems:
        means = layer("means").encode(x, y)
        layers += [
            means.mark_point(shape="diamond", filled=True, size=150, color=INK, opacity=1).encode(
                tooltip=[alt.Tooltip("system:N", title="System"), *grades]
            ),
            means.mark_text(dy=-14, fontWeight=700).encode(text="label:N"),
        ]
        key.append("Each diamond is a system’s mean.")
    title = "A sample of the items" if is_sample else "Each item’s two grades"
    return alt.layer(*layers).properties(height=220, title=alt.Title(title, subtitle=key))
