import metrics
from metrics.classification.classes.record import CLASSES
from metrics.classification.classes.story import AVERAGES
from metrics.classification.counts.story import precision_recall_f1
from ui import show
from ui.charts.heat_map import MOST_CLASSES, heat_map
from ui.page import open_page
from ui.steps import show_steps
from ui.views.classes import FIELDS, cell_chooser, chosen_classes, rows_behind
from ui.widgets.settings import control

with open_page("classes", FIELDS) as page:
    with page.inputs:
        matrix, notes, rows = chosen_classes(page)
        fill = control(page, CLASSES, "zero_division")
        e = metrics.classes(**matrix, zero_division=fill).read_as(notes)
        counts = e.detail
        names = {name: name for name in counts.labels}
        label = page.select("class", "Fold the matrix around", names, resets=["predicted_as"])
        chosen = counts.labels.index(label)
        show.evidence(counts.each[chosen].table())
    page.result(e)

    with page.answer:
        heat_map(counts, chosen, cell_chooser(page.state, counts.labels))
        caption = f"The colours show what each cell is to “{label}”; stronger is more."
        caption += " Click a row to change class."
        if len(counts.labels) > MOST_CLASSES:
            caption += f" Only the {MOST_CLASSES} most confused classes are drawn."
        show.aside(caption)
        if rows:
            rows_behind(page, counts, chosen, rows)

    show_steps(e.stages, abreast=AVERAGES)
    show.heading(f"One class up close: “{label}”")
    show_steps(precision_recall_f1(counts.each[chosen]), first=len(e.stages) + 1)
    page.go_further(e)
