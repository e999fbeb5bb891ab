"""The search for a benchmark on /leaderboards, and the grid of a leaderboard's scores."""

from itertools import count

import streamlit as st

from metrics import InputError, limits
from metrics.benchmarks.leaderboard.inputs import COLUMNS, brief_name, model_name
from metrics.render.templating import html

from .. import show
from ..page import Page
from ..widgets.grid import Cells, edit_grid, from_lines, to_lines
from .benchmark_list import benchmarks, find
from .benchmark_trail import open_benchmark

_LABELS = ["Name", *COLUMNS]
_CLICKED = "leaderboards/clicked benchmark"


def way_in(page: Page) -> None:
    """Draw the search for a benchmark. On a slide, the list waits for something to search for."""
    if page.presenting:
        show.markup(html("board.question"))
    with show.gives_result():
        show.markup(html("board.chain"))
        label = "Search for a benchmark, and see its metric on a made-up example"
        search = page.text("search", label, placeholder="MMLU, maths, translation, F1 …").strip()
        found, corrections = find(search)
        if found and corrections:
            show.aside(f"Nothing matches that exactly. These match “{' '.join(corrections)}”.")
        if not found:
            show.aside(
                f"None of the {len(benchmarks())} benchmarks listed here matches that search. "
                "Try its kind of task, such as “multiple choice” or “code”."
            )
        elif search or not page.presenting:
            show.markup(html("board.benchmarks", found, not search))


def _turned(cells: Cells) -> Cells:
    return [list(line) for line in zip(*cells, strict=True)]


def _grid(page: Page, rows: Cells) -> None:
    """Draw a column for each model. A heading cannot be edited, so the last row holds its name."""
    # The full name stays in the link.
    brief = {name: brief_name(name) for name, *_ in rows}

    def lines(cells: Cells) -> str:
        before = dict(enumerate(name for name, *_ in rows))
        edited = []
        for column, (*scores, name) in enumerate(_turned(cells)[1:]):
            is_same = column in before and name == brief[before[column]]
            edited.append([before[column] if is_same else name, *scores])
        return to_lines(edited)

    headings = {
        # The grid draws itself anew when a key changes, and the number keeps equal names apart.
        f"{number} {name}": brief_name(model_name(name, number))
        for number, (name, *_) in enumerate(rows, 1)
    }
    widths = {key: st.column_config.Column(label, width=76) for key, label in headings.items()}
    names = [*(f"{column} →" for column in COLUMNS), "Rename model"]
    buttons = st.column_config.ButtonColumn(
        width=124, type="tertiary", alignment="left", key=_CLICKED
    )
    edit_grid(
        page,
        "models",
        ["Benchmark", *headings],
        _turned([names, *([*scores, brief[name]] for name, *scores in rows)]),
        lines,
        column_config={"Benchmark": buttons, **widths},
        row_height=26,
        height="content",
        alt="The scores",
    )
    if (click := st.session_state.get(_CLICKED)) and click["row"] < len(COLUMNS):
        open_benchmark(COLUMNS[click["row"]].split()[0])


def model_scores(page: Page) -> dict[str, list[str]]:
    """Draw the editable grid of scores, and return each model's scores by its name.

    A link has a line for each model, but the grid has a column for each, to fit on a phone.
    """
    rows = from_lines(page["models"], len(_LABELS))
    if len(rows) > limits.MODELS:
        page.area("models", "A model on each line, with tabs between its scores")
    else:
        _grid(page, rows)
    models = {model_name(name, number): scores for number, (name, *scores) in enumerate(rows, 1)}
    if len(rows) < limits.MODELS and not page.presenting:
        name = next(f"Model {n}" for n in count(len(rows) + 1) if f"Model {n}" not in models)
        page.button("Add a model", {"models": to_lines([*rows, [name]])}, size="small")
    show.aside(
        "The nine scores make eight benchmarks, because MMBench is the mean of its English (EN) "
        "and Chinese (CN) rows. OCRBench is out of 1,000, so it is divided by 10. Click a "
        "benchmark to see how it is scored. Click a score to edit it, or empty a column to remove "
        "its model."
    )
    if len(models) < len(rows):
        raise InputError("Two models have the same name.")
    return models
