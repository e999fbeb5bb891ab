from typing import Any

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.leaderboards.average import BENCHMARKS, COLUMNS, ranking_table
from metrics.working.recipe import own_snippet
from ui import show
from ui.benchmarks import benchmark_table
from ui.grid import edit_grid, from_lines, to_lines
from ui.page import Page, open_page
from ui.state import Fields, Options
from ui.steps import show_steps

FIELDS: Fields = {
    "search": "",
    "tool": Options(
        {
            "search": "Look up a benchmark",
            "exact_match": "Exact match and token F1",
            "pass_at_k": "pass@k",
            "average": "A leaderboard’s average",
        }
    ),
    "prediction": "in the old town of Bruges",
    "answers": "Bruges\nthe town of Bruges",
    "n": "10",
    "c": "2",
    "k": "5",
    "models": "Fictional Owl\t82\t80\t64\t66\t70\t700\t80\t52\t58\n"
    "Fictional Fox\t80\t78\t60\t52\t58\t900\t84\t50\t74\n"
    "Fictional Hare\t84\t84\t62\t58\t62\t810\t82\t44\t60",
    "benchmarks": ",".join(BENCHMARKS),
}


def exact_match(page: Page) -> Explanation[Any]:
    prediction = page.text("prediction", "The model’s answer")
    return metrics.exact_match(
        prediction, page.area("answers", "Gold answers, one on each line").split("\n")
    )


def pass_at_k(page: Page) -> Explanation[Any]:
    labels = {"n": "n: programs sampled", "c": "c: those that pass", "k": "k: tries allowed"}
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        return metrics.pass_at_k(**{name: page.text(name, label) for name, label in labels.items()})


def average(page: Page) -> Explanation[Any]:
    show.aside(
        "The OpenCompass multimodal average, as of January 2025. The models and scores are made up."
    )
    columns = ["model", *COLUMNS]
    rows = from_lines(page["models"], len(columns))
    edit_grid(page, "models", columns, rows, to_lines, num_rows="dynamic", alt="The scores")
    models = {name: scores for name, *scores in rows}
    chosen = page.several("benchmarks", "Average over", BENCHMARKS)
    if len(models) < len(rows):
        raise InputError("Two models have the same name.")
    return metrics.leaderboard_average(models, benchmarks=chosen)


def calculator(page: Page, tool: str) -> None:
    # The table of scores needs the page's whole width.
    with page.above if tool == "average" else page.inputs:
        e = {"exact_match": exact_match, "pass_at_k": pass_at_k, "average": average}[tool](page)
    page.result(e)
    if tool == "average":
        with page.inputs, show.gives_result():
            show.evidence(ranking_table(e.detail))
    show_steps(e.steps)
    page.go_further(e, lambda e: own_snippet(e, e.headline[0]))


with open_page("leaderboards", FIELDS, split=0.5) as page:
    with page.above:
        tool = page.segments("tool", "Tool", label_visibility="collapsed")
    if tool == "search":
        benchmark_table(page)
    else:
        calculator(page, tool)
