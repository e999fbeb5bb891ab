"""The numbered steps of a page, with the charts and controls that belong to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from metrics.render.html import stage_html
from metrics.working.explanation import Stage

from . import show

Drawings = Mapping[str, Callable[[], None]]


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
    pending = "<h2>Step by step</h2>" if first == 1 else ""
    for number, stage in enumerate(stages, first):
        picture, explorer = (pictures or {}).get(stage.key), (explorers or {}).get(stage.key)
        if not picture and not explorer:
            pending += '<div class="abreast">' * (stage.key in abreast[:1])
            pending += stage_html(number, stage) + "</div>" * (stage.key in abreast[-1:])
            continue
        show.patched(pending, f"before-step-{number}")
        pending = ""
        with st.container(key=f"stage-{number}"):
            if explorer:
                show.markup(stage_html(number, replace(stage, evidence=())))
                explorer()
            elif picture:
                words, beside = st.columns(2, gap="medium")
                with words:
                    show.patched(stage_html(number, stage), f"step-{number}")
                with beside:
                    picture()
    show.patched(pending, f"steps-from-{first}")
