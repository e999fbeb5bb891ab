"""The section on Cohen's kappa, which treats actual and predicted as two labellers."""

from metrics import Explanation

from .. import show
from ..page import Page
from ..state import Fields, switch
from ..steps import show_steps

# A lesson or a link sets this, to have the section open above the answer.
AGREEMENT_FIELDS: Fields = {"agreement": switch()}
_TITLE = "Agreement between two labellers (Cohen’s kappa)"


def agreement_first(page: Page, e: Explanation[object]) -> None:
    """Draw the section in an open expander above the answer, if a lesson or a link asked for it."""
    if page.is_on("agreement"):
        with show.gives_result("-agreement"):
            if section := show.expander(_TITLE, "agreement", page.state.opened):
                with section:
                    _fill(page, e)


def agreement_slide(page: Page, e: Explanation[object]) -> None:
    """In Present mode, add the calculation as a last slide if the section is above the answer."""
    if page.is_on("agreement") and page.presenting and page.outline:
        show_steps([e.stage("kappa")], first=len(page.outline.stages) + 1)


def agreement_section(page: Page, e: Explanation[object]) -> None:
    """Draw the section under a heading, unless it is already above the answer."""
    if not page.is_on("agreement"):
        show.heading(_TITLE, level=3)
        _fill(page, e)


def _fill(page: Page, e: Explanation[object]) -> None:
    stage = e.stage("kappa")
    observed, expected, kappa = stage.steps
    chart, totals = stage.evidence
    show.tiles([kappa, observed, expected])
    show.evidence(chart)
    if not page.presenting:
        show.paragraph(stage.says)
        show.formulas(stage.formulas)
        show.evidence(totals)
