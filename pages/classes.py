from typing import Any

import metrics
from metrics.classification.classes_story import AVERAGES
from metrics.classification.counts_story import precision_recall_f1
from metrics.classification.snippets import classes_snippet
from ui import show
from ui.charts.heat_map import MOST_CLASSES, heat_map
from ui.class_inputs import FIELDS, chosen_classes, rows_behind
from ui.page import open_page
from ui.steps import show_steps

with open_page("classes", FIELDS) as page:
    with page.inputs:
        matrix, notes, rows = chosen_classes(page)
        fill = page.select("zero_division", "A class’s undefined score (zero_division)")
        e = metrics.classes(**matrix, zero_division=None if fill == "none" else fill).read_as(notes)
        counts = e.detail
        label = page.select(
            "class", "Fold the matrix around", {x: x for x in counts.labels}, ["predicted_as"]
        )
        chosen = counts.labels.index(label)
        show.evidence(counts.each[chosen].table())
    page.result(e)

    def choose(cell: dict[str, Any]) -> None:
        page.set(
            **{"class": counts.labels[cell["row"]], "predicted_as": counts.labels[cell["column"]]}
        )

    with page.answer:
        heat_map(counts, chosen, choose)
        show.aside(
            f"The colours show what each cell is to “{label}”; stronger is more. "
            "Click a row to change class."
            + f" Only the {MOST_CLASSES} most confused classes are drawn."
            * (len(counts.labels) > MOST_CLASSES)
        )
        if rows:
            rows_behind(page, counts, chosen, *rows)

    show_steps(e.steps, abreast=AVERAGES)
    show.heading(f"One class up close: “{label}”")
    show_steps(precision_recall_f1(counts.each[chosen]), first=len(e.steps) + 1)
    page.go_further(e, classes_snippet)
