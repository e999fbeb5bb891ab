"""The links that lead through one benchmark: one item, a small run, and the average."""

from urllib.parse import parse_qsl

import streamlit as st

from metrics import Explanation
from metrics.benchmarks.leaderboard.explain import Board
from metrics.benchmarks.leaderboard.inputs import BENCHMARKS
from metrics.core.values import short
from metrics.render.templating import html

from .. import show
from ..catalog import catalog
from ..page import Page
from ..state import Fields
from .benchmark_list import ListedBenchmark, benchmarks

TRAIL_FIELDS: Fields = {"benchmark": ""}
ITEM, RUN, AVERAGE = "One item", "A small run", "Its place in the average"


def followed(page: Page) -> ListedBenchmark | None:
    """Return the benchmark whose trail the link names, if it names one."""
    return next((row for row in benchmarks() if row.name == page["benchmark"] and row.run), None)


def show_trail(page: Page, here: str, says: str = "") -> None:
    """Draw the steps of the benchmark that the link names, if it names one."""
    if page.is_framed or not (row := followed(page)):
        return
    stops = {ITEM: row.link, RUN: row.run, AVERAGE: row.average}
    if here == ITEM:
        follows = " We follow a new model, Fictional Wren, from this answer to the leaderboard."
        says = row.item + (follows if row.average else "")
    if here == RUN and row.average:
        scaled = "As a percentage" if row.scale == 100 else f"Multiplied by {row.scale:,}"
        says = (
            f"{row.about} This run is Fictional Wren’s. {scaled}, its score goes on the "
            "leaderboard.".lstrip()
        )
    links = {label: link for label, link in stops.items() if link}
    with page.above:
        show.markup(html("board.trail", row.name, links, here, says, row.also))


def place_in(e: Explanation[Board], name: str) -> str:
    """Return a sentence on what a benchmark adds to the last model's average."""
    model, scores = next(reversed(e.detail.scores.items()))
    chosen, average = e.settings["benchmarks"], e.detail.chosen[model]
    if name not in chosen or not average.defined:
        return ""
    score = scores[name]
    return (
        f"{model} has {short(score.value)} out of 100 on {name}, which adds {short(score.value)} ÷ "
        f"{len(chosen)} = {short((score / len(chosen)).value)} points to its average of "
        f"{short(average.value)}. Its other scores come from the other benchmarks’ small runs."
    )


def open_benchmark(name: str) -> None:
    """Go to the page that marks one item of this benchmark."""
    page, _, query = next(row.link for row in benchmarks() if row.name == name).partition("?")
    st.switch_page(catalog()[page].script, query_params=dict(parse_qsl(query)))


def show_benchmark_links() -> None:
    """Draw a link to each benchmark, since a keyboard cannot reach the buttons of the grid."""
    links = {row.name: row.link for row in benchmarks()}
    show.markup(html("board.eight", {name: links[name] for name in BENCHMARKS}))
