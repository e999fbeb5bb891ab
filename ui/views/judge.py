"""The two tabs of /judge, and the button that brings ordered grades there from /classes."""

import metrics
from metrics import Explanation, limits
from metrics.classification.agreement.record import AGREEMENT, SHIFT
from metrics.classification.classes.formula import ClassCounts
from metrics.reading.grades import GRADE_ROLES, are_ordered_grades, grade_roles, read_grades
from metrics.reading.verdicts import ORDER_ROLES, order_roles, read_orders
from metrics.reading.writing import as_csv

from ..features.code import Slots
from ..features.handover import hand_over
from ..page import Page
from ..state import Data, Fields, Tabs
from ..state.origin import OpenedItem
from ..widgets.settings import setting_fields
from ..widgets.slots import paste_or_upload, remember_reading, sample_file
from ..widgets.tables import PREDICTIONS, SUBSET, case_files, read_columns, table_fields, table_slot

_SOURCES = {"grades": "Grades", "orders": "Both orders"}
_ORDERS_READING = ["header", SUBSET, "positions", *(role.keyword for role in ORDER_ROLES)]
FIELDS: Fields = {
    "source": Tabs(
        _SOURCES,
        "",
        fills={"grades": ["table", PREDICTIONS], "orders": ["verdicts"]},
        apart=dict.fromkeys(["header", SUBSET], tuple(_SOURCES)),
    ),
    **table_fields(
        [*GRADE_ROLES, *ORDER_ROLES], sample_file("grades.csv"), "merge", "missing", "positions"
    ),
    PREDICTIONS: Data("", "rows"),
    "verdicts": sample_file("both_orders.csv"),
    SUBSET: "",
    **setting_fields(AGREEMENT),
}


def chosen_source(page: Page) -> str:
    page.inherit({"source": page.state.tab})
    return page.segments("source", "What you have", label_visibility="collapsed")


def grades(page: Page) -> tuple[Explanation[object], Slots]:
    label = "Human grades and the judge’s"
    table_slot(page, GRADE_ROLES, label, "grades.csv", 205, resets=["shift"])
    shift = page.text("shift", "Shift: added to the judge’s grades", help=SHIFT)
    (human, judge, systems, notes), identity = read_columns(
        page, GRADE_ROLES, read_grades, needed=grade_roles, preview=False
    )

    def score() -> Explanation[object]:
        return metrics.agreement(human, judge, systems=systems, shift=shift).read_as(notes)

    return remember_reading("agreement", (identity, shift), score), Slots(case_files(page))


def verdicts(page: Page) -> tuple[Explanation[object], Slots]:
    label = "Two verdicts on each row: with model 1 shown first, then with model 2 first"
    paste_or_upload(page, "verdicts", label, "both_orders.csv", 260, _ORDERS_READING)
    (first, swapped, notes), _ = read_columns(
        page, ORDER_ROLES, read_orders, needed=order_roles, preview=False, field="verdicts"
    )
    return metrics.both_orders(first, swapped).read_as(notes), Slots({"file": "verdicts"})


def offer_agreement(page: Page, counts: ClassCounts) -> None:
    """Draw the button that opens these cases as grades, if their classes look like a scale."""
    if page.presenting or not are_ordered_grades(counts.labels):
        return
    label = "Are these ordered grades? Give near misses credit, with kappa and correlations →"
    if sum(map(sum, counts.matrix)) <= limits.ROWS and page.is_pressed(label, type="tertiary"):
        table = "human,judge\n" + "".join(
            as_csv([(actual, predicted)]) * count
            for actual, row in zip(counts.labels, counts.matrix, strict=True)
            for predicted, count in zip(counts.labels, row, strict=True)
        )
        item = OpenedItem("These are your cases from Many classes. The actual class is “human”.")
        hand_over(page.state, "judge", {"source": "grades", "table": table}, item)
