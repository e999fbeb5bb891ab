"""The precision–recall plane, with its curves of equal F1."""

import altair as alt

from .base import FAINT, across, upward

RECALL = across("recall", "Recall")
PRECISION = upward("precision", "Precision")


def iso_f1() -> list[alt.Chart]:
    """Return the layers that draw lines of equal F1, each from precision 1 to recall 1."""
    lines = (
        alt.Chart(alt.sequence(0, 41, as_="i"))
        .transform_calculate(f1="[0.2, 0.4, 0.6, 0.8]")
        .transform_flatten(["f1"])
        .transform_calculate(recall="pow(datum.f1 / (2 - datum.f1), 1 - datum.i / 40)")
        .transform_calculate(
            precision="min(1, datum.f1 * datum.recall / (2 * datum.recall - datum.f1))",
            label="'F1 ' + datum.f1",
        )
        .encode(RECALL, PRECISION)
    )
    return [
        lines.mark_line(color=FAINT, strokeWidth=1, opacity=0.7).encode(detail="f1:N"),
        lines.transform_filter("datum.i == 40")
        .mark_text(align="left", dx=8, opacity=0.75)
        .encode(text="label:N"),
    ]
