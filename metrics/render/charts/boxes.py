"""Words in coloured boxes: the image of a picture that a page draws as HTML.

metrics/render/boxes.py works out where each box stands.
"""

import altair as alt

from .base import COLOURS, Layers, layer

# As in assets/styles/explanation.css.
_ROLES = {
    **{role: COLOURS[role] for role in ("tp", "fp", "fn", "tn", "side-a", "side-b")},
    **dict.fromkeys(["matched", "kept"], COLOURS["matched"]),
    **dict.fromkeys(["clipped", "substituted"], COLOURS["clipped"]),
    "unmatched": COLOURS["surprise"],
    "deleted": COLOURS["fn"],
    "inserted": COLOURS["fp"],
    "chosen": COLOURS["own"],
}
_DASHES = "datum.role == 'unmatched' ? [4, 3] : datum.role == 'clipped' ? [1, 2] : [1, 0]"


def boxes(width: int, font_size: int) -> Layers:
    """Return rows of boxes, each with its text. A box that has no role is not drawn."""
    across = alt.Scale(domain=[0, width], nice=False)
    colours = alt.Scale(domain=list(_ROLES), range=list(_ROLES.values()))
    placed = layer("boxes").encode(y=alt.Y("line:O", axis=None, scale=alt.Scale(paddingInner=0.16)))
    return alt.layer(
        placed.transform_filter(alt.FieldOneOfPredicate("role", list(_ROLES)))
        .mark_rect(
            cornerRadius=4, fillOpacity=0.2, strokeWidth=1.2, strokeDash=alt.ExprRef(_DASHES)
        )
        .encode(
            x=alt.X("left:Q", scale=across, axis=None),
            x2="right:Q",
            fill=alt.Fill("role:N", scale=colours, legend=None),
            stroke=alt.Stroke("role:N", scale=colours, legend=None),
        ),
        placed.mark_text(
            align=alt.ExprRef("datum.role == 'label' ? 'left' : 'center'"),
            fontWeight=alt.ExprRef("datum.role == 'label' ? 700 : 400"),
            font="Arial, Liberation Sans, sans-serif",
            fontSize=font_size,
        ).encode(x=alt.X("anchor:Q", scale=across, axis=None), text="text:N"),
    ).properties(width=width, height=alt.Step(2 * font_size))
