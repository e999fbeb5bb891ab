"""The expander for Cohen's kappa, which treats actual and predicted as two labellers."""

from metrics import Explanation

from .. import show
from ..page import Page
from ..runtime import DeltaGenerator
from ..state import Fields, switch
from ..steps import show_steps

# A lesson or a link sets this, to have the expander open.
AGREEMENT_FIELDS: Fields = {"agreement": switch()}
_LABEL = "Two labellers: agreement beyond chance (kappa)"


def agreement_first(page: Page, e: Explanation[object]) -> None:
    """Draw the expander open above the answer, if a lesson or a link asked for it."""
    if page.is_on("agreement"):
        with show.gives_result("-agreement"):
            _fill(page, show.expander(_LABEL, "agreement", page.state.opened), e)


def agreement_expander(page: Page, e: Explanation[object]) -> None:
    """Draw the expander under the steps, unless it is already above the answer.

    In that case, Present mode shows its calculation as an extra slide after the other steps.
    """
    if not page.is_on("agreement"):
        _fill(page, page.expander(_LABEL, "agreement"), e)
    elif page.presenting and page.outline:
        show_steps([e.stage("kappa")], first=len(page.outline.stages) + 1)


def _fill(page: Page, section: DeltaGenerator | None, e: Explanation[object]) -> None:
    if section:
        with section:
            stage = e.stage("kappa")
            show.tiles(stage.steps)
            show.evidence(*stage.evidence[:1])
            if not page.presenting:
                show.paragraph(stage.says)
                show.formulas(stage.formulas)
                show.evidence(*stage.evidence[1:])
