"""A contour chart of F1 over recall and precision, with the visitor's point on it."""

import altair as alt

from metrics.core.terms import Term

from .base import COLOURS, FAINT, Layers, Rows, across, draw, layer, own_point, spec, upward

RECALL = across("recall", "Recall")
PRECISION = upward("precision", "Precision", grid=False)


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


@spec
def _landscape() -> Layers:
    scores = [alt.Tooltip(f"{name}:Q", format=".4f") for name in ("recall", "precision")]
    what_if = layer("what_if").encode(RECALL, PRECISION)
    return alt.layer(
        *iso_f1(),
        what_if.mark_line(strokeDash=[4, 3], color=COLOURS["own"], strokeWidth=2),
        what_if.mark_point(size=160, opacity=0).encode(
            tooltip=["misses:Q", alt.Tooltip("false_alarms:Q", title="false alarms"), *scores]
        ),
        own_point().encode(RECALL, PRECISION, tooltip=scores),
    ).properties(height=300)


def landscape(precision: Term, recall: Term, what_if: Rows = ()) -> None:
    defined = precision.defined and recall.defined
    point = [{"precision": float(precision), "recall": float(recall)}] if defined else []
    describes = "Your precision and recall among lines of equal F1"
    draw(_landscape(), describes, {"point": point, "what_if": what_if})
