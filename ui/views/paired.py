"""The link from two classifiers of the same cases to their significance test."""

from metrics import Explanation
from metrics.exploring.comparison import paired_counts

from ..page import Page
from ..state.origin import OpenedItem
from ..widgets.links import link_to

_ITEM = OpenedItem(
    "These four counts pair the pinned input, A, with your input, B, row by row. They hold only if "
    "both list the same cases in the same order."
)


def offer_paired_test(page: Page, e: Explanation[object]) -> None:
    """Draw the link, if the pinned input has the same actual labels as `e`, row by row."""
    if page.pinned and not page.presenting and (counts := paired_counts(page.pinned, e)):
        query = {"source": "counts", **{name: str(count) for name, count in counts.items()}}
        with page.answer:
            label = "Same cases, in the same order? Test whether their accuracies really differ →"
            link_to(page.state, "difference", label, query, _ITEM)
