"""Four counts as a confusion matrix: the boxes to type them in, and the cases as dots."""

from html import escape
from math import ceil

import streamlit as st

from metrics.classification.confusion import Confusion
from metrics.working.terms import Derived, Step, roles

from . import show
from .form import Form

MEANINGS = {"tp": "hits", "fn": "misses", "fp": "false alarms", "tn": "rightly cleared"}
_SPELLED_OUT = {
    "tp": "True positives",
    "fn": "False negatives",
    "fp": "False positives",
    "tn": "True negatives",
}
MOST_DOTS = 200


def _sides_html(form: Form) -> str:
    positive, negative = (
        f"<b><bdi>{escape(form[name].strip() or name)}</bdi></b>"
        for name in ("positive", "negative")
    )
    return (
        f'<span></span><p class="side top">predicted {positive}</p>'
        f'<p class="side top">predicted {negative}</p>'
        f'<p class="side" style="grid-area: 2 / 1">actually {positive}</p>'
        f'<p class="side" style="grid-area: 3 / 1">actually {negative}</p>'
    )


def matrix_inputs(form: Form) -> dict[str, str]:
    with st.container(key="matrix"):
        show.markup(_sides_html(form))
        for cell, meaning in MEANINGS.items():
            label = f"{cell.upper()}: {meaning}"
            form.text(cell, label, help=_SPELLED_OUT[cell], resets=["matrix"])
    return {cell: form[cell] for cell in MEANINGS}


def _cases_per_dot(cases: int) -> int:
    sizes: list[int] = [factor * 10**power for power in range(13) for factor in (1, 2, 5)]
    return next(size for size in sizes if cases <= MOST_DOTS * size)


def dots(c: Confusion, score: Step) -> None:
    """Solid dots are above and below the fraction line, rings only below; the rest fade."""
    assert isinstance(score.formula, Derived)
    above, below = map(roles, score.formula.operands)
    size = _cases_per_dot(sum(c.counts.values()))
    cells = []
    for cell, count in c.counts.items():
        look = "solid" if cell in above else "ring" if cell in below else "unused"
        marks = "<i></i>" * (count // size) + '<i class="part"></i>' * (
            ceil(count / size) - count // size
        )
        cells.append(
            f'<div class="{cell} {look}"><span><b>{cell.upper()} {count:,}</b> '
            f"{MEANINGS[cell]}</span>"
            f"<div>{marks}</div></div>"
        )
    scale = (
        "One dot is one case."
        if size == 1
        else f"One dot is {size:,} cases; the last may be fewer."
    )
    top, bottom = (
        " + ".join(cell.upper() for cell in MEANINGS if cell in side) for side in (above, below)
    )
    twice = " Each hit counts twice." * (score is c.f1)
    show.patched(
        f'<div class="dots">{"".join(cells)}</div><p class="aside">{escape(score.title)} is the '
        f"share of large dots ({bottom}) that are filled ({top}).{twice} {scale}</p>",
        "dots",
    )
