import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.leaderboards.average.record import LEADERBOARD_AVERAGE
from metrics.leaderboards.average.score import COLUMNS
from metrics.leaderboards.average.story import ranking_table
from metrics.leaderboards.pass_at_k.record import COUNTS
from ui import show
from ui.page import Page, open_page
from ui.state import Fields, Options
from ui.views.leaderboards import benchmark_table
from ui.widgets.grid import edit_grid, from_lines, to_lines
from ui.widgets.settings import control, setting_fields

TOOLS = {
    "search": "Look up a benchmark",
    "exact_match": "Exact match and token F1",
    "pass_at_k": "pass@k",
    "average": "A leaderboard’s average",
}
FIELDS: Fields = {
    "search": "",
    "tool": Options(TOOLS),
    "prediction": "in the old town of Bruges",
    "answers": "Bruges\nthe town of Bruges",
    "n": "10",
    "c": "2",
    "k": "5",
    "models": "Fictional Owl\t82\t80\t64\t66\t70\t700\t80\t52\t58\n"
    "Fictional Fox\t80\t78\t60\t52\t58\t900\t84\t50\t74\n"
    "Fictional Hare\t84\t84\t62\t58\t62\t810\t82\t44\t60",
    **setting_fields(LEADERBOARD_AVERAGE),
}


def exact_match(page: Page) -> Explanation[object]:
    with page.inputs:
        prediction = page.text("prediction", "The model’s answer")
        answers = page.area("answers", "Gold answers, one on each line")
    return metrics.exact_match(prediction, answers.split("\n"))


def pass_at_k(page: Page) -> Explanation[object]:
    with page.inputs, st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        typed = {name: page.text(name, f"{name}: {meaning}") for name, meaning in COUNTS.items()}
    return metrics.pass_at_k(**typed)


def average(page: Page) -> Explanation[object]:
    columns = ["model", *COLUMNS]
    rows = from_lines(page["models"], len(columns))
    # The table of scores needs the page's whole width.
    with page.above:
        show.aside(
            "The OpenCompass multimodal average, as of January 2025. "
            "The models and scores are made up."
        )
        edit_grid(page, "models", columns, rows, to_lines, num_rows="dynamic", alt="The scores")
        chosen = control(page, LEADERBOARD_AVERAGE, "benchmarks")
    models = {name: scores for name, *scores in rows}
    if len(models) < len(rows):
        raise InputError("Two models have the same name.")
    e = metrics.leaderboard_average(models, benchmarks=chosen)
    with page.inputs, show.gives_result():
        show.evidence(ranking_table(e.detail))
    return e


with open_page("leaderboards", FIELDS, split=0.5) as page:
    with page.above:
        tool = page.segments("tool", "Tool", label_visibility="collapsed")
    if tool == "search":
        benchmark_table(page)
    else:
        e = {"exact_match": exact_match, "pass_at_k": pass_at_k, "average": average}[tool](page)
        page.result(e)
        page.steps()
        page.go_further(e)
