"""The precision–recall plane, with its curves of equal F1."""

import altair as alt

from .base import FAINT, Layers, across, layer, own_point, tip, upward

RECALL = across("recall", "Recall")
PRECISION = upward("precision", "Precision")
ISO_F1_CAPTION = "Each grey curve joins points of equal F1."


def iso_f1() -> list[alt.Chart]:
    """Return the layers that draw lines of equal F1, each from precision 1 to recall 1."""
    lines = (
        alt.Chart(alt.sequence(0, 41, as_="i"))
        .transform_calculate(f1="[0.2, 0.4, 0.6, 0.8]")
        .transform_flatten(["f1"])
        .transform_calculate(recall="pow(datum.f1 / (2 - datum.f1), 1 - datum.i / 40)")
        .transform_calculate(
            precision="min(1, datum.f1 * datum.recall / (2 * datum.recall - datum.f1))",
            label="'F1 = ' + datum.f1",
        )
        .encode(RECALL, PRECISION)
    )
    return [
        lines.mark_line(color=FAINT, strokeWidth=1, opacity=0.7).encode(detail="f1:N"),
        lines.transform_filter("datum.i == 40")
        .mark_text(align="left", dx=8, opacity=0.75)
        .encode(text="label:N"),
    ]


def plane(title: str, name: str = "This model") -> Layers:
    """Return the plane with a model's `point`, which is labelled with its name."""
    scores = [tip("precision", "Precision"), tip("recall", "Recall")]
    side = alt.ExprRef("datum.recall > 0.5 ? 'right' : 'left'")
    label = layer("point").mark_text(
        align=side,
        dx=alt.ExprRef("datum.recall > 0.5 ? -11 : 11"),
        dy=alt.ExprRef("datum.precision < 0.06 ? -9 : datum.precision > 0.96 ? 9 : 0"),
        fontSize=13,
        fontWeight=700,
    )
    return alt.layer(
        *iso_f1(),
        own_point().encode(RECALL, PRECISION, tooltip=[*scores, tip("f1", "F1")]),
        label.encode(RECALL, PRECISION, text=alt.value(name)),
    ).properties(height=175, title=alt.Title(title, subtitle=ISO_F1_CAPTION))
