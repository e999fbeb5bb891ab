"""The numbered steps of a page, with the charts and controls that belong to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from metrics.core.explanation import Stage
from metrics.render.html import NOTHING_MOVED, Moved, stage_html
from metrics.render.templating import html

from . import show

Drawings = Mapping[str, Callable[[], None]]


def show_steps(
    stages: Sequence[Stage],
    pictures: Drawings | None = None,
    *,
    panels: Drawings | None = None,
    first: int = 1,
    is_main_line: bool = True,
    moved: Moved = NOTHING_MOVED,
) -> None:
    """Draw the stages as numbered steps.

    `pictures` and `panels` refer to stages by key. A picture is drawn beside its stage, in
    place of its charts, and a panel under it, in place of all its evidence. Consecutive stages
    that are only HTML are sent as one element, which is faster.
    """
    pending = [html("dashboard.heading", "Step by step")] if first == 1 and is_main_line else []
    for number, stage in enumerate(stages, first):
        panel = (panels or {}).get(stage.key)
        drawing = panel or (pictures or {}).get(stage.key)
        charts, others = show.charts_apart(() if panel else stage.evidence)
        drawn = stage_html(number, replace(stage, evidence=others), moved)
        if drawing or charts:
            show.markup(*pending)
            pending = []
            with st.container(
                key=f"stage-{number}" if is_main_line else f"stage-inside-{number}",
                horizontal=not panel,
            ):
                show.markup(drawn)
                if drawing:
                    drawing()
                else:
                    show.evidence(*charts)
            continue
        pending.append(drawn)

    show.markup(*pending)
