import streamlit as st

import metrics
from metrics import Explanation
from metrics.benchmarks.leaderboard.record import LEADERBOARD_AVERAGE
from metrics.benchmarks.pass_at_k import COUNTS
from metrics.render.templating import html
from ui import show
from ui.page import Page, open_page
from ui.state import Data, Fields, Tabs
from ui.views.benchmark_trail import (
    AVERAGE,
    TRAIL_FIELDS,
    place_in,
    show_benchmark_links,
    show_trail,
)
from ui.views.leaderboards import model_scores, way_in
from ui.widgets.settings import control, setting_fields

TOOLS = {
    "search": "Search",
    "exact_match": "Exact match",
    "soft_accuracy": "Soft accuracy",
    "edit_similarity": "Edit similarity",
    "pass_at_k": "pass@k",
    "average": "Average",
}
FIELDS: Fields = {
    "search": "",
    "tool": Tabs(
        TOOLS,
        fills={
            "exact_match": ["prediction", "answers"],
            "soft_accuracy": ["vqa_output", "vqa_answers"],
            "edit_similarity": ["doc_output", "doc_answers"],
            "pass_at_k": ["n", "c"],
            "average": ["models"],
        },
    ),
    "prediction": Data("in the old town of Bruges"),
    "answers": Data("Bruges\nthe town of Bruges"),
    "vqa_output": Data("Route Nine"),
    "vqa_answers": Data("9\nroute 9\n9\n9\nRoute 9\nnine\n9\nroute 9.\nbus 9\n9"),
    "doc_output": Data("Harbor Mils"),
    "doc_answers": Data("Harbour Mills\nHarbour Mills Ltd"),
    "n": Data("10", "number"),
    "c": Data("2", "number"),
    "k": "5",
    "models": Data(
        "Fictional Owl\t82\t80\t64\t66\t70\t700\t80\t52\t58\n"
        "Fictional Fox\t80\t78\t60\t52\t58\t900\t84\t50\t74\n"
        "Fictional Hare\t84\t84\t62\t58\t62\t810\t82\t44\t60"
    ),
    **setting_fields(LEADERBOARD_AVERAGE),
    **TRAIL_FIELDS,
}


def exact_match(page: Page) -> Explanation[object]:
    with page.inputs:
        prediction = page.text("prediction", "Output: the model’s answer")
        answers = page.area("answers", "Targets: the accepted answers, one on each line")
        show.markup(html("board.one_item"))
    return metrics.exact_match(prediction, answers.split("\n"))


def soft_accuracy(page: Page) -> Explanation[object]:
    with page.inputs:
        prediction = page.text("vqa_output", "Output: the model’s answer")
        answers = page.area("vqa_answers", "Targets: ten people’s answers, one on each line")
        show.markup(html("board.one_item"))
    return metrics.soft_accuracy(prediction, answers.strip().split("\n"))


def edit_similarity(page: Page) -> Explanation[object]:
    with page.inputs:
        prediction = page.text("doc_output", "Output: the model’s answer")
        answers = page.area("doc_answers", "Targets: the accepted answers, one on each line")
        show.markup(html("board.one_item"))
    return metrics.edit_similarity(prediction, answers.split("\n"))


def pass_at_k(page: Page) -> Explanation[object]:
    with page.inputs, st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        typed = {name: page.text(name, f"{name}: {meaning}") for name, meaning in COUNTS.items()}
    with page.inputs:
        show.markup(html("board.one_item"))
    return metrics.pass_at_k(**typed)


def average(page: Page) -> Explanation[object]:
    with page.inputs:
        chosen = control(page, LEADERBOARD_AVERAGE, "benchmarks")
        grid = st.container()
        sizes = control(page, LEADERBOARD_AVERAGE, "sizes")
        with grid:
            models = model_scores(page)
        # These settings answer questions about the scale. Each gets a widget once it has a value.
        answers = {
            name: control(page, LEADERBOARD_AVERAGE, name)
            for name in ("shares", "ocrbench_scale")
            if page[name]
        }
    e = metrics.leaderboard_average(models, benchmarks=chosen, sizes=sizes, **answers)
    show_trail(page, AVERAGE, place_in(e, page["benchmark"]))
    return e


SCORERS = {x.__name__: x for x in (exact_match, soft_accuracy, edit_similarity, pass_at_k, average)}


with open_page("leaderboards", FIELDS, split=0.45) as page:
    with page.above:
        tool = page.segments("tool", "Tool", label_visibility="collapsed")
    if tool == "search":
        way_in(page)
    else:
        e = SCORERS[tool](page)
        page.result(e)
        if tool == "average" and not page.presenting:
            with page.answer:
                show_benchmark_links()
        page.steps()
        if "lead" in e.results and not page.presenting:
            show.markup(html("board.paired"))
        page.explore(e, can_pin=tool != "average")
        page.go_further(e)
