"""The numbered steps of a page, with the charts and controls that belong to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from metrics.render.html import stage_html
from metrics.working.explanation import Stage

from . import show

Drawings = Mapping[str, Callable[[], None]]
_HEADING = "<h2>Step by step</h2>"


def show_steps(
    stages: Sequence[Stage],
    pictures: Drawings | None = None,
    *,
    explorers: Drawings | None = None,
    abreast: Sequence[str] = (),
    first: int = 1,
) -> None:
    """By its key, a stage gets a picture beside it, has its evidence replaced by an explorer
    under it, or stands abreast of its neighbours. The rest go out as one element, which is faster.
    """
    pending = _HEADING if first == 1 else ""
    for number, stage in enumerate(stages, first):
        explorer = (explorers or {}).get(stage.key)
        drawing = explorer or (pictures or {}).get(stage.key)
        if not drawing:
            pending += '<div class="abreast">' * (stage.key in abreast[:1])
            pending += stage_html(number, stage) + "</div>" * (stage.key in abreast[-1:])
            continue
        if pending == _HEADING:
            show.markup(pending)
        else:
            show.patched(pending, f"before-step-{number}")
        pending = ""
        with st.container(key=f"stage-{number}", horizontal=not explorer):
            if explorer:
                show.markup(stage_html(number, replace(stage, evidence=())))
            else:
                show.patched(stage_html(number, stage), f"step-{number}")
            drawing()
    show.patched(pending, f"steps-from-{first}")
