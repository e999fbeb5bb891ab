"""The search for a benchmark on /leaderboards, and the grid of a leaderboard's scores."""

from itertools import count

from metrics import InputError, limits
from metrics.benchmarks.leaderboard.inputs import COLUMNS, model_name
from metrics.render.templating import html

from .. import show
from ..widgets.form import Form
from ..widgets.grid import Cells, edit_grid, from_lines, to_lines
from .benchmark_list import benchmarks, find

_LABELS = ["(name)", *COLUMNS]


def way_in(form: Form) -> None:
    show.markup(html("board.chain"))
    label = "Search for a benchmark, and see its metric on a made-up example"
    search = form.text("search", label, placeholder="MMLU, maths, translation, F1 …")
    if found := find(search):
        show.markup(html("board.benchmarks", found, not search.strip()))
    else:
        show.aside(
            f"None of the {len(benchmarks())} benchmarks listed here fits that search. "
            "Try its kind of task, such as “multiple choice” or “code”."
        )


def _turned(cells: Cells) -> Cells:
    return [list(line) for line in zip(*cells, strict=True)]


def model_scores(form: Form) -> dict[str, list[str]]:
    """Draw the editable grid of scores, and return each model's scores by its name.

    A link has a line for each model, but the grid has a column for each, to fit on a phone.
    """
    rows = from_lines(form["models"], len(_LABELS))
    if len(rows) > limits.MODELS:
        form.area("models", "A model on each line, with tabs between its scores")
    else:
        edit_grid(
            form,
            "models",
            # The first row holds the editable names.
            ["Benchmark", *(f"Model {number}" for number in range(1, len(rows) + 1))],
            _turned([_LABELS, *rows]),
            lambda cells: to_lines(_turned(cells)[1:]),
            disabled=["Benchmark"],
            row_height=26,
            height="content",
            alt="The scores",
        )
    models = {model_name(name, number): scores for number, (name, *scores) in enumerate(rows, 1)}
    if len(rows) < limits.MODELS:
        name = next(f"Model {n}" for n in count(len(rows) + 1) if f"Model {n}" not in models)
        form.button("Add a model", {"models": to_lines([*rows, [name]])}, size="small")
    show.aside(
        "The nine scores make eight benchmarks, because MMBench is the mean of its English (EN) "
        "and Chinese (CN) rows. OCRBench is out of 1,000, so it is divided by 10. Click a cell to "
        "edit it, or empty a column to remove its model."
    )
    if len(models) < len(rows):
        raise InputError("Two models have the same name.")
    return models
